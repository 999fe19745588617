package bench

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A coldGame moves all of its actors in every frame, on a device that has compiled nothing before.
type coldGame struct {
	b         *testing.B
	device    *vk.Device
	scene     *primitives.Scene
	pipeline  *compute.Pipeline
	actors    []primitives.ID
	parts     []primitives.PrimitiveID // those of an actor follow each other
	positions []mgl32.Vec3
	answers   compute.Answers
}

const coldActors, coldParts = 20_000, 3

func newColdGame(b *testing.B) *coldGame {
	const row = 200
	g := &coldGame{b: b, scene: primitives.NewScene()}
	for i := range coldActors {
		position := mgl32.Vec3{float32(i % row), 0, float32(i / row)}
		id, err := g.scene.Spawn(primitives.Actor{Position: position})
		must(b, err)
		g.actors, g.positions = append(g.actors, id), append(g.positions, position)
		for height := range coldParts {
			part, err := g.scene.AddPrimitive(id, primitives.Primitive{Position: mgl32.Vec3{0, float32(height)}, Bounds: primitives.Sphere{Radius: 0.5}})
			must(b, err)
			g.parts = append(g.parts, part)
		}
	}
	var err error
	g.device, err = vk.Open(vk.Options{})
	must(b, err)
	began := time.Now()
	g.pipeline, err = compute.New(g.device, g.scene, compute.Options{InFlight: 1, Culling: &compute.Culling{Meshes: make([]compute.Mesh, 1)}})
	must(b, err)
	b.Logf("compute.New took %v", time.Since(began).Round(time.Millisecond))
	return g
}

// play returns the milliseconds of some frames, each of which uses a feature on another actor.
func (g *coldGame) play(frames int, use func(g *coldGame, actor int) error) (times []float64) {
	for frame := range frames {
		began := time.Now()
		must(g.b, errors.Join(g.scene.SetPositions(g.actors, g.positions), use(g, frame), g.pipeline.Step(g.b.Context(), 1)))
		times = append(times, time.Since(began).Seconds()*1000)
	}
	return times
}

var firstUses = []struct {
	feature string
	use     func(g *coldGame, actor int) error
}{
	{"rotation", func(g *coldGame, actor int) error {
		return g.scene.SetRotation(g.actors[actor], mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0}))
	}},
	{"scale", func(g *coldGame, actor int) error { return g.scene.SetScale(g.actors[actor], mgl32.Vec3{2, 2, 2}) }},
	{"parent", func(g *coldGame, actor int) error {
		return g.scene.SetParent(g.parts[coldParts*actor+1], g.parts[coldParts*actor])
	}},
	{"ray", func(g *coldGame, _ int) error {
		return g.pipeline.QueryLater(compute.Queries{Rays: []compute.Ray{{Direction: mgl32.Vec3{1, 0, 1}}}}, &g.answers)
	}},
	{"hidden primitive", func(g *coldGame, actor int) error { return g.scene.SetHidden(g.parts[coldParts*actor], true) }},
}

// BenchmarkFirstUse holds the frame that first uses a feature against later ones that do the same, with every shader cache off.
func BenchmarkFirstUse(b *testing.B) {
	const warmup, frames = 30, 12
	b.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	b.Setenv("__GL_SHADER_DISK_CACHE", "0")
	b.Setenv("THRONG_PIPELINE_CACHE", "off")
	ratios := make([][]float64, len(firstUses))
	for b.Loop() {
		g := newColdGame(b)
		g.play(warmup, func(*coldGame, int) error { return nil })
		for i, first := range firstUses {
			times := g.play(frames, first.use)
			ratios[i] = append(ratios[i], times[0]/median(times[1:]))
			b.Logf("%s: %.0f ms at first, and then %.0f", first.feature, times[0], median(times[1:]))
		}
		must(b, errors.Join(g.pipeline.Close(), g.device.Close()))
	}
	for i, first := range firstUses {
		atMost(b, "the first "+first.feature+" to later ones", median(ratios[i]), 3)
	}
}

// BenchmarkReserve adds 200 actors of three primitives in each frame, to 20,000. Its figure is the slowest frame over the median.
// Each frame counts with its median over the runs: growth comes in the same frame of each, and the machine's own stalls do not.
func BenchmarkReserve(b *testing.B) {
	const actors, spawns, frames = 20_000, 200, 300
	play := func(reserves bool) (took []float64) {
		r := newRig(b, 0, 0)
		spawn := func(count int) {
			ids, err := r.scene.SpawnAll(nil, make([]primitives.Actor, count))
			must(b, err)
			for _, id := range slices.Repeat(ids, 3) {
				_, err := r.scene.AddPrimitive(id, primitives.Primitive{Position: mgl32.Vec3{1}, Bounds: primitives.Sphere{Radius: 1}})
				must(b, err)
			}
		}
		if reserves {
			must(b, r.scene.Reserve(actors+frames*spawns, 3*(actors+frames*spawns)))
		}
		spawn(actors)
		pipeline, err := compute.New(r.device, r.scene, compute.Options{InFlight: 1})
		must(b, err)
		for range frames {
			took = append(took, r.timed(func() error {
				spawn(spawns)
				return pipeline.Step(b.Context(), 1)
			}))
		}
		must(b, pipeline.Close())
		return took
	}
	var with, without [][]float64
	for b.Loop() {
		with, without = append(with, play(true)), append(without, play(false))
	}
	b.Logf("without Reserve: %.1f", slowestOverMedian(without))
	atMost(b, "the slowest frame over the median", slowestOverMedian(with), 3)
}

func slowestOverMedian(runs [][]float64) float64 {
	frames := make([]float64, len(runs[0]))
	for frame := range frames {
		var took []float64
		for _, run := range runs {
			took = append(took, run[frame])
		}
		frames[frame] = median(took)
	}
	return slices.Max(frames) / median(frames)
}
