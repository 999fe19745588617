// Package foreign reads and writes a C caller's memory: arrays with strides, and structs that carry their size.
// It checks what can be checked before it touches anything, and needs no cgo.
package foreign

import (
	"errors"
	"fmt"
	"math"
	"unsafe"
)

// What can be wrong with a caller's memory.
var (
	ErrNull  = errors.New("null")
	ErrSize  = errors.New("impossible size")
	ErrLater = errors.New("it needs a later release of Throng")
)

// maxCount is the most slots that a scene has. It also keeps a count times a stride within an int.
const maxCount = math.MaxInt32

// A Span is where a caller says that an array lies.
type Span struct {
	Name          string // for messages
	Data          unsafe.Pointer
	Count, Stride uint64 // a stride of 0 is packed
}

// An Array is a span that has been checked. Its elements may lie at any alignment, which x86-64 and ARM64 allow.
type Array[T any] struct {
	data          unsafe.Pointer
	count, stride int
}

// NewArray takes a span of T.
func NewArray[T any](s Span) (Array[T], error) { return newArray[T](s, sizeOf[T]()) }

func newArray[T any](s Span, elementBytes int) (Array[T], error) {
	switch {
	case s.Count == 0:
		return Array[T]{}, nil
	case s.Data == nil:
		return Array[T]{}, Null(s.Name)
	case s.Count > maxCount:
		return Array[T]{}, fmt.Errorf("%w: %s cannot have %d elements, as the limit is %d", ErrSize, s.Name, s.Count, maxCount)
	case s.Stride == 0:
		s.Stride = uint64(elementBytes)
	case s.Stride < uint64(elementBytes) || s.Stride > maxCount:
		return Array[T]{}, fmt.Errorf("%w: %s has a stride of %d bytes, which must be 0, or from its element's %d to %d", ErrSize, s.Name, s.Stride, elementBytes, maxCount)
	}
	a := Array[T]{s.Data, int(s.Count), int(s.Stride)}
	touch(a.address(0))
	touch(unsafe.Add(a.address(a.count-1), elementBytes-1))
	return a, nil
}

// touch has a wild pointer or count fault on the caller's goroutine, which recovers, before it can on a worker's, and
// before any memory is allocated by that count.
//
//go:noinline
func touch(p unsafe.Pointer) byte { return *(*byte)(p) }

// Null is the error for a pointer that is needed.
func Null(name string) error { return fmt.Errorf("%s is %w", name, ErrNull) }

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func (a Array[T]) address(i int) unsafe.Pointer { return unsafe.Add(a.data, i*a.stride) }

// Len is the number of elements.
func (a Array[T]) Len() int { return a.count }

// At is an element, in the caller's memory.
func (a Array[T]) At(i int) *T { return (*T)(a.address(i)) }

// inPlace returns the caller's own memory, if that is laid out as a slice.
func (a Array[T]) inPlace() ([]T, bool) {
	isPacked := a.stride == sizeOf[T]()
	isAligned := uintptr(a.data)%unsafe.Alignof(*new(T)) == 0
	if !isPacked || !isAligned {
		return nil, false
	}
	return unsafe.Slice(a.At(0), a.count), true
}

// Slice returns the elements in place if they are packed, and otherwise gathers them into the scratch.
func (a Array[T]) Slice(scratch *Scratch) []T {
	if elements, ok := a.inPlace(); ok {
		return elements
	}
	gathered := Room[T](scratch, a.count)
	for i := range gathered {
		gathered[i] = *a.At(i)
	}
	return gathered
}

// Scratch is memory that is used again, for elements that hold no pointers.
type Scratch struct{ words []uint64 }

// Room returns so many elements of a scratch, with whatever they held before.
func Room[T any](s *Scratch, count int) []T {
	const wordBytes = 8
	words := (count*sizeOf[T]() + wordBytes - 1) / wordBytes
	if words > len(s.words) {
		s.words = make([]uint64, words+words/4)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(s.words))), count)
}
