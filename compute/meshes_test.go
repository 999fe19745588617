package compute

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A gallery has primitives in a row along x, whose meshes and views come and go. Every distance ends between two primitives.
type gallery struct {
	*rig
	random  *rand.Rand
	parts   []primitives.PrimitiveID // at x = their index
	meshOf  []uint32
	meshes  []Mesh
	lods    [][]LOD
	views   []View
	changes uint32 // so that no two lists are alike
}

func (g *gallery) changeMeshes(count int) {
	g.changes++
	g.meshes, g.lods = nil, make([][]LOD, g.random.IntN(2)*g.random.IntN(count+1))
	for id := range uint32(count) {
		g.meshes = append(g.meshes, Mesh{IndexCount: g.changes, FirstIndex: id})
	}
	for id := range g.lods {
		for level := range g.random.IntN(3) {
			g.lods[id] = append(g.lods[id], LOD{float32(level)*40 + 20.5, Mesh{g.changes, uint32(id), int32(level + 1)}})
		}
	}
	for i, part := range g.parts {
		if g.meshOf[i] >= uint32(count) || i%50 == 0 {
			g.meshOf[i] = g.random.Uint32N(uint32(count))
			must(g.t, g.scene.SetMesh(part, g.meshOf[i]))
		}
	}
	must(g.t, g.SetMeshes(g.meshes, g.lods))
}

func (g *gallery) changeViews(count int) {
	g.views = nil
	for range count {
		g.views = append(g.views, View{Eye: mgl32.Vec3{float32(1 + g.random.IntN(200))}, MaxDistance: 0.5 + float32(g.random.IntN(100))})
	}
	must(g.t, g.SetViews(g.views...))
}

// expectDraws lists the model's draws in their order, and the primitives of each.
func (g *gallery) expectDraws() {
	g.t.Helper()
	perLevel := 1
	if g.options.Culling.ByMobility {
		perLevel = 2
	}
	var want, got []Mesh
	wantSlots, gotSlots := map[int][]uint32{}, map[int][]uint32{}
	lods := append(slices.Clone(g.lods), make([][]LOD, len(g.meshes))...)
	for _, view := range g.views {
		firstDraws := make([]int, len(g.meshes))
		for id, mesh := range g.meshes {
			firstDraws[id] = len(want)
			for _, lod := range append([]LOD{{Mesh: mesh}}, lods[id]...) {
				want = append(want, slices.Repeat([]Mesh{lod.Mesh}, perLevel)...)
			}
		}
		for x, part := range g.parts {
			if mgl32.Abs(float32(x)-view.Eye[0]) > view.MaxDistance {
				continue
			}
			draw := firstDraws[g.meshOf[x]] + perLevel - 1
			for _, lod := range lods[g.meshOf[x]] {
				if mgl32.Abs(float32(x)-g.views[0].Eye[0]) > lod.Distance {
					draw += perLevel
				}
			}
			wantSlots[draw] = append(wantSlots[draw], part.Slot())
		}
	}
	visible := g.words("visible")
	for draw := range slices.Chunk(g.words("draws"), drawWords) {
		if draw[1] > 0 {
			gotSlots[len(got)] = visible[draw[4]:][:draw[1]]
		}
		got = append(got, Mesh{draw[0], draw[2], int32(draw[3])})
	}
	if !slices.Equal(got, want) || !maps.EqualFunc(gotSlots, wantSlots, slices.Equal) {
		g.t.Fatalf("frame %d, with %d meshes and %d views: got %d draws, want %d; the primitives are %v, want %v",
			g.frames-1, len(g.meshes), len(g.views), len(got), len(want), gotSlots, wantSlots)
	}
}

// newGallery starts with no meshes, as an engine does that has loaded nothing yet.
func newGallery(t *testing.T, device *vk.Device, options Options, size int) *gallery {
	options.Culling = &Culling{ByMobility: options.InFlight == 2}
	g := &gallery{rig: newRig(t, device, options, size), random: rand.New(rand.NewPCG(uint64(options.InFlight), 2)), views: make([]View, 1)}
	g.step()
	g.expectDraws()
	for _, id := range g.ids {
		g.parts, g.meshOf = append(g.parts, g.add(id, primitives.Primitive{})), append(g.meshOf, 0)
	}
	g.changeMeshes(1)
	g.changeViews(1)
	return g
}

func (g *gallery) play() {
	for frame := range 40 {
		if g.random.IntN(3) > 0 {
			g.changeMeshes(1 + g.random.IntN([]int{3, 300, layout.MaxMeshes}[frame%7%3]))
		}
		if g.random.IntN(3) > 0 {
			g.changeViews(1 + g.random.IntN(layout.MaxViews))
		}
		if g.step(); frame%4 == 3 { // in between, frames overlap
			g.expectDraws()
		}
	}
}

