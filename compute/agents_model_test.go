package compute

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// The rules are in whole numbers, so the model holds every device to the same bits. The population grows and then dwindles.
const (
	livesDeclarations = `layout(set = 1, binding = 0) buffer Genes { uvec2 genes[]; };
		layout(set = 1, binding = 1) buffer Marks { uint marks[]; };`
	livesRules = `Random r = randomFor(id);
		genes[id].x += nextUint(r) % 5;
		genes[id].y = actorIsNewborn(id) ? 0 : genes[id].y + 1;
		for (uint i = 0; i < actorPrimitiveCount(id); i++) marks[actorPrimitive(id, i)] += id + i;
		moveActor(id, actorPosition(id) + vec3(int(nextUint(r) % 81) - 40, nextUint(r) % 3, 1));
		if (nextUint(r) % 100 < (frameNumber() < 14 ? 45 : 5)) giveBirth(id, actorPosition(id) - vec3(7, 7, 0));
		if (nextUint(r) % 100 < 15) killActor(id);
		uint victim = nextUint(r) % 4000; // who may be dead, or past the last slot
		killActor(victim);
		addCount(0, 1);
		addCount(1, nextUint(r));
		addCount(2, int(genes[id].x) - 2000000000);`
	livesCapacity, livesPerActor = 1500, 2
)

var livesWrap = Wrap{Low: mgl32.Vec3{-10, 0, 0}, Size: mgl32.Vec3{30, 7, 0}}

type agent struct {
	alive, isNewborn bool
	generation       uint32
	position         [3]int
	genes            [2]uint32
	marks            [livesPerActor]uint32
}

func wrapped(p [3]int) [3]int { return [3]int{((p[0]+10)%30+30)%30 - 10, (p[1]%7 + 7) % 7, p[2]} }

type livesModel struct {
	seed     uint64
	agents   [livesCapacity]agent
	dying    map[int]bool
	children map[int]agent // by parent
	counts   [3]int64
}

func (m *livesModel) bear(slot int, child agent) {
	child.alive, child.isNewborn, child.generation = true, true, m.agents[slot].generation+1
	m.agents[slot] = child
}

func (m *livesModel) turnOver() {
	var homeless []agent
	for slot := range m.agents {
		child, bears := m.children[slot]
		m.agents[slot].isNewborn = false
		switch {
		case bears && m.dying[slot]:
			m.bear(slot, child)
		case bears:
			homeless = append(homeless, child)
		case m.dying[slot]:
			m.agents[slot].alive = false
		}
	}
	for slot := 0; len(homeless) > 0; slot++ {
		if !m.agents[slot].alive {
			m.bear(slot, homeless[0])
			homeless = homeless[1:]
		}
	}
}

func (m *livesModel) play(frame int) {
	m.turnOver()
	m.dying, m.children, m.counts = map[int]bool{}, map[int]agent{}, [3]int64{}
	fertility := uint32(5)
	if frame < 14 {
		fertility = 45
	}
	for slot := range m.agents {
		a, next := &m.agents[slot], streamFor(m.seed, frame, "live", slot)
		if !a.alive {
			continue
		}
		a.genes = [2]uint32{a.genes[0] + next()%5, a.genes[1] + 1}
		if a.isNewborn {
			a.genes[1] = 0
		}
		for i := range a.marks {
			a.marks[i] += uint32(slot + i)
		}
		a.position = wrapped([3]int{a.position[0] + int(next()%81) - 40, a.position[1] + int(next()%3), a.position[2] + 1})
		if next()%100 < fertility {
			child := *a
			child.position = wrapped([3]int{a.position[0] - 7, a.position[1] - 7, a.position[2]})
			m.children[slot] = child
		}
		if next()%100 < 15 {
			m.dying[slot] = true
		}
		m.dying[int(next()%4000)] = true
		m.counts = [3]int64{m.counts[0] + 1, m.counts[1] + int64(next()), m.counts[2] + int64(a.genes[0]) - 2e9}
	}
}

func (m *livesModel) compare(t *testing.T, c *capture.Capture) {
	t.Helper()
	states, parts, marks, genes := c.Find("state").Words, c.Find("primitive_state").Words, c.Find("marks").Words, c.Find("genes").Words
	positions, err := capture.Elements[mgl32.Vec3](c, "position")
	must(t, err)
	for slot, want := range m.agents {
		id, alive := primitives.State(states[slot]).Actor(uint32(slot))
		got, p := agent{alive: alive}, positions[slot]
		if alive {
			got = agent{true, want.isNewborn, uint32(id.Uint64() >> 32), [3]int{int(p[0]), int(p[1]), int(p[2])}, [2]uint32(genes[2*slot:]), [2]uint32(marks[2*slot:])}
		}
		if alive != want.alive || alive && got != want {
			t.Fatalf("after %d frames, slot %d has %+v, want %+v", c.Frames, slot, got, want)
		}
		for _, part := range parts[livesPerActor*slot:][:livesPerActor] {
			if own, _ := primitives.State(part).Actor(uint32(slot)); own != id {
				t.Fatalf("after %d frames, %v has a primitive that is %v", c.Frames, id, primitives.State(part))
			}
		}
	}
}

func TestBirthsAndDeathsMatchAModel(t *testing.T) {
	const founders, frames = 60, 36
	pass := agentsPass(t, "live", livesDeclarations, livesRules, "genes", "marks")
	forEachMode(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		m := &livesModel{seed: uint64(options.Upload)<<32 + 7}
		for slot := range m.agents {
			m.agents[slot] = agent{alive: slot < founders, generation: 1}
		}
		options.Agents = &Agents{Alive: founders, Seed: m.seed, Counters: []string{"all", "large", "negative"}, Wrap: livesWrap}
		options.Buffers = []Buffer{{Name: "genes", Per: primitives.Actors, Words: 2}, {Name: "marks", Per: primitives.Primitives, Words: 1}}
		options.Passes = []Pass{pass}
		r := startRig(t, device, options, roomFor(t, livesCapacity, livesPerActor))
		var want [3][]int
		for frame := range frames {
			r.step()
			m.play(frame)
			for i, count := range m.counts {
				want[i] = append(want[i], int(count))
			}
			if frame%9 == 8 {
				c, err := r.Capture(t.Context())
				must(t, err)
				m.compare(t, c)
			}
		}
		if got := r.Census(); !reflect.DeepEqual(got, Census{frames, int(m.counts[0]), m.counts[:]}) || slices.Max(want[0]) < 400 {
			t.Errorf("the census is %+v, but the model's %v, after %v", got, m.counts, want[0])
		}
		for i, name := range options.Agents.Counters {
			r.expectCounts(name, want[i]...)
		}
		r.expectCounts("actors", want[0]...)
		if got := r.counts("primitives"); got[frames-1] != livesPerActor*want[0][frames-1] {
			t.Errorf("the primitives are %v", got)
		}
	})
}
