// Package triples has the inner loops over positions. Go can neither prefetch nor use vectors, so on
// amd64 assembly does all but the end of each, and the plain loop does the rest.
package triples

import "unsafe"

// ahead is the prefetch distance, in elements. Lines go to the second-level cache, which keeps several times as many
// misses under way as the first: on a Zen 4 that more than halves the time of random stores.
const ahead = 96

// A Triple is a position. Unlike an array, Go moves it in registers.
type Triple struct{ x, y, z float32 }

// Of views words or vectors as triples.
func Of[T ~uint32 | ~[3]float32](values []T) []Triple {
	var one T
	return unsafe.Slice((*Triple)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one))/12)
}

// Store puts each value in the slot that starts its ID, in order. The caller has checked the slots.
func Store(to, from []Triple, ids [][2]uint32) {
	store(to, from[:len(ids)], wordsOf(ids), 2)
}

func wordsOf(ids [][2]uint32) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(ids))), 2*len(ids))
}

// Scatter is Store for plain slots.
func Scatter(to, from []Triple, slots []uint32) { store(to, from[:len(slots)], slots, 1) }

// store finds a slot in every so many words.
func store(to, from []Triple, slots []uint32, stride int) {
	prefetchFirst(to, slots, stride)
	if n := len(from) - ahead; hasAssembly && n > 0 {
		storeAhead(&to[0], &from[0], &slots[0], 4*stride, n)
		from, slots = from[n:], slots[n*stride:]
	}
	for i, value := range from {
		to[slots[i*stride]] = value
	}
}

// Admitted says which IDs are good, for as many slots as it has generations.
type Admitted struct {
	First       []uint64 // a bit for each slot, for generation 1
	Generations []int8
}

// StoreSound is Store for moves that are not checked yet. It stops at one that is not finite, or whose ID is not admitted, and counts those before.
func StoreSound(to, from []Triple, ids [][2]uint32, admitted Admitted) (stored int) {
	slots := min(len(to), len(admitted.Generations), 64*len(admitted.First))
	from = from[:len(ids)]
	prefetchFirst(to, wordsOf(ids), 2)
	if n := len(ids) - ahead; hasAssembly && n > 0 && slots > 0 {
		stored = storeSoundAhead(&to[0], &from[0], &ids[0], n, &admitted.First[0], &admitted.Generations[0], slots)
	}
	for ; stored < len(ids); stored++ {
		slot, generation, v := ids[stored][0], ids[stored][1], from[stored]
		if int(slot) >= slots || uint32(admitted.Generations[slot]) != generation || v.x*0+v.y*0+v.z*0 != 0 {
			break
		}
		to[slot] = v
	}
	return stored
}

// Place copies the values in some slots to the same slots of another array. The caller knows that
// the first has those slots.
func Place(to, from []Triple, slots []uint32) {
	to = to[:len(from)]
	prefetchFirst(to, slots, 1)
	prefetchFirst(from, slots, 1)
	if n := len(slots) - ahead; hasAssembly && n > 0 {
		placeAhead(&to[0], &from[0], &slots[0], n)
		slots = slots[n:]
	}
	for _, slot := range slots {
		to[slot] = from[slot]
	}
}

// prefetchFirst loads the elements that a loop which prefetches ahead would begin without. It finds a slot in every so many words.
func prefetchFirst[T any](column []T, slots []uint32, stride int) {
	prefetchAll(column, slots[:min(len(slots), ahead*stride)], stride)
}

// Prefetch loads the cache line of the element in the slot that starts each ID. The slots need not exist.
func Prefetch[T any](column []T, ids [][2]uint32) { prefetchAll(column, wordsOf(ids), 2) }

func prefetchAll[T any](column []T, slots []uint32, stride int) {
	var element T
	if count := len(slots) / stride; len(column) > 0 && count > 0 {
		prefetch(unsafe.Pointer(&column[0]), int(unsafe.Sizeof(element)), &slots[0], 4*stride, count)
	}
}

// PrefetchWords is Prefetch for plain slots, and elements of so many words.
func PrefetchWords(column []uint32, width int, slots []uint32) {
	if len(column) > 0 && len(slots) > 0 {
		prefetch(unsafe.Pointer(&column[0]), 4*width, &slots[0], 4, len(slots))
	}
}

// Finite reports whether there is no NaN and no infinity.
func Finite(values []float32) bool {
	if dozens := len(values) / 12; hasAssembly && dozens > 0 {
		if !finiteDozens(&values[0], dozens) {
			return false
		}
		values = values[12*dozens:]
	}
	for _, v := range values {
		if v*0 != 0 {
			return false
		}
	}
	return true
}
