package compute

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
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

// The same view, over a scene that is as dense and four times as large, takes no more tests.
func TestCullingTestsWhatIsNearTheView(t *testing.T) {
	for _, side := range []int{100, 200} {
		scene := primitives.NewScene()
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(side * side) {
			id, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{float32(i % side), float32(i / side), 1e6 * float32(i/(side*side-1))}})
			must(t, err)
			_, err = scene.AddPrimitive(id, primitives.Primitive{Bounds: primitives.Sphere{Radius: 0.5}})
			must(t, err)
		}
		r := startRig(t, openDevice(t), Options{InFlight: 1, Culling: &Culling{Meshes: make([]Mesh, 1), View: View{Eye: mgl32.Vec3{40, 40}, MaxDistance: 9}}}, scene)
		r.step()
		if visible, tested := r.counts("visible")[0], r.cull.Candidates(); visible != 293 || tested < visible || tested > 6*visible {
			t.Errorf("of %d, %d are visible and %d were tested", side*side, visible, tested)
		}
	}
}

func TestEightViewsTakeNoMoreBarriersOrDispatchesThanOne(t *testing.T) {
	device := openDevice(t)
	for _, size := range []int{100, indexedSize} {
		var barriers, dispatches []int
		for _, views := range []int{1, layout.MaxViews} {
			scene := primitives.NewScene()
			for i := range size {
				id, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{float32(i)}})
				must(t, err)
				_, err = scene.AddPrimitive(id, primitives.Primitive{})
				must(t, err)
			}
			view := View{MaxDistance: 9}
			culling := &Culling{Meshes: make([]Mesh, 1), View: view, MoreViews: slices.Repeat([]View{view}, views-1)}
			r := startRig(t, device, Options{Upload: Scatter, InFlight: 1, Culling: culling}, scene)
			r.step()
			r.step()
			if indexed := r.cull.Index.Built(); indexed != (size == indexedSize) {
				t.Fatalf("%d primitives have an index: %t", size, indexed)
			}
			barriers = append(barriers, r.counts("barriers")[1])
			dispatches = append(dispatches, r.counts("dispatches")[1])
		}
		if barriers[0] == 0 || barriers[1] > barriers[0] || dispatches[1] > dispatches[0] {
			t.Errorf("%d primitives, in one view and in eight: %v barriers and %v dispatches", size, barriers, dispatches)
		}
	}
}

func TestTheMostDrawsAreLaidOut(t *testing.T) {
	culling := &Culling{Meshes: make([]Mesh, layout.MaxMeshes), ByMobility: true, View: View{MaxDistance: 9}, MoreViews: make([]View, layout.MaxViews-1), LODs: slices.Repeat([][]LOD{{{Distance: 1}, {Distance: 2}}}, layout.MaxMeshes)}
	r := newRig(t, openDevice(t), Options{Culling: culling}, 3)
	for i, id := range r.ids {
		r.add(id, primitives.Primitive{Mesh: uint32(i * 4000)})
	}
	r.step()
	draws, visible := r.words("draws"), r.words("visible")
	for view := range layout.MaxViews {
		for i := range r.ids {
			if draw := draws[5*(((view*layout.MaxMeshes+i*4000)*3+i)*2+1):]; draw[1] != 1 || int(draw[4]) != 3*view+i || int(visible[draw[4]]) != i {
				t.Errorf("view %d, primitive %d: its draw is %v", view, i, draw[:5])
			}
		}
	}
}

func TestAViewWithNoEyeMeasuresFromItsCamera(t *testing.T) {
	const fine, coarse, unseen = 0, 1, -1
	device, look := openDevice(t), mgl32.LookAt(0, 2000, 30, 0, 2000, 0, 0, 1, 0)
	perspective, ortho := VulkanClip().Mul4(mgl32.Perspective(1, 1, 0.1, 500)).Mul4(look), VulkanClip().Mul4(mgl32.Ortho(-9, 9, -9, 9, 0, 500)).Mul4(look)
	for name, c := range map[string]struct {
		view View
		want [2]int // the levels of what is 30 away, and 130
	}{
		"perspective":  {View{ViewProjection: perspective}, [2]int{fine, coarse}},
		"orthographic": {View{ViewProjection: ortho}, [2]int{fine, coarse}},
		"a distance":   {View{ViewProjection: perspective, MaxDistance: 100}, [2]int{fine, unseen}},
		"an eye":       {View{ViewProjection: perspective, Eye: mgl32.Vec3{0, 2000, -100}}, [2]int{coarse, fine}},
		"no camera":    {View{}, [2]int{fine, fine}},
	} {
		r := newRig(t, device, Options{Culling: &Culling{Meshes: make([]Mesh, 2), LODs: [][]LOD{{{Distance: 31}}, {{Distance: 31}}}, View: c.view}}, 0)
		for mesh, z := range []float32{0, -100} {
			r.add(r.spawn(primitives.Actor{Position: mgl32.Vec3{0, 2000, z}}), primitives.Primitive{Mesh: uint32(mesh)})
		}
		r.step()
		draws, got := r.words("draws"), [2]int{unseen, unseen}
		for draw := range 4 {
			if draws[drawWords*draw+drawCountAt] > 0 {
				got[draw/2] = draw % 2
			}
		}
		if got != c.want {
			t.Errorf("%s: got the levels %v, want %v", name, got, c.want)
		}
	}
}
