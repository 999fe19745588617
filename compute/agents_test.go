package compute

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
)

const agentsInclude = "#define THRONG_SIMULATES\n#include \"agents.glsl\"\n"

// agentsPass has a body that runs for each live id.
func agentsPass(t *testing.T, name, declarations, body string, buffers ...string) Pass {
	t.Helper()
	source := agentsInclude + declarations + "\nvoid main() { uint id; if (!nextSlot(id)) return;\n" + body + "\n}"
	return Pass{Name: name, When: Simulating, SPIRV: compileGLSL(t, source), Buffers: buffers}
}

// roomFor has so many slots, the first at these places.
func roomFor(t *testing.T, capacity, perActor int, places ...mgl32.Vec3) *primitives.Scene {
	t.Helper()
	scene := primitives.NewScene()
	for slot := range capacity {
		actor := primitives.Actor{Owner: primitives.Device}
		if slot < len(places) {
			actor.Position = places[slot]
		}
		id, err := scene.Spawn(actor)
		for i := 0; i < perActor && err == nil; i++ {
			_, err = scene.AddPrimitive(id, primitives.Primitive{})
		}
		must(t, err)
	}
	return scene
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestAFullPopulationCanReplaceItsDead(t *testing.T) {
	pass := agentsPass(t, "turn", "", "if (id % 2 == 0) killActor(id); else giveBirth(id, vec3(frameNumber() + 1));")
	r := startRig(t, openDevice(t), Options{Agents: &Agents{Alive: 70}, Passes: []Pass{pass}}, roomFor(t, 70, 0))
	for range 3 {
		r.step()
	}
	for id, position := range r.read().All() {
		if want := float32(2 * (1 - id.Slot()%2)); position[0] != want {
			t.Errorf("%v is at %v, want %v", id, position, want)
		}
	}
	r.expectCounts("actors", 70, 70, 70)
}

func TestWhatAgentsCannotDoStopsTheRun(t *testing.T) {
	device := openDevice(t)
	open := &Map{Cells: image.Pt(4, 4), Open: []uint32{0xffff}, Goals: []image.Point{{1, 1}}}
	for body, want := range map[string]string{
		"giveBirth(id, vec3(0));":                     "frame 2: its births would make 40 actors, but the capacity is 39: raise `capacity`",
		"addCount(frameNumber(), 1);":                 `frame 2: the pass "own" adds to a counter that is not among the 2`,
		"moveActor(id, mapDirection(1, vec3(0.5)));":  `frame 0: the pass "own" asks the way to a goal that is not among the 1`,
		"if (mapArrived(7, vec2(-1))) killActor(id);": `frame 0: the pass "own" asks the way to a goal`,
	} {
		for inFlight := 1; inFlight <= 3; inFlight++ {
			agents := &Agents{Alive: 10, Counters: []string{"a", "b"}, Map: open}
			passes := []Pass{agentsPass(t, "other", "", "addCount(0, 1);"), agentsPass(t, "own", "", body)}
			p, err := New(device, roomFor(t, 39, 0), Options{InFlight: inFlight, Agents: agents, Passes: passes})
			must(t, err)
			for frame := 0; frame < 8 && err == nil; frame++ {
				err = p.Step(t.Context(), dt)
			}
			expectError(t, err, want)
			must(t, p.Close())
		}
	}
}

func TestAgentsAreRefusedWhatTheyLack(t *testing.T) {
	device := openDevice(t)
	withPass := func(agents *Agents, when When, body string) Options {
		pass := agentsPass(t, "own", "", body)
		pass.When = when
		return Options{Agents: agents, Passes: []Pass{pass}}
	}
	withMap := func(m Map) Options { return Options{Agents: &Agents{Map: &m}} }
	for want, options := range map[string]Options{
		"needs the scenario agents":          withPass(nil, Simulating, "Random r = randomFor(id); moveActor(id, vec3(nextFloat(r)));"),
		"call killActor":                     withPass(&Agents{}, Simulating, "freeActor(id);"),
		"there is none: add `map: FILE`":     withPass(&Agents{}, Simulating, "if (mapOpen(vec2(0))) killActor(id);"),
		"5 agents cannot be alive":           {Agents: &Agents{Alive: 5}},
		"there are 65 counters":              {Agents: &Agents{Counters: make([]string, 65)}},
		"space cannot wrap":                  {Agents: &Agents{Wrap: Wrap{Size: mgl32.Vec3{-1}}}},
		"have only 32 bits":                  withMap(Map{Cells: image.Pt(8, 8), Open: []uint32{1}}),
		"it cannot be 0 by 0 cells":          withMap(Map{}),
		"goal 1: (1,0) is blocked":           withMap(Map{Cells: image.Pt(2, 1), Open: []uint32{1}, Goals: []image.Point{{0, 0}, {1, 0}}}),
		"it has 257 goals, and the limit is": withMap(Map{Cells: image.Pt(1, 1), Open: []uint32{1}, Goals: make([]image.Point, 257)}),
		"a pass on demand cannot": {Agents: &Agents{}, Passes: []Pass{{Name: "own", When: OnDemand,
			SPIRV: compileGLSL(t, "#include \"agents.glsl\"\nvoid main() { killActor(0); }")}}},
	} {
		_, err := New(device, roomFor(t, 4, 0), options)
		expectError(t, err, want)
	}
	for want, spoil := range map[string]primitives.Actor{
		"the device must own every actor": {},
		"none may have a velocity":        {Owner: primitives.Device, Velocity: mgl32.Vec3{1}},
		"as many for all":                 {Owner: primitives.Device},
	} {
		scene := roomFor(t, 4, strings.Count(want, "as many"))
		_, err := scene.Spawn(spoil)
		must(t, err)
		_, err = New(device, scene, Options{Agents: &Agents{}})
		expectError(t, err, want)
	}
}

func TestTheHostCannotChangeAgents(t *testing.T) {
	r := startRig(t, openDevice(t), Options{Agents: &Agents{Alive: 2}}, roomFor(t, 4, 0))
	r.step()
	expectError(t, r.Rebase(mgl32.Vec3{1}), "cannot move its origin")
	r.spawn(primitives.Actor{})
	expectError(t, r.Step(t.Context(), dt), "only its fields may")
	r.expectCounts("actors", 2)
}

// Its elements are wider than one invocation copies.
func TestAChildInheritsAWideElement(t *testing.T) {
	const width = 10_000
	data := make([]uint32, width)
	for i := range data {
		data[i] = uint32(i + 1)
	}
	r := startRig(t, openDevice(t), Options{
		Agents: &Agents{Alive: 1}, Buffers: []Buffer{{Name: "genes", Per: primitives.Actors, Words: width, Data: data}},
		Passes: []Pass{agentsPass(t, "bear", "", "if (frameNumber() == 0) giveBirth(id, vec3(0));")},
	}, roomFor(t, 2, 0))
	r.step()
	r.step()
	got, err := r.Capture(t.Context(), "genes")
	must(t, err)
	if !slices.Equal(got.Find("genes").Words, slices.Concat(data, data)) {
		t.Error("the child's element is not its parent's")
	}
}

func TestAChildHasItsParentsTurnsAndNoHistory(t *testing.T) {
	const rules = `if (frameNumber() == 0) {
		turnPrimitive(actorPrimitive(id, 1), vec4(0, 0, 1, 0));
		giveBirth(id, vec3(5, 0, 0));
	}`
	r := startRig(t, openDevice(t), Options{Agents: &Agents{Alive: 1}, Passes: []Pass{agentsPass(t, "bear", "", rules)}}, roomFor(t, 2, 2))
	r.step()
	r.step()
	c, err := r.Capture(t.Context())
	must(t, err)
	want := [][12]float32{{1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0}, {-1, 0, 0, 5, 0, -1, 0, 0, 0, 0, 1, 0}}
	for _, name := range []string{"local_to_world", "previous_local_to_world"} {
		got, err := capture.Elements[[12]float32](c, name)
		must(t, err)
		if !slices.Equal(got[2:], want) {
			t.Errorf("the child's %s is %v", name, got[2:])
		}
	}
}

func TestAgentsNeedNoRoomAtAll(t *testing.T) {
	pass := agentsPass(t, "turn", "", "killActor(id); giveBirth(id, vec3(0)); addCount(0, 1);")
	r := startRig(t, openDevice(t), Options{Agents: &Agents{Counters: []string{"all"}}, Passes: []Pass{pass}}, roomFor(t, 0, 0))
	r.step()
	r.expectCounts("all", 0)
}
