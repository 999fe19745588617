package scenarios

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

// ErrMismatch says that under [Config.Verify] the device differed from the model.
var ErrMismatch = errors.New("verification failed")

// A watcher reads frames back and, if it has a model, checks them. It adds no submit and no wait,
// so frames overlap as they do in any other run.
type watcher struct {
	pipeline *compute.Pipeline
	model    Model // may be nil
	every    int
	reads    []read // one more than can be in flight, going round
	asked    int
	latest   *read
}

type read struct {
	snapshot  compute.Snapshot
	unchecked bool
	ids       []primitives.ID
	positions []mgl32.Vec3
}

// newWatcher comes after the scenario's Start.
func newWatcher(pipeline *compute.Pipeline, model Model, c *Config) *watcher {
	w := &watcher{pipeline: pipeline, model: model, every: c.Readback, reads: make([]read, c.InFlight+1)}
	if model != nil {
		w.every = 1
	}
	w.expect(&w.reads[0])
	return w
}

func (w *watcher) expect(r *read) {
	if w.latest = r; w.model != nil {
		ids, positions := w.model.Expected()
		r.ids, r.positions = append(r.ids[:0], ids...), append(r.positions[:0], positions...)
	}
}

// watch comes between a frame's Apply and its Step.
func (w *watcher) watch(frame int) error {
	if w.every == 0 || frame%w.every != 0 {
		return nil
	}
	r := &w.reads[w.asked%len(w.reads)]
	if err := w.settle(r); err != nil {
		return err
	}
	w.expect(r)
	w.asked++
	r.unchecked = true
	return w.pipeline.ReadLater(&r.snapshot)
}

// finish checks the frames that remain, oldest first, and then the blocking read that ends the run.
func (w *watcher) finish(final *compute.Snapshot) error {
	for i := range w.reads {
		if err := w.settle(&w.reads[(w.asked+i)%len(w.reads)]); err != nil {
			return err
		}
	}
	return w.check(final, w.latest)
}

func (w *watcher) settle(r *read) error {
	if !r.unchecked {
		return nil
	}
	r.unchecked = false
	return w.check(&r.snapshot, r)
}

func (w *watcher) check(got *compute.Snapshot, want *read) error {
	if w.model == nil {
		return nil
	}
	err := want.compare(got)
	switch {
	case err == nil:
		return nil
	case got.Frames() == 0:
		return fmt.Errorf("%w at the start: %w", ErrMismatch, err)
	default:
		return fmt.Errorf("%w in frame %d: %w", ErrMismatch, got.Frames()-1, err)
	}
}

func (r *read) compare(got *compute.Snapshot) error {
	if len(r.ids) != len(r.positions) {
		return fmt.Errorf("the model has %d IDs but %d positions", len(r.ids), len(r.positions))
	}
	for i, id := range r.ids {
		position, alive := got.Position(id)
		if !alive {
			return fmt.Errorf("%v is not on the device", id)
		}
		if position != r.positions[i] {
			return fmt.Errorf("%v is at %v on the device, but at %v in the model", id, position, r.positions[i])
		}
	}
	alive := 0
	for range got.All() {
		alive++
	}
	if alive != len(r.ids) {
		return fmt.Errorf("the device has %d live actors, but the model has %d", alive, len(r.ids))
	}
	return nil
}
