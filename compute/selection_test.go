package compute

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// A ball is a primitive as the host knows it.
type ball struct {
	Hit
	center mgl32.Vec3
	radius float32
}

// addBalls spawns an actor with a primitive at each of some places around it.
func addBalls(t *testing.T, scene *primitives.Scene, at mgl32.Vec3, radius float32, places ...mgl32.Vec3) (balls []ball) {
	actor, err := scene.Spawn(primitives.Actor{Position: at})
	must(t, err)
	for _, place := range places {
		id, err := scene.AddPrimitive(actor, primitives.Primitive{Position: place, Bounds: primitives.Sphere{Radius: radius}})
		must(t, err)
		balls = append(balls, ball{Hit{id, actor}, at.Add(place), radius})
	}
	return balls
}

func ballsIn(inside shape, balls []ball) (hits []Hit) {
	for _, b := range balls {
		if inside(wide(b.center), float64(b.radius)) <= 0 {
			hits = append(hits, b.Hit)
		}
	}
	return hits
}

func TestADraggedRectangleSelectsAnArmyWithNoStall(t *testing.T) {
	const columns, rows, spacing = 500, 400, 4
	scene, random := primitives.NewScene(), rand.New(rand.NewPCG(1, 2))
	var balls []ball
	for _, i := range random.Perm(columns * rows) {
		at := mgl32.Vec3{float32(i%columns) + random.Float32()/8, float32(i/columns) + random.Float32()/8}.Mul(spacing)
		balls = append(balls, addBalls(t, scene, at, 1, mgl32.Vec3{}, mgl32.Vec3{0, 0, 0.5})...)
	}
	// From this height a pixel is one unit, and the rectangle's sides run between the rows and columns.
	camera := View{ViewProjection: VulkanClip().Mul4(mgl32.Perspective(math.Pi/2, 16.0/9, 1, 1000)).Mul4(mgl32.LookAt(1002, 800, 450, 1002, 800, 0, 0, 1, 0))}
	query := camera.Rectangle(mgl32.Vec2{1100, 300}, mgl32.Vec2{700, 500}, mgl32.Vec2{1600, 900})
	query.EachActorOnce = true
	want := firstOfEachActor(ballsIn(frustumShape(query.ViewProjection), balls))
	if len(want) != 5000 {
		t.Fatalf("the model selects %d", len(want))
	}

	device := openDevice(t)
	for _, culling := range []*Culling{nil, {Meshes: make([]Mesh, 1), View: View{MaxDistance: 50}}} {
		r := startRig(t, device, Options{Upload: Scatter, InFlight: 2, Culling: culling}, scene)
		var answers Answers
		for frame := range 6 {
			if frame == 3 {
				must(t, r.QueryLater(Queries{Frustums: []FrustumQuery{query}}, &answers))
			}
			must(t, scene.SetPosition(balls[0].Actor, balls[0].center))
			r.step()
		}
		if !answers.Ready() || answers.Frames() != 4 || r.cull.Index.Built() != (culling != nil) {
			t.Fatalf("ready: %t, from frame %d, with an index: %t", answers.Ready(), answers.Frames(), r.cull.Index.Built())
		}
		if got := answers.Frustums[0]; got.Count != len(want) || !slices.Equal(got.Hits, want) {
			t.Errorf("got %d of %d actors, and not the model's", len(got.Hits), got.Count)
		}
		// That is each frame's own submit, and the wait for the frame two before it.
		r.expectCounts("submits", 1, 1, 1, 1, 1, 1)
		r.expectCounts("waits", 0, 0, 1, 1, 1, 1)
		if bytes := r.counts("readback_bytes")[3]; bytes != 16+16*len(want) {
			t.Errorf("%d bytes were read back", bytes)
		}
	}
}

