// Package pages is for arrays that are read and written at random. With small pages, nearly every
// such access also misses the TLB.
package pages

import "unsafe"

// Below this size the TLB covers an array anyway.
const hugeFromBytes = 2 << 20

// Double returns a copy with twice the room.
func Double[T any](old []T) []T { return moved(old, max(2*cap(old), 16)) }

// WithRoom returns a copy with that capacity. It touches all of it, as the first touch of a huge page can take milliseconds.
func WithRoom[T any](old []T, room int) []T {
	grown := moved(old, room)
	clear(grown[len(old):room])
	return grown
}

func moved[T any](old []T, room int) []T {
	grown := make([]T, len(old), room)
	Advise(grown[:cap(grown)])
	copy(grown, old)
	return grown
}

// Advise asks for huge pages behind a large array that has not been touched yet.
func Advise[T any](array []T) {
	const pageBytes = 4096
	var element T
	if size := len(array) * int(unsafe.Sizeof(element)); size >= hugeFromBytes {
		start := unsafe.Pointer(unsafe.SliceData(array))
		adviseHuge(unsafe.Slice((*byte)(start), size)[-uintptr(start)%pageBytes:])
	}
}