func TestMeshesAndViewsChangeUnderFramesInFlight(t *testing.T) {
	forEach(t, []Upload{Scatter}, func(t *testing.T, device *vk.Device, options Options) {
		for _, size := range []int{300, indexedSize} {
			g := newGallery(t, device, options, size)
			if g.play(); g.cull.Index.Built() != (size == indexedSize) {
				t.Errorf("%d primitives have an index: %t", size, g.cull.Index.Built())
			}
		}
	})
}

// A GPU counts within a workgroup first.
func TestMeshesAndViewsChangeUnderAProfile(t *testing.T) {
	testdriver.Use(t).Profile("radv")
	newGallery(t, openDevice(t), Options{}, indexedSize).play()
}

func TestChangingMeshesAndViewsCostsNoSubmitAndNoWait(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Scatter, InFlight: 3, Culling: &Culling{Meshes: make([]Mesh, 1)}}, 1)
	r.add(r.ids[0], primitives.Primitive{})
	for frame, meshes := range []int{1, 2000, 8000, 5, 1} {
		must(t, errors.Join(r.SetMeshes(make([]Mesh, meshes), nil), r.SetViews(make([]View, 1+frame*3%8)...)))
		r.step()
	}
	r.expectCounts("submits", 1, 1, 1, 1, 1)
	r.expectCounts("waits", 0, 0, 0, 1, 1)
	r.expectCounts("visible", 1, 1, 1, 1, 1)
}

func TestARefusedChangeLosesNothing(t *testing.T) {
	g := newGallery(t, openDevice(t), Options{}, 300)
	g.changeMeshes(9)
	g.changeViews(3)
	g.step()
	g.meshOf[7] = 9
	g.changeMeshes(10)
	must(t, g.scene.SetMesh(g.parts[7], 9)) // which the device has not heard of yet
	for want, err := range map[string]error{
		"cannot shrink to 9 meshes":  g.SetMeshes(g.meshes[:9], nil),
		"culling knows no meshes":    g.SetMeshes(nil, nil),
		"up to 8192 meshes":          g.SetMeshes(make([]Mesh, layout.MaxMeshes+1), nil),
		"mesh 1: the distance":       g.SetMeshes(make([]Mesh, 20), [][]LOD{1: {{Distance: -1}}}),
		"view 4: the view's":         g.SetViews(View{}, View{}, View{}, View{}, View{MaxDistance: -1}),
		"mesh needs Options.Culling": newRig(t, openDevice(t), Options{}, 0).SetMeshes(nil, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	g.views[0].MaxDistance += 50
	must(t, g.SetView(g.views[0])) // the others stay
	g.step()
	g.expectDraws()

	for _, id := range g.ids {
		must(t, g.scene.Despawn(id))
	}
	g.parts, g.meshes, g.lods = nil, nil, nil
	must(t, g.SetMeshes(nil, nil))
	g.step()
	g.expectDraws()
	if visible := g.words("visible"); len(visible) != 0 {
		t.Errorf("with no meshes, %v are visible", visible)
	}
}

func TestAnEmptyStartCompilesAheadUnderAProfile(t *testing.T) {
	testdriver.Use(t).Profile("nvidia")
	scene := primitives.NewScene()
	must(t, scene.Reserve(10_000, 10_000))
	r := startRig(t, openDevice(t), Options{Culling: &Culling{}}, scene)
	r.step()
	must(t, r.SetMeshes(make([]Mesh, 1), [][]LOD{{{Distance: 5}}}))
	r.add(r.spawn(primitives.Actor{}), primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}})
	r.step()
	r.expectCounts("visible", 0, 1)
	if times := r.cells("compile_ms"); !slices.Equal(times, []string{noTime, noTime}) {
		t.Errorf("the frames compiled for %v", times)
	}
}

func TestDrawsPastABindingAreRefusedUnderAProfile(t *testing.T) {
	testdriver.Use(t).Profile("small-allocations")
	meshes, lods := make([]Mesh, layout.MaxMeshes), slices.Repeat([][]LOD{{{Distance: 1}, {Distance: 2}}}, layout.MaxMeshes)
	r := newRig(t, openDevice(t), Options{Culling: &Culling{ByMobility: true}}, 0)
	must(t, r.SetMeshes(meshes, lods))
	tooManyViews := r.SetViews(make([]View, layout.MaxViews)...)
	must(t, errors.Join(r.SetMeshes(meshes, nil), r.SetViews(make([]View, layout.MaxViews)...)))
	tooManyDraws := r.SetMeshes(meshes, lods)
	if !errors.Is(tooManyViews, vk.ErrUnsupported) || !errors.Is(tooManyDraws, vk.ErrUnsupported) {
		t.Errorf("got %v and %v", tooManyViews, tooManyDraws)
	}
	if r.step(); len(r.words("draws")) != layout.MaxViews*2*len(meshes)*drawWords {
		t.Errorf("the draws have %d words", len(r.words("draws")))
	}
}
