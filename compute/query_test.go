package compute

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

func TestChosenActorsCostWhatIsChosen(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Scatter}, 50_000)
	var answers Answers
	must(t, r.scene.Despawn(r.ids[0]))
	must(t, r.QueryLater(Queries{Actors: r.ids[:100]}, &answers))
	if r.QueryLater(Queries{}, &answers) == nil || answers.Ready() {
		t.Error("answers that wait were taken again")
	}
	r.step()
	must(t, r.Flush(t.Context()))
	if a := answers.Actors; a[0].Alive || a[99] != (ActorPosition{true, mgl32.Vec3{99}}) {
		t.Errorf("got %v", a)
	}
	unsent := []primitives.ID{r.spawn(primitives.Actor{}), r.spawn(primitives.Actor{}), {}} // in a reused slot, and past the last
	must(t, r.Query(t.Context(), Queries{Actors: unsent, Primitives: []primitives.PrimitiveID{{}}, Rays: []Ray{{Direction: mgl32.Vec3{1}}}}, &answers))
	if !slices.Equal(answers.Actors, make([]ActorPosition, 3)) || answers.Primitives[0].Alive || answers.Rays[0].Found {
		t.Errorf("got %+v", answers)
	}
	r.expectCounts("readback_bytes", 100*16)
	r.expectCounts("upload_bytes", 100*4+8)
}

func TestLimitsAndTies(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 1)
	var first primitives.PrimitiveID
	for i := range 700 {
		if id := r.add(r.ids[0], primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}, Hidden: i < 100}); i == 100 {
			first = id
		}
	}
	q := Queries{Spheres: []SphereQuery{{}, {Limit: 5}}, Rays: []Ray{{Origin: mgl32.Vec3{0, 0, 5}, Direction: mgl32.Vec3{0, 0, -1e-30}}, {Direction: mgl32.Vec3{1e30}}}}
	var now, later, other Answers
	must(t, errors.Join(r.QueryLater(q, &later), r.QueryLater(Queries{Rays: q.Rays[1:]}, &other)))
	r.step()
	must(t, r.Query(t.Context(), q, &now))
	for i, o := range slices.Concat(now.Spheres, later.Spheres) {
		if listed := cmp.Or(q.Spheres[i%2].Limit, 600); o.Count != 600 || len(o.Hits) != listed {
			t.Errorf("got %d of %d, want %d of 600", len(o.Hits), o.Count, listed)
		}
	}
	hit := Hit{first, r.ids[0]}
	if want := []RayHit{{hit, true, 4, []Crossing{{hit, 4}}}, {hit, true, 0, []Crossing{{hit, 0}}}}; !reflect.DeepEqual(now.Rays, want) || !reflect.DeepEqual(other.Rays, want[1:]) {
		t.Errorf("got %v and %v", now.Rays, other.Rays)
	}
}

