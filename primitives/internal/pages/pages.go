// Package pages allocates arrays that are read and written at random.
package pages

import "unsafe"

// Below this size the processor's address cache covers an array anyway.
const hugeFromBytes = 2 << 20

// Double returns a copy with twice the room. A large one is backed by huge pages where the system
// allows: with small ones, nearly every scattered access also misses the address cache.
func Double[T any](old []T) []T {
	grown := make([]T, len(old), max(2*cap(old), 16))
	var element T
	if bytes := cap(grown) * int(unsafe.Sizeof(element)); bytes >= hugeFromBytes {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(grown))), bytes))
	}
	copy(grown, old)
	return grown
}
