package main

// #include <stdlib.h>
// #include "boundary.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/primitives"
)

func span(a C.th_array) foreign.Span {
	name := unsafe.String((*byte)(unsafe.Pointer(a.name)), a.name_bytes)
	return foreign.Span{Name: name, Data: a.data, Count: uint64(a.count), Stride: uint64(a.stride)}
}

// member is the span of an array that a struct points to.
func member[T any](name string, data *T, count, stride C.size_t) foreign.Span {
	return foreign.Span{Name: name, Data: unsafe.Pointer(data), Count: uint64(count), Stride: uint64(stride)}
}

const packed = 0 // as a stride

// These give a member of a C struct the type that the Go API has for it.
func vec3(v *[3]C.float) *mgl32.Vec3          { return (*mgl32.Vec3)(unsafe.Pointer(v)) }
func vec4(v *[4]C.float) *mgl32.Vec4          { return (*mgl32.Vec4)(unsafe.Pointer(v)) }
func mat4(v *[16]C.float) *mgl32.Mat4         { return (*mgl32.Mat4)(unsafe.Pointer(v)) }
func sphere(v *[4]C.float) *primitives.Sphere { return (*primitives.Sphere)(unsafe.Pointer(v)) }

// choose returns what a value of an enumeration stands for.
func choose[T any](name string, value C.uint32_t, choices []T) (none T, _ error) {
	if int(value) >= len(choices) {
		return none, fmt.Errorf("the %s is %d, but throng.h has only 0 to %d", name, value, len(choices)-1)
	}
	return choices[value], nil
}

func checkFlags(flags, known C.uint32_t) error {
	if unknown := flags &^ known; unknown != 0 {
		return fmt.Errorf("it has the unknown flags %#x, so %w", unknown, foreign.ErrLater)
	}
	return nil
}

func layersOf(bits C.uint32_t) (primitives.Layers, error) {
	if bits > math.MaxUint16 {
		return 0, fmt.Errorf("the layers %#x are not all among the 16 that there are", bits)
	}
	return primitives.Layers(bits), nil
}

// intOf keeps a number that is too large from turning negative.
func intOf(n C.size_t) int { return int(min(n, math.MaxInt)) }

func boolean(is bool) C.uint32_t {
	if is {
		return 1
	}
	return 0
}

// text refuses null, for which C.GoString gives the empty string.
func text(name string, p *C.char) (string, error) {
	if p == nil {
		return "", foreign.Null(name)
	}
	return C.GoString(p), nil
}

// A cList is an array in C's memory, to which a caller may keep a pointer.
type cList[T any] struct {
	first *T
	room  int
}

// reset returns so many elements that are zero.
func (l *cList[T]) reset(count int) []T {
	bytes := int(unsafe.Sizeof(*l.first))
	if count > l.room {
		l.free()
		l.room = count + count/4
		l.first = (*T)(C.malloc(C.size_t(l.room * bytes)))
	}
	clear(unsafe.Slice((*byte)(unsafe.Pointer(l.first)), count*bytes)) // as bytes, or the collector would see what they held as pointers
	return unsafe.Slice(l.first, count)
}

func (l *cList[T]) free() {
	C.free(unsafe.Pointer(l.first))
	*l = cList[T]{}
}

// lend is a list as C takes it.
func lend[T any](list []T) (*T, C.size_t) {
	if len(list) == 0 {
		return nil, 0
	}
	return &list[0], C.size_t(len(list))
}
