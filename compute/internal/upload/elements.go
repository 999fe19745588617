package upload

import "github.com/throng/throng/internal/triples"

// gather packs the elements in the slots end to end.
func gather(to, from, slots []uint32, width int) {
	if width == 3 {
		to, from := triples.Of(to), triples.Of(from)
		for i, slot := range slots {
			to[i] = from[slot]
		}
		return
	}
	for i, slot := range slots {
		copy(to[i*width:], element(from, slot, width))
	}
}

// place copies the elements in the slots to the same slots of another column.
func place(to, from, slots []uint32, width int) {
	if width == 3 {
		triples.Place(triples.Of(to), triples.Of(from), slots)
		return
	}
	if width == 4 {
		triples.PlaceQuads(triples.Quads(to), triples.Quads(from), slots)
		return
	}
	const block = 16
	for i, slot := range slots {
		if i%block == 0 && i+2*block <= len(slots) {
			triples.PrefetchWords(to, width, slots[i+block:i+2*block])
			triples.PrefetchWords(from, width, slots[i+block:i+2*block])
		}
		copy(element(to, slot, width), element(from, slot, width))
	}
}

func element(words []uint32, slot uint32, width int) []uint32 { return words[int(slot)*width:][:width] }
