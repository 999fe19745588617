package compute

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

type maze struct {
	Map
	isOpen map[image.Point]bool
}

func newMaze(random *rand.Rand) maze {
	m := maze{Map{Cells: image.Pt(37, 21), Open: make([]uint32, 25), Goals: []image.Point{{2, 3}, {30, 17}, {35, 1}}}, map[image.Point]bool{}}
	for i := range 37 * 21 {
		if cell := image.Pt(i%37, i/37); random.IntN(10) > 2 || slices.Contains(m.Goals, cell) {
			m.Open[i/32] |= 1 << (i % 32)
			m.isOpen[cell] = true
		}
	}
	return m
}

// distances relaxes every step that cuts no corner, until none is shorter.
func (m maze) distances(goals ...image.Point) map[image.Point]float64 {
	known := map[image.Point]float64{}
	for _, goal := range goals {
		known[goal] = 0
	}
	for changed := true; changed; {
		changed = false
		for from, away := range known {
			for i := range 9 {
				step := image.Pt(i%3-1, i/3-1)
				to, further := from.Add(step), away+math.Hypot(float64(step.X), float64(step.Y))
				if best, seen := known[to]; m.isOpen[to] && m.isOpen[image.Pt(to.X, from.Y)] && m.isOpen[image.Pt(from.X, to.Y)] && (!seen || further < best-1e-9) {
					known[to], changed = further, true
				}
			}
		}
	}
	return known
}

type walk struct{ Open, Bumped, Arrived, Steps uint32 }

func TestMapDirectionLeadsToTheGoalAndIntoNoWall(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	m, device := newMaze(random), openDevice(t)
	var starts []mgl32.Vec3
	for i := range 39 * 23 { // with a border that is off the map
		starts = append(starts, mgl32.Vec3{float32(i%39-1) + 0.98*random.Float32(), float32(i/39-1) + 0.98*random.Float32()})
	}
	pass := agentsPass(t, "walk", `layout(push_constant) uniform Constants { uint goal; float stride; };
		struct Walk { uint open, bumped, arrived, steps; };
		layout(set = 1, binding = 0) buffer Walks { Walk walks[]; };`, `vec3 at = actorPosition(id);
		Walk w = Walk(uint(mapOpen(at)), 0, 0, 0);
		for (; w.steps < 500 && mapDirection(goal, at) != vec3(0); w.steps++) {
			at += stride * mapDirection(goal, at);
			w.bumped += uint(!mapOpen(at));
		}
		w.arrived = uint(mapArrived(goal, at));
		walks[id] = w;`, "walks")
	options := Options{Agents: &Agents{Alive: len(starts), Map: &m.Map}, Buffers: []Buffer{BufferOf[walk]("walks", primitives.Actors)}, Passes: []Pass{pass}}
	r := startRig(t, device, options, roomFor(t, len(starts), 0, starts...))
	for goal, distances := range map[float64]map[image.Point]float64{0: m.distances(m.Goals[0]), 1: m.distances(m.Goals[1]), math.MaxUint32: m.distances(m.Goals...)} {
		for _, stride := range []float64{0.25, 0.99} {
			must(t, r.SetConstant("walk", "goal", goal))
			must(t, r.SetConstant("walk", "stride", stride))
			r.step()
			walks, err := ReadBuffer[walk](t.Context(), r.Pipeline, "walks")
			must(t, err)
			for i, w := range walks {
				cell := image.Pt(i%39-1, i/39-1)
				shortest, hasWay := distances[cell]
				walked := stride * float64(w.Steps)
				if (w.Open == 1) != m.isOpen[cell] || (w.Arrived == 1) != hasWay || w.Bumped > 0 || walked > 1.25*shortest+2 {
					t.Fatalf("goal %v, from %v by %v: got %+v, but the way is %t and %.1f long", goal, starts[i], stride, w, hasWay, shortest)
				}
			}
		}
	}
}
