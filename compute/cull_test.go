package compute

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/primitives"
)

// A GPU counts within a workgroup, in fewer bins than there are draws here.
func TestManyDrawsAreCountedUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	for _, profile := range []string{"", "radv"} {
		t.Run(profile, func(t *testing.T) {
			driver.Profile(profile)
			culling := &Culling{Meshes: make([]Mesh, 300), View: View{MaxDistance: 50}}
			r := newRig(t, openDevice(t), Options{Culling: culling}, 0)
			random, want := rand.New(rand.NewPCG(1, 2)), map[uint32][]uint32{}
			for range 3001 {
				mesh, x := uint32(random.IntN(3)*128+random.IntN(40)), float32(100*random.IntN(2))
				id := r.add(r.spawn(primitives.Actor{Position: mgl32.Vec3{x}}), primitives.Primitive{Mesh: mesh})
				if x == 0 {
					want[mesh] = append(want[mesh], id.Slot())
				}
			}
			r.step()
			draws, visible, got := r.words("draws"), r.words("visible"), map[uint32][]uint32{}
			for mesh := range uint32(300) {
				if record := draws[5*mesh:]; record[1] > 0 {
					got[mesh] = slices.Sorted(slices.Values(visible[record[4]:][:record[1]]))
				}
			}
			if !maps.EqualFunc(got, want, slices.Equal) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}
