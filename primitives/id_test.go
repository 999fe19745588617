package primitives

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestIDsConvertToNumbersAndBack(t *testing.T) {
	for _, id := range []ID{{}, {0, 1}, {7, 200}, {maxSlots - 1, lastGeneration}} {
		number := id.Uint64()
		if IDFromUint64(number) != id || uint32(number) != id.Slot() || (number == 0) != (id == ID{}) {
			t.Errorf("%v is %#x, which is %v", id, number, IDFromUint64(number))
		}
		if part := PrimitiveID(id); PrimitiveIDFromUint64(part.Uint64()) != part {
			t.Errorf("%v is %#x", part, part.Uint64())
		}
	}
}

func TestANumberThatNoIDHasIsStale(t *testing.T) {
	scene := NewScene()
	ids, err := scene.SpawnAll(nil, make([]Actor, 2))
	if err = errors.Join(err, scene.Despawn(ids[1])); err != nil {
		t.Fatal(err)
	}
	for _, number := range []uint64{ids[0].Uint64() | 1<<56, ids[0].Uint64() | 1<<63, ids[1].Uint64() | math.MaxUint32<<32, math.MaxUint64} {
		id := IDFromUint64(number)
		single, batch := scene.SetPosition(id, mgl32.Vec3{}), scene.SetPositions([]ID{id}, []mgl32.Vec3{{}})
		if scene.Alive(id) || !errors.Is(single, ErrStaleID) || !errors.Is(batch, ErrStaleID) {
			t.Errorf("%#x: got %v and %v", number, single, batch)
		}
	}
}
