package foreign

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

func arrayOf[T any](t *testing.T, first *T, count, stride uint64) Array[T] {
	t.Helper()
	a, err := NewArray[T](Span{Data: unsafe.Pointer(first), Count: count, Stride: stride})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestPackedArraysAreNotCopied(t *testing.T) {
	positions := []mgl32.Vec3{{1}, {2}, {3}}
	for _, stride := range []uint64{0, 12} {
		if got := arrayOf(t, &positions[0], 3, stride).Slice(nil); len(got) != 3 || &got[0] != &positions[0] {
			t.Errorf("a stride of %d gives a copy: %v", stride, got)
		}
	}
	if got := arrayOf(t, &positions[0], 2, 24).Slice(new(Scratch)); !slices.Equal(got, []mgl32.Vec3{{1}, {3}}) {
		t.Errorf("every other one is %v", got)
	}
}

func TestPackedIDsAreNotCopiedUnlessOneIsImpossible(t *testing.T) {
	const count = 19 // more than the unrolled loop takes
	ids, err := primitives.NewScene().SpawnAll(nil, make([]primitives.Actor, count))
	if err != nil {
		t.Fatal(err)
	}
	var numbers []uint64
	for _, id := range ids {
		numbers = append(numbers, id.Uint64())
	}
	array := arrayOf(t, &numbers[0], count, 0)
	if got := IDs[primitives.ID](array, nil); !slices.Equal(got, ids) || unsafe.Pointer(&got[0]) != unsafe.Pointer(&numbers[0]) {
		t.Errorf("got a copy, or other IDs: %v", got)
	}
	for i := range numbers {
		numbers[i] |= 1 << 60
		want := slices.Clone(ids)
		want[i] = primitives.IDFromUint64(numbers[i])
		if got := IDs[primitives.ID](array, new(Scratch)); !slices.Equal(got, want) {
			t.Errorf("with a bad one at %d, got %v", i, got)
		}
		numbers[i] = ids[i].Uint64()
	}
}
