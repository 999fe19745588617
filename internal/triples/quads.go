package triples

import "unsafe"

// A Quad is four words, such as a rotation.
type Quad = [4]float32

// Quads views words or vectors as quads.
func Quads[T any](values []T) []Quad {
	var one T
	return unsafe.Slice((*Quad)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one))/16)
}

// PlaceQuads is [Place] for quads.
func PlaceQuads(to, from []Quad, slots []uint32) {
	to = to[:len(from)]
	prefetchFirst(to, slots, 1)
	prefetchFirst(from, slots, 1)
	if n := len(slots) - ahead; hasAssembly && n > 0 {
		placeQuadsAhead(&to[0], &from[0], &slots[0], n)
		slots = slots[n:]
	}
	for _, slot := range slots {
		to[slot] = from[slot]
	}
}

// StoreRotations is [Store] for quaternions, whose W it moves from the first word to the last. It lists the IDs whose
// values differed, in a buffer with room for all, and counts them.
func StoreRotations(to, from []Quad, ids, changed [][2]uint32) (count int) {
	from, changed = from[:len(ids)], changed[:len(ids)]
	prefetchFirst(to, wordsOf(ids), 2)
	if n := len(ids) - ahead; hasAssembly && n > 0 {
		count = storeRotationsAhead(&to[0], &from[0], &ids[0], &changed[0], n)
		from, ids = from[n:], ids[n:]
	}
	for i, id := range ids {
		if q := (Quad{from[i][1], from[i][2], from[i][3], from[i][0]}); to[id[0]] != q {
			to[id[0]], changed[count] = q, id
			count++
		}
	}
	return count
}
