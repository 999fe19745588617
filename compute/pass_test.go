package compute

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

//go:embed testdata/sum.spv
var sumShader []byte

func TestAPassCoversItsDomain(t *testing.T) {
	options := Options{Culling: &Culling{Meshes: make([]Mesh, 1), View: View{MaxDistance: 10}}}
	type sums struct{ first, second [2]uint32 } // how many slots and their total, in two frames
	want := map[string]sums{}
	add := func(name string, over Domain, only Filter, first, second [2]uint32) {
		options.Buffers = append(options.Buffers, Buffer{Name: name + "_sums", Words: 2, Clear: true})
		options.Passes = append(options.Passes, Pass{
			Name: name, SPIRV: sumShader, Over: over, Only: only, Buffers: []string{name + "_sums"}, Constants: []Constant{{"weight", []float64{1}}},
		})
		want[name] = sums{first, second}
	}
	// Actor 0 is static and near, 1 is freed, and 2 is movable and far. Each has two primitives.
	add("actors", OverActors, AnyMobility, [2]uint32{2, 2}, [2]uint32{2, 2})
	add("all", OverPrimitives, AnyMobility, [2]uint32{4, 10}, [2]uint32{4, 10})
	add("still", OverPrimitives, StaticOnly, [2]uint32{2, 1}, [2]uint32{2, 1})
	add("moving", OverPrimitives, MovingOnly, [2]uint32{2, 9}, [2]uint32{2, 9})
	add("fresh", OverChanged, AnyMobility, [2]uint32{4, 10}, [2]uint32{2, 9})
	add("seen", OverVisible, AnyMobility, [2]uint32{2, 1}, [2]uint32{4, 10})
	add("seen_moving", OverVisible, MovingOnly, [2]uint32{}, [2]uint32{2, 9})
	add("pieces", OverClusters, AnyMobility, [2]uint32{1200, 0}, [2]uint32{1200, 0})

	scene := primitives.NewScene()
	var ids []primitives.ID
	for _, actor := range []primitives.Actor{{Mobility: primitives.Static}, {}, {Position: mgl32.Vec3{99}}} {
		id, err := scene.Spawn(actor)
		must(t, err)
		for range 2 {
			_, err = scene.AddPrimitive(id, primitives.Primitive{Clusters: make([]primitives.Cluster, 300)})
			must(t, err)
		}
		ids = append(ids, id)
	}
	must(t, scene.Despawn(ids[1]))
	r := startRig(t, openDevice(t), options, scene)
	check := func(pick func(sums) [2]uint32) {
		r.step()
		for name, want := range want {
			if got := [2]uint32(r.words(name + "_sums")); got[0] != pick(want)[0] || name != "pieces" && got != pick(want) {
				t.Errorf("frame %d, %s: got %v, want %v", r.frames-1, name, got, pick(want))
			}
		}
	}
	check(func(s sums) [2]uint32 { return s.first })
	must(t, scene.SetPosition(ids[2], mgl32.Vec3{}))
	check(func(s sums) [2]uint32 { return s.second })
	if cells := r.cells("gpu_fresh_ms"); hasTimes((*vk.Device)(r.ring.Device)) && slices.Contains(cells, "") {
		t.Errorf("gpu_fresh_ms is %q", cells)
	}
}