// The camera is at the origin and looks along -z, so the middle pixel's frustum is about that axis.
func TestANarrowFrustumLeavesOutWhatPassesItsEdges(t *testing.T) {
	endless := mgl32.Mat4{0: 1, 5: -1, 10: -1, 11: -1, 14: -1}
	reversedEndless := mgl32.Mat4{0: 1, 5: -1, 11: -1, 14: 1}
	scene := primitives.NewScene()
	add := func(x, y, z float32) Hit { return addBalls(t, scene, mgl32.Vec3{x, y, z}, 10, mgl32.Vec3{})[0].Hit }
	near := []Hit{add(0, 0, -50), add(9.9, 0, -50), add(7, -7, -50), add(5, 5, 5)}
	distant := add(0, 0, -1e6)
	add(8, 8, -50) // it is within its radius of each plane, like the next two
	add(-9, 0, 8)
	add(6, -6, 6)
	add(10.2, 0, -50)
	r := startRig(t, openDevice(t), Options{}, scene)
	for name, c := range map[string]struct {
		matrix mgl32.Mat4
		want   []Hit
	}{
		"perspective":  {VulkanClip().Mul4(mgl32.Perspective(math.Pi/2, 1, 1, 100)), near},
		"orthographic": {VulkanClip().Mul4(mgl32.Ortho(-9, 9, -9, 9, 1, 100)), near},
		"endless":      {endless, append(near[:4:4], distant)},
		"reversed":     {reversedEndless, append(near[:4:4], distant)},
	} {
		var answers Answers
		click := View{ViewProjection: c.matrix}.Rectangle(mgl32.Vec2{500, 500}, mgl32.Vec2{500, 500}, mgl32.Vec2{1001, 1001})
		must(t, r.Query(t.Context(), Queries{Frustums: []FrustumQuery{click}}, &answers))
		if got := answers.Frustums[0].Hits; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// One unit is one pixel, and the middle of the picture is at the origin, with y up.
func TestARectangleTakesWhatItsViewShows(t *testing.T) {
	scene := primitives.NewScene()
	add := func(x, y float32) Hit { return addBalls(t, scene, mgl32.Vec3{x, y, -1}, 1, mgl32.Vec3{})[0].Hit }
	topLeft, corner, bottomRight, masked := add(-20, 10), add(-95, 45), add(20, -10), add(-21, 11)
	add(-110, 10) // off the screen
	must(t, scene.SetLayers(masked.Primitive, 2))
	r := startRig(t, openDevice(t), Options{}, scene)
	matrix := VulkanClip().Mul4(mgl32.Ortho(-100, 100, -50, 50, 0, 10))
	for name, c := range map[string]struct {
		view     View
		from, to mgl32.Vec2
		want     []Hit
	}{
		"the top left":    {View{}, mgl32.Vec2{50, 20}, mgl32.Vec2{100, 50}, []Hit{topLeft, masked}},
		"dragged back":    {View{}, mgl32.Vec2{150, 50}, mgl32.Vec2{100, 80}, []Hit{bottomRight}},
		"past the screen": {View{Mask: 1}, mgl32.Vec2{100, 50}, mgl32.Vec2{-500, -500}, []Hit{topLeft, corner}},
		"a distance":      {View{MaxDistance: 30}, mgl32.Vec2{100, 50}, mgl32.Vec2{}, []Hit{topLeft, masked}},
		"a click":         {View{}, mgl32.Vec2{120, 60}, mgl32.Vec2{120, 60}, []Hit{bottomRight}},
	} {
		var answers Answers
		c.view.ViewProjection = matrix
		must(t, r.Query(t.Context(), Queries{Frustums: []FrustumQuery{c.view.Rectangle(c.from, c.to, mgl32.Vec2{200, 100})}}, &answers))
		if got := answers.Frustums[0].Hits; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestRegionsThatOutgrowTheirRoomAreAskedAgainWhereTheyWere(t *testing.T) {
	const crowd, others = 900, 300 // so many that each starts with little room
	scene := primitives.NewScene()
	var all []Hit
	for i := range crowd {
		for _, b := range addBalls(t, scene, mgl32.Vec3{float32(i) / crowd}, 0.1, make([]mgl32.Vec3, 3)...) {
			all = append(all, b.Hit)
		}
	}
	addBalls(t, scene, mgl32.Vec3{20}, 0.1, mgl32.Vec3{})
	r := startRig(t, openDevice(t), Options{}, scene)
	cube := mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5))
	var answers Answers
	must(t, r.QueryLater(Queries{
		Spheres:  append(slices.Repeat([]SphereQuery{{Center: mgl32.Vec3{99}}}, others), SphereQuery{Radius: 2, EachActorOnce: true}),
		Boxes:    []BoxQuery{{Max: mgl32.Vec3{2}}, {Max: mgl32.Vec3{2}, Limit: 5, EachActorOnce: true}},
		Frustums: []FrustumQuery{{ViewProjection: cube}, {ViewProjection: cube, EachActorOnce: true}},
		Rays:     []Ray{{Origin: mgl32.Vec3{-0.05}, Direction: east.Mul(-1), Nearest: 4}},
	}, &answers))
	r.step()
	must(t, r.Rebase(mgl32.Vec3{50}))
	for range 5 {
		r.step()
	}
	if !answers.Ready() || answers.Frames() < 3 {
		t.Fatalf("ready: %t, after %d frames", answers.Ready(), answers.Frames())
	}
	once := firstOfEachActor(all)
	got := slices.Concat(answers.Spheres[others:], answers.Boxes, answers.Frustums)
	for i, want := range []Overlap{{crowd, once}, {len(all), all}, {crowd, once[:5]}, {len(all), all}, {crowd, once}} {
		if got[i].Count != want.Count || !slices.Equal(got[i].Hits, want.Hits) {
			t.Errorf("query %d: got %d of %d, want %d of %d", i, len(got[i].Hits), got[i].Count, len(want.Hits), want.Count)
		}
	}
	if want := []Crossing{{all[0], 0}, {all[1], 0}, {all[2], 0}, {all[3], 0}}; !slices.Equal(answers.Rays[0].Hits, want) {
		t.Errorf("of equally near hits, got %v, want %v", answers.Rays[0].Hits, want)
	}
}

// From one end, each primitive that the search meets is the nearest so far. That takes the longest loops, which a driver may cut short.
func TestQueriesThatHitEverythingAreWhole(t *testing.T) {
	t.Run("in the index", func(t *testing.T) { askAlongARow(t, 140_000, 140_000) })
	t.Run("since its build", func(t *testing.T) { askAlongARow(t, indexedSize, 600_000) })
}

func askAlongARow(t *testing.T, indexed, count int) {
	scene := primitives.NewScene()
	var all []Hit
	growTo := func(length int) {
		for i := len(all); i < length; i++ {
			all = append(all, addBalls(t, scene, mgl32.Vec3{float32(i)}, 0.25, mgl32.Vec3{})[0].Hit)
		}
	}
	growTo(indexed)
	near := View{MaxDistance: 1} // so many such views make the index worth keeping as the scene grows
	r := startRig(t, openDevice(t), Options{Culling: &Culling{Meshes: make([]Mesh, 1), View: near, MoreViews: slices.Repeat([]View{near}, 7)}}, scene)
	growTo(count)
	r.step()
	var answers Answers
	pastAnEdge := VulkanClip().Mul4(mgl32.Ortho(-1, float32(count), 0.1, 1, 0.1, 1))
	must(t, r.Query(t.Context(), Queries{
		Rays:     []Ray{{Origin: mgl32.Vec3{-1}, Direction: east, Nearest: MaxNearest}, {Origin: mgl32.Vec3{float32(count)}, Direction: east.Mul(-1), Nearest: MaxNearest}},
		Frustums: []FrustumQuery{{ViewProjection: pastAnEdge, EachActorOnce: true}},
	}, &answers))
	var forth, back []Crossing
	for i := range MaxNearest {
		forth, back = append(forth, Crossing{all[i], float32(i) + 0.75}), append(back, Crossing{all[count-1-i], float32(i) + 0.75})
	}
	sameHit := func(a, b Crossing) bool { return a.Hit == b.Hit && mgl32.Abs(a.Distance-b.Distance) < edge }
	if !slices.EqualFunc(answers.Rays[0].Hits, forth, sameHit) || !slices.EqualFunc(answers.Rays[1].Hits, back, sameHit) {
		t.Errorf("got %v", answers.Rays)
	}
	if got := answers.Frustums[0]; !slices.Equal(got.Hits, all) || !r.cull.Index.Built() {
		t.Errorf("got %d of %d actors, with an index: %t", len(got.Hits), got.Count, r.cull.Index.Built())
	}
	r.step()
	r.expectCounts("submits", 1, 3) // the first count was whole, and so gave enough room
}
