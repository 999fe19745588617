package triples

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMatchesPlainLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := range 3 * ahead {
		values, ids, slots := make([]Triple, count), make([][2]uint32, count), make([]uint32, count)
		want, stored, placed := make([]Triple, 50), make([]Triple, 50), make([]Triple, 50)
		for i := range values {
			values[i], slots[i] = Triple{random.Float32(), -math.MaxFloat32, float32(i)}, random.Uint32N(50)
			ids[i], want[slots[i]] = [2]uint32{slots[i], random.Uint32()}, values[i]
		}
		Store(stored, values, ids)
		Place(placed, stored, slots)
		scattered := make([]Triple, 50)
		Scatter(scattered, values, slots)
		if !slices.Equal(stored, want) || !slices.Equal(placed, want) || !slices.Equal(scattered, want) {
			t.Fatalf("with %d: stored %v, placed %v and scattered %v, want %v", count, stored, placed, scattered, want)
		}
	}
}

func TestFiniteFindsEachBadWord(t *testing.T) {
	words := make([]float32, 3*11)
	for at := range words {
		for _, bad := range []uint32{0x7f800000, 0xff800000, 0x7fc00000, 0xff800001} {
			if words[at] = math.Float32frombits(bad); Finite(words) {
				t.Errorf("%#x at word %d passed", bad, at)
			}
		}
		if words[at] = []float32{math.SmallestNonzeroFloat32, -math.MaxFloat32}[at%2]; !Finite(words) {
			t.Errorf("%v is finite", words)
		}
	}
}