func TestPassesShareABufferAndTakeNewConstants(t *testing.T) {
	sum := func(name string, weight float64) Pass {
		return Pass{Name: name, SPIRV: sumShader, Buffers: []string{"sums"}, Constants: []Constant{{"weight", []float64{weight}}}}
	}
	r := newRig(t, openDevice(t), Options{Buffers: []Buffer{{Name: "sums", Words: 2, Data: []uint32{5}}}, Passes: []Pass{sum("a", 10), sum("b", 100)}}, 3)
	r.step()
	must(t, r.SetConstant("b", "weight", 1000))
	for cause, err := range map[string]error{
		`no pass "c"`:           r.SetConstant("c", "weight", 1),
		`no constant "wait"`:    r.SetConstant("b", "wait", 1),
		"takes 2 value(s)":      r.SetConstant("b", "unused", 1),
		"whose type is uint":    r.SetConstant("b", "weight", -1),
		"whose type is int":     r.SetConstant("b", "unused", 1, 0.5),
		"whose type is float":   r.SetConstant("b", "alsoUnused", 1e39),
		"room for 3 words":      r.Write("sums", make([]uint32, 3)),
		"over -1 items":         r.SetItems("a", -1),
		"needs Options.Culling": r.SetView(View{}),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	r.step()
	if got := r.words("sums")[0]; got != 5+3*(110+1010) {
		t.Errorf("got %d", got)
	}
}

func TestASpecialisedPassHasNoHistoryToRead(t *testing.T) {
	r := newProbeRig(t, openDevice(t), Options{Passes: []Pass{{Over: OverPrimitives, Only: StaticOnly}}})
	r.add(r.spawn(primitives.Actor{Position: mgl32.Vec3{1}}), primitives.Primitive{})
	still := r.add(r.spawn(primitives.Actor{Position: mgl32.Vec3{2}, Mobility: primitives.Static}), primitives.Primitive{})
	r.step()
	r.step()
	r.expectMotion(still, mgl32.Vec3{2}, mgl32.Vec3{2})
	if probes := r.probes(); probes[0].offset[3] != 0 || probes[1].offset[3] != 2 {
		t.Errorf("the moving primitive had %v visits, and the static one %v", probes[0].offset[3], probes[1].offset[3])
	}
}

func compileGLSL(t *testing.T, source string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pass.comp")
	must(t, os.WriteFile(path, []byte("#version 450\n#extension GL_GOOGLE_include_directive : require\n"+source), 0o600))
	code, err := glsl.Load(t.Context(), path)
	must(t, err)
	return code
}

func TestBadPassesAreRefusedByName(t *testing.T) {
	const include, bare = "#include \"throng.glsl\"\n", "layout(local_size_x_id = 0) in;\n"
	shader := func(source string) Pass {
		return Pass{SPIRV: compileGLSL(t, source), Buffers: []string{"heat", "push"}}
	}
	uses := func(declaration string) Pass { return shader(declaration + " void main() { v[0] += v[1]; }") }
	reads := func(declaration string) Pass {
		return shader(declaration + " shared float s; void main() { s = v[0].x; }")
	}
	vertex, err := os.ReadFile("../examples/renderer/instance.spv")
	must(t, err)
	device := openDevice(t)
	for cause, pass := range map[string]Pass{
		"is a vertex shader":                        {SPIRV: vertex},
		"not SPIR-V":                                {SPIRV: []byte("void main() {}")},
		"damaged":                                   {SPIRV: sumShader[:len(sumShader)-40]},
		"workgroup layout":                          shader("layout(local_size_x = 64) in; void main() {}"),
		"capability Float64":                        uses(include + "layout(set = 1, binding = 0) buffer B { double v[]; };"),
		`"B" (set 2, binding 0)`:                    uses(include + "layout(set = 2, binding = 0) buffer B { float v[]; };"),
		"names only 2 buffer(s)":                    uses(include + "layout(set = 1, binding = 2) buffer B { float v[]; };"),
		"unless it simulates":                       shader("#define THRONG_SIMULATES\n" + include + "void main() { throngPlace(0, vec3(0)); }"),
		"no such binding":                           uses(include + "layout(binding = 40) buffer B { float v[]; };"),
		"may only read":                             uses(bare + "layout(binding = 1) buffer B { float v[]; };"),
		"not that of ThrongPositions":               reads(bare + "layout(binding = 1) readonly buffer B { vec3 v[]; };"),
		`16 bytes in an element, but "push" has 12`: reads(include + "layout(set = 1, binding = 1) readonly buffer B { vec3 v[]; };"),
		"declare it readonly":                       uses(include + "layout(set = 1, binding = 1) buffer B { float v[]; };"),
		"one array of no fixed length":              uses(include + "layout(set = 1, binding = 0) buffer B { float v[9]; };"),
		"not a single storage buffer":               reads(include + "layout(set = 1, binding = 0) uniform B { vec4 v[2]; };"),
		"push constants take 132 bytes":             reads(include + "layout(push_constant) uniform C { float v[33]; };"),
		`needs 8 bytes, but "one" has 4`:            {SPIRV: sumShader, Buffers: []string{"one"}},
		`binds "cold"`:                              {SPIRV: sumShader, Buffers: []string{"cold"}},
		"culling is off":                            {SPIRV: sumShader, Over: OverVisible},
		"only a pass over primitives":               {SPIRV: sumShader, Only: StaticOnly},
	} {
		scene := primitives.NewScene()
		_, err := primitives.NewActorField[mgl32.Vec3](scene, "push")
		must(t, err)
		pass.Name = "mine"
		_, err = New(device, scene, Options{Passes: []Pass{pass}, Buffers: []Buffer{{Name: "heat", Per: primitives.Actors, Words: 1}, {Name: "one", Words: 1}}})
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), `pass "mine": `) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	for cause, options := range map[string]Options{
		"another pass":                  {Passes: []Pass{{Name: "derive"}}},
		"must be a letter":              {Passes: []Pass{{Name: "a,b"}}},
		"of that name":                  {Buffers: []Buffer{{Name: "position", Words: 1}}},
		"have 0 words":                  {Buffers: []Buffer{{Name: "b"}}},
		"its data needs":                {Buffers: []Buffer{{Name: "b", Words: 1, Data: []uint32{1, 2}}}},
		"more than the scene's 0 actor": {Buffers: []Buffer{{Name: "b", Per: primitives.Actors, Words: 1, Data: []uint32{1}}}},
		"comes before the changed":      {Passes: []Pass{{Name: "p", When: Simulating, Over: OverChanged}}},
		"up to 8192 meshes":             {Culling: &Culling{Meshes: make([]Mesh, 8193)}},
	} {
		if _, err := New(device, primitives.NewScene(), options); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// Only lavapipe checks bounds unasked, so this bites under `make test-drivers`.
func TestAPassCannotWritePastItsBuffer(t *testing.T) {
	wild := compileGLSL(t, `#include "throng.glsl"
		layout(set = 1, binding = 0) buffer Heat { uint heat[]; };
		void main() { uint id; if (nextSlot(id)) heat[id * 100000u + 64u] = heat[0xffffffffu - id] = 7; }`)
	r := newRig(t, openDevice(t), Options{
		Buffers: []Buffer{{Name: "heat", Per: primitives.Actors, Words: 1}}, Passes: []Pass{{Name: "wild", SPIRV: wild, Buffers: []string{"heat"}}},
	}, 64)
	r.step()
	r.expect(r.ids[63], mgl32.Vec3{63})
}

func TestAPassTakesItsGroupsFromABuffer(t *testing.T) {
	options := Options{
		Buffers: []Buffer{{Name: "sums", Words: 2, Clear: true}, {Name: "groups", Words: 3, Data: []uint32{0, 1, 1}}},
		Passes:  []Pass{{Name: "sum", SPIRV: sumShader, Indirect: "groups", Buffers: []string{"sums"}, Constants: []Constant{{"weight", []float64{1}}}}},
	}
	r := newRig(t, openDevice(t), options, 300)
	for groups, want := range []uint32{0, 128, 256, 300} {
		must(t, r.WriteAt("groups", 0, []uint32{uint32(groups)}))
		if r.step(); r.words("sums")[0] != want {
			t.Errorf("%d groups saw %d actors, want %d", groups, r.words("sums")[0], want)
		}
	}
	must(t, r.WriteAt("groups", 1, []uint32{0}))
	if r.step(); !slices.Equal(r.words("groups"), []uint32{3, 0, 1}) || r.WriteAt("groups", 3, []uint32{1}) == nil || r.WriteAt("groups", -1, nil) == nil {
		t.Errorf("the buffer holds %v, or took words outside it", r.words("groups"))
	}
	options.Passes[0].Indirect = "sums"
	if _, err := New((*vk.Device)(r.ring.Device), primitives.NewScene(), options); err == nil || !strings.Contains(err.Error(), "three words") {
		t.Errorf("a buffer of two words gave %v", err)
	}
}

// These are plain names for users' buffers, so none of Throng's may take them.
func TestUsersKeepTheNamesOfTheirBuffers(t *testing.T) {
	options := Options{Culling: &Culling{Meshes: make([]Mesh, 1)}}
	for _, name := range []string{"layers", "views", "levels", "moves", "candidates", "index"} {
		options.Buffers = append(options.Buffers, Buffer{Name: name, Words: 1, Data: []uint32{7}})
	}
	r := newRig(t, openDevice(t), options, 1)
	r.add(r.ids[0], primitives.Primitive{Hidden: true})
	r.step()
	for _, b := range options.Buffers {
		if got := r.words(b.Name); !slices.Equal(got, b.Data) {
			t.Errorf("%s holds %v", b.Name, got)
		}
	}
}
