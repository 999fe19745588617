// Package verify holds what the device computed against plain host models, which share no code
// with the paths that they check.
package verify

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
)

// mismatch says when. The count is of the frames that had run.
func mismatch(frames int, err error) error {
	switch {
	case err == nil:
		return nil
	case frames == 0:
		return fmt.Errorf("%w at the start: %w", define.ErrMismatch, err)
	default:
		return fmt.Errorf("%w in frame %d: %w", define.ErrMismatch, frames-1, err)
	}
}

// A Model lists every live actor with the position that it should have.
type Model func() ([]primitives.ID, []mgl32.Vec3)

// A Watcher reads positions back and, if it has a model, checks them. It adds no submit and no
// wait, so frames overlap as they do in any other run.
type Watcher struct {
	pipeline *compute.Pipeline
	scene    *primitives.Scene
	model    Model // may be nil
	every    int
	reads    []read // one more than can be in flight, going round
	asked    int
	latest   *read
	late     []uint8      // by slot: for how many frames a band has held it back
	journey  journey      // of the origin
	bySlot   []mgl32.Vec3 // the model's positions, if there are passengers
}

type read struct {
	snapshot  compute.Snapshot
	unchecked bool
	ids       []primitives.ID
	positions []mgl32.Vec3
	viewers   []mgl32.Vec3
	slowFrom  float32 // the distance at which a band may hold an actor back
	seats     []seat  // in the order of the IDs
	journey   journey
}

// NewWatcher comes after the scenario's Start. With a model it reads every frame, and without one,
// once in so many; 0 is never.
func NewWatcher(pipeline *compute.Pipeline, scene *primitives.Scene, model Model, every, inFlight int) *Watcher {
	w := &Watcher{pipeline: pipeline, scene: scene, model: model, every: every, reads: make([]read, inFlight+1)}
	w.journey = journeyFrom(scene.Origin())
	if model != nil {
		w.every = 1
	}
	w.expect(&w.reads[0], mgl32.Vec3{})
	return w
}

func (w *Watcher) expect(r *read, shift mgl32.Vec3) {
	if w.latest = r; w.model == nil {
		return
	}
	ids, positions := w.model()
	r.ids, r.positions, r.viewers = append(r.ids[:0], ids...), append(r.positions[:0], positions...), r.viewers[:0]
	w.journey.goTo(w.scene.Origin().Add(wide(shift)))
	w.noteSeats(r)
	bands, viewers := w.scene.Bands()
	if slow := slices.IndexFunc(bands, func(b primitives.Band) bool { return b.Every > 1 }); slow >= 0 {
		r.slowFrom = 0.999 * bands[slow].Distance // rounding may differ at the very edge
		for _, viewer := range viewers {
			r.viewers = append(r.viewers, viewer.Sub(shift))
		}
	}
}

// Watch comes between a frame's Apply and its Step, which will move the origin by shift.
func (w *Watcher) Watch(frame int, shift mgl32.Vec3) error {
	if w.every == 0 || frame%w.every != 0 {
		return nil
	}
	r := &w.reads[w.asked%len(w.reads)]
	if err := w.checkPending(r); err != nil {
		return err
	}
	w.expect(r, shift)
	w.asked++
	r.unchecked = true
	return w.pipeline.ReadLater(&r.snapshot)
}

// Finish checks the frames that remain, oldest first, and then the blocking read that ends the
// run. By then the bands must have caught up.
func (w *Watcher) Finish(final *compute.Snapshot) error {
	w.latest.viewers = nil
	if err := w.CheckFlushed(); err != nil {
		return err
	}
	return w.check(final, w.latest)
}

// CheckFlushed checks every frame so far, once the pipeline has been flushed.
func (w *Watcher) CheckFlushed() error {
	for i := range w.reads {
		if err := w.checkPending(&w.reads[(w.asked+i)%len(w.reads)]); err != nil {
			return err
		}
	}
	return nil
}

func (w *Watcher) checkPending(r *read) error {
	if !r.unchecked {
		return nil
	}
	r.unchecked = false
	return w.check(&r.snapshot, r)
}

func (w *Watcher) check(got *compute.Snapshot, want *read) error {
	if w.model == nil {
		return nil
	}
	return mismatch(got.Frames(), w.compare(got, want))
}

func (w *Watcher) compare(got *compute.Snapshot, want *read) error {
	if len(want.ids) != len(want.positions) {
		return fmt.Errorf("the model has %d IDs but %d positions", len(want.ids), len(want.positions))
	}
	seats := want.seats
	for i, id := range want.ids {
		position, alive := got.Position(id)
		if !alive {
			return fmt.Errorf("%v is not on the device", id)
		}
		if len(seats) > 0 && seats[0].passenger == id {
			if err := w.comparePassenger(got, &seats[0], want); err != nil {
				return err
			}
			seats = seats[1:]
		} else if !w.isInTime(id, position == want.positions[i], want.positions[i], want) {
			return fmt.Errorf("%v is at %v on the device, but at %v in the model", id, position, want.positions[i])
		}
	}
	alive := 0
	for range got.All() {
		alive++
	}
	if alive != len(want.ids) {
		return fmt.Errorf("the device has %d live actors, but the model has %d", alive, len(want.ids))
	}
	return nil
}

// isInTime lets an actor that is far from every viewer differ for up to seven frames in a row.
func (w *Watcher) isInTime(id primitives.ID, arrived bool, target mgl32.Vec3, r *read) bool {
	const maxFramesLate = 7
	if len(r.viewers) == 0 {
		return arrived
	}
	for len(w.late) <= int(id.Slot()) {
		w.late = append(w.late, 0)
	}
	late := &w.late[id.Slot()]
	if *late++; arrived {
		*late = 0
		return true
	}
	return *late <= maxFramesLate && !slices.ContainsFunc(r.viewers, func(v mgl32.Vec3) bool { return v.Sub(target).Len() < r.slowFrom })
}
