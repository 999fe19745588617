package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
)

// A scratch holds a batch's arrays, where they cannot be read in place.
type scratch struct{ ids, values foreign.Scratch }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func arrays[V any](ids, values C.th_array) (foreign.Array[uint64], foreign.Array[V], error) {
	numbers, idErr := foreign.NewArray[uint64](span(ids))
	elements, valueErr := foreign.NewArray[V](span(values))
	return numbers, elements, cmp.Or(idErr, valueErr)
}

func idsOf[K foreign.ID](s foreign.Span) ([]K, error) {
	numbers, err := foreign.NewArray[uint64](s)
	return foreign.IDs[K](numbers, new(foreign.Scratch)), err
}

// setAll gives a batch to a setter that takes one.
func setAll[K foreign.ID, V any](ids, values C.th_array, set func([]K, []V) error) error {
	return setAllAs(ids, values, foreign.Array[V].Slice, set)
}

func setAllAs[K foreign.ID, From, V any](ids, values C.th_array, slice func(foreign.Array[From], *foreign.Scratch) []V, set func([]K, []V) error) error {
	numbers, elements, err := arrays[From](ids, values)
	if err != nil {
		return err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	return set(foreign.IDs[K](numbers, &s.ids), slice(elements, &s.values))
}

// wFirst is by the order of a quaternion's parts. An mgl32.Quat has W first.
var wFirst = []bool{C.THRONG_XYZW: false, C.THRONG_WXYZ: true}

func setRotations[K foreign.ID](ids, rotations C.th_array, order C.uint32_t, set func([]K, []mgl32.Quat) error) error {
	switch isQuat, err := choose("order", order, wFirst); {
	case err != nil:
		return err
	case isQuat:
		return setAll(ids, rotations, set)
	}
	return setAllAs(ids, rotations, gatherXYZW, set)
}

func gatherXYZW(rotations foreign.Array[mgl32.Vec4], scratch *foreign.Scratch) []mgl32.Quat {
	quats := foreign.Room[mgl32.Quat](scratch, rotations.Len())
	for i := range quats {
		from, to := rotations.At(i), &quats[i]
		to.V[0], to.V[1], to.V[2], to.W = from[0], from[1], from[2], from[3]
	}
	return quats
}

func xyzw(q mgl32.Quat) mgl32.Vec4 { return q.V.Vec4(q.W) }

// inOrder stops at the first element that fails, and names it as the scene's own batches do.
func inOrder(count int, do func(i int) error) error {
	for i := range count {
		if err := do(i); err != nil {
			return fmt.Errorf("index %d of the batch: %w", i, err)
		}
	}
	return nil
}

// forEach gives the IDs of a batch to a call that takes one.
func forEach[K foreign.ID](ids C.th_array, do func(K) error) error {
	numbers, err := foreign.NewArray[uint64](span(ids))
	if err != nil {
		return err
	}
	return inOrder(numbers.Len(), func(i int) error { return do(foreign.IDOf[K](*numbers.At(i))) })
}

// setEach gives a batch to a setter that takes one value.
func setEach[K foreign.ID, V any](ids, values C.th_array, set func(K, V) error) error {
	numbers, elements, err := arrays[V](ids, values)
	if err != nil {
		return err
	}
	return inOrder(numbers.Len(), func(i int) error { return set(foreign.IDOf[K](*numbers.At(i)), *elements.At(i)) })
}

func getEach[K foreign.ID, V any](ids, values C.th_array, get func(K) (V, error)) error {
	numbers, elements, err := arrays[V](ids, values)
	if err != nil {
		return err
	}
	return inOrder(numbers.Len(), func(i int) error {
		value, err := get(foreign.IDOf[K](*numbers.At(i)))
		if err == nil {
			*elements.At(i) = value
		}
		return err
	})
}
