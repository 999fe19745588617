package bench

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/throng/throng/compute"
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