func TestBadQueriesAndViewsAreRefused(t *testing.T) {
	device, nan := openDevice(t), float32(math.NaN())
	r := newRig(t, device, Options{Culling: &Culling{Meshes: make([]Mesh, 1), MoreViews: make([]View, 1)}}, 1)
	ask := func(q Queries) error { return r.Query(t.Context(), q, new(Answers)) }
	cull := func(c Culling) error {
		c.Meshes = make([]Mesh, 1)
		_, err := New(device, primitives.NewScene(), Options{Culling: &c})
		return err
	}
	for want, err := range map[string]error{
		"sphere 1 is not finite":     ask(Queries{Spheres: []SphereQuery{{}, {Radius: nan}}}),
		"is negative":                ask(Queries{Spheres: []SphereQuery{{Radius: -1}}}),
		"ray 0: it has no direction": ask(Queries{Rays: []Ray{{}}}),
		"lower the limits":           ask(Queries{Spheres: []SphereQuery{{Limit: math.MaxInt}, {Limit: math.MaxInt}}}),
		"need answers":               r.QueryLater(Queries{}, nil),
		"box 0 is not finite":        ask(Queries{Boxes: []BoxQuery{{Max: mgl32.Vec3{nan}}}}),
		"box 1: its Min":             ask(Queries{Boxes: []BoxQuery{{}, {Min: mgl32.Vec3{0, 0, 1}}}}),
		"box 0: its limit -1":        ask(Queries{Boxes: []BoxQuery{{Limit: -1}}}),
		"zero or singular":           ask(Queries{Frustums: []FrustumQuery{{}}}),
		"frustum 0 is not finite":    ask(Queries{Frustums: []FrustumQuery{View{ViewProjection: mgl32.Ident4()}.Rectangle(mgl32.Vec2{}, mgl32.Vec2{nan}, mgl32.Vec2{9, 9})}}),
		"frustum 0: its distance":    ask(Queries{Frustums: []FrustumQuery{{ViewProjection: mgl32.Ident4(), MaxDistance: -1}}}),
		"nearest 33 hits":            ask(Queries{Rays: []Ray{{Direction: east, Nearest: MaxNearest + 1}}}),
		"nearest -1 hits":            ask(Queries{Rays: []Ray{{Direction: east, Nearest: -1}}}),
		"in all, not 0":              r.SetViews(),
		"in all, not 9":              r.SetViews(make([]View, 9)...),
		"view 1: the view is not":    r.SetViews(View{}, View{MaxDistance: nan}),
		"up to 8 views":              cull(Culling{MoreViews: make([]View, 8)}),
		"only 1 meshes":              cull(Culling{LODs: make([][]LOD, 2)}),
		"and over 5":                 cull(Culling{LODs: [][]LOD{{{Distance: 5}, {Distance: 5}}}}),
		"the limit is 7":             cull(Culling{LODs: [][]LOD{make([]LOD, 8)}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	must(t, ask(Queries{}))
}

func TestATeleportLeavesNoMotion(t *testing.T) {
	forEach(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		r := newProbeRig(t, device, options)
		var ids []primitives.ID
		for i := range 16 {
			ids = append(ids, r.spawn(primitives.Actor{}))
			r.add(ids[i], primitives.Primitive{Parent: r.add(ids[i], primitives.Primitive{})})
		}
		r.step()
		must(t, errors.Join(r.scene.SetViewers(mgl32.Vec3{}), r.scene.SetBands(primitives.Band{Distance: 50, Every: 8}), r.scene.SetPosition(ids[0], mgl32.Vec3{5})))
		for _, id := range ids[1:] {
			must(t, r.scene.Teleport(id, mgl32.Vec3{99}))
		}
		r.step()
		for slot, p := range r.probes() {
			if now, before := p.toWorld.Col(3)[0], p.previous.Col(3)[0]; slot < 2 && (now != 5 || before != 0) || slot >= 2 && (now != 99 || before != 99) {
				t.Errorf("primitive %d went from %v to %v", slot, before, now)
			}
		}
	})
}

func TestASphereWithNoLimitIsAskedAgainUntilItIsWhole(t *testing.T) {
	const crowd, spheres = 900, 300 // so many that each starts with little room
	device := openDevice(t)
	for _, flushes := range []bool{false, true} {
		r := newRig(t, device, Options{}, 1)
		for range crowd {
			r.add(r.ids[0], primitives.Primitive{})
		}
		q := Queries{Spheres: slices.Repeat([]SphereQuery{{Center: mgl32.Vec3{99}}}, spheres)}
		q.Spheres[7] = SphereQuery{Radius: 1}
		var answers Answers
		must(t, r.QueryLater(q, &answers))
		r.step()
		must(t, r.Rebase(mgl32.Vec3{50})) // the spheres must stay where they were in the world
		if r.step(); flushes {
			must(t, r.Flush(t.Context()))
		}
		for steps := 0; !flushes && steps <= 2*r.options.InFlight; steps++ {
			r.step()
		}
		if !answers.Ready() || len(answers.Spheres[7].Hits) != crowd || answers.Frames() < 2 {
			t.Fatalf("ready: %t, after %d frames", answers.Ready(), answers.Frames())
		}

		q.Spheres[7].Center = mgl32.Vec3{-50}
		must(t, r.QueryLater(q, &answers))
		r.step()
		asked := r.frames
		for range r.options.InFlight {
			r.step()
		}
		if !answers.Ready() || len(answers.Spheres[7].Hits) != crowd || answers.Frames() != asked {
			t.Errorf("the same answers were late again: ready: %t, after %d frames", answers.Ready(), answers.Frames())
		}

		var now Answers
		if must(t, r.Query(t.Context(), q, &now)); len(now.Spheres[7].Hits) != crowd {
			t.Errorf("a blocking query listed %d", len(now.Spheres[7].Hits))
		}
	}
}

func TestAPrimitiveAtNaNIsInNoAnswer(t *testing.T) {
	lose := compileGLSL(t, "#define THRONG_SIMULATES\n"+`#include "throng.glsl"
		void main() { uint id; if (nextSlot(id) && id == 0) moveActor(id, vec3(uintBitsToFloat(0x7fc00000u + id), 0, 0)); }`)
	r := newRig(t, openDevice(t), Options{Passes: []Pass{{Name: "lose", SPIRV: lose, When: Simulating}}}, 0)
	var last primitives.PrimitiveID
	for range 2 {
		last = r.add(r.spawn(primitives.Actor{Owner: primitives.Device}), primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}})
	}
	r.step()
	var answers Answers
	must(t, r.Query(t.Context(), Queries{Spheres: []SphereQuery{{Radius: 5}}, Rays: []Ray{{Direction: east}}}, &answers))
	if answers.Spheres[0].Count != 1 || answers.Rays[0].Primitive != last {
		t.Errorf("got %v and %v", answers.Spheres, answers.Rays)
	}
}
