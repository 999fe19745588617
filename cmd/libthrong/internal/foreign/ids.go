package foreign

import (
	"unsafe"

	"github.com/throng/throng/primitives"
)

// An ID is an actor's or a primitive's.
type ID interface {
	primitives.ID | primitives.PrimitiveID
}

// IDOf converts C's number.
func IDOf[K ID](number uint64) K { return K(primitives.IDFromUint64(number)) }

// IDs returns packed numbers in place, as on a little-endian machine an ID lies in memory as its number does. Others, and
// those among which is one that no ID has, it converts into the scratch.
func IDs[K ID](numbers Array[uint64], scratch *Scratch) []K {
	if packed, ok := numbers.inPlace(); ok && liesAsID(union(packed)) {
		return unsafe.Slice((*K)(unsafe.Pointer(unsafe.SliceData(packed))), len(packed))
	}
	ids := Room[primitives.ID](scratch, numbers.Len())
	for i := range ids {
		ids[i] = primitives.IDFromUint64(*numbers.At(i))
	}
	return unsafe.Slice((*K)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids))
}

func liesAsID(number uint64) bool {
	return primitives.IDFromUint64(number) == *(*primitives.ID)(unsafe.Pointer(&number))
}

// union has every bit that any of the numbers has, so its generation is at least as high as each of theirs.
func union(numbers []uint64) uint64 {
	var even, odd uint64 // two chains, for a core that loads twice in a cycle
	for ; len(numbers) >= 8; numbers = numbers[8:] {
		even |= numbers[0] | numbers[2] | numbers[4] | numbers[6]
		odd |= numbers[1] | numbers[3] | numbers[5] | numbers[7]
	}
	for _, number := range numbers {
		even |= number
	}
	return even | odd
}
