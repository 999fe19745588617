package bench

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

// A jobThread stands for an engine's worker, which is awake when its job comes.
type jobThread struct {
	job  atomic.Pointer[func() error]
	err  error
	stop atomic.Bool
}

func (j *jobThread) serve() {
	for !j.stop.Load() {
		if job := j.job.Load(); job != nil {
			j.err = (*job)()
			j.job.Store(nil)
		}
	}
}

func (j *jobThread) beside(own, other func() error) error {
	j.job.Store(&other)
	err := own()
	for j.job.Load() != nil {
		runtime.Gosched()
	}
	return errors.Join(err, j.err)
}

// BenchmarkWriters sets 100,000 positions of 1M in turn by SetPositions and by two writers on two cores. Each time includes
// taking the writers' changes into the scene, as the next Step would.
func BenchmarkWriters(b *testing.B) {
	const moved, turns, framesInATurn = 100_000, 6, 10
	r := newRig(b, 1_000_000, moved)
	pipeline, err := compute.New(r.device, r.scene, compute.Options{InFlight: 1, Upload: r.fixedUpload()})
	must(b, err)
	first, second := r.scene.NewWriter(), r.scene.NewWriter()
	var batch, writers []float64
	for b.Loop() {
		for range turns {
			for range framesInATurn {
				batch = append(batch, r.timed(func() error { return r.scene.SetPositions(r.ids[:moved], r.positions) }))
				must(b, pipeline.Step(b.Context(), 1))
			}
			for range framesInATurn {
				time.Sleep(2 * time.Millisecond) // until the scene's own worker has ended
				worker := new(jobThread)
				go worker.serve()
				writers = append(writers, r.timed(func() error {
					return errors.Join(worker.beside(
						func() error { return first.SetPositions(r.ids[:moved/2], r.positions[:moved/2]) },
						func() error { return second.SetPositions(r.ids[moved/2:moved], r.positions[moved/2:]) },
					), r.scene.SetPositions(nil, nil))
				}))
				worker.stop.Store(true)
				must(b, pipeline.Step(b.Context(), 1))
			}
		}
	}
	must(b, pipeline.Close())
	b.Logf("%.0f µs by SetPositions, and %.0f µs by two writers", median(batch), median(writers))
	atMost(b, "times as long", median(writers)/median(batch), 1)
}

// BenchmarkReserve adds 200 actors of three primitives in each frame, to 20,000. Its figure is the slowest frame over the median, after a run's usual warm-up.
func BenchmarkReserve(b *testing.B) {
	const actors, spawns, frames, warmup = 20_000, 200, 300, 30
	worst := func(reserves bool) float64 {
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
		var took []float64
		for range frames {
			took = append(took, r.timed(func() error {
				spawn(spawns)
				return pipeline.Step(b.Context(), 1)
			}))
		}
		must(b, pipeline.Close())
		return slices.Max(took[warmup:]) / median(took)
	}
	var with, without []float64
	for b.Loop() {
		with, without = append(with, worst(true)), append(without, worst(false))
	}
	b.Logf("without Reserve: %.1f", median(without))
	atMost(b, "the slowest frame over the median", median(with), 3)
}
