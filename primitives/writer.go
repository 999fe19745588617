package primitives

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/triples"
)

// A Writer sets batches from one goroutine, while other writers of the scene set those of other actors from theirs. Keep it from frame to frame.
//
// It checks each element as it stores it. So unlike the scene's own batches, one that fails has stored the elements before the
// bad one, which its error names. Any other change, or a Step, that meets a writer at work is [ErrConcurrentWrite].
type Writer struct {
	scene     *Scene
	isPending bool

	moved, rotated, scaled, turned changeLog
	changed                        []ID          // scratch
	took                           time.Duration // in writing through to the device
}

// NewWriter returns a writer for one goroutine. Several may be asked for at once.
func (s *Scene) NewWriter() *Writer { return &Writer{scene: s} }

var errNoScene = errors.New("the writer has no scene: get one from Scene.NewWriter")

// enter leaves the door locked if it succeeds.
func (w *Writer) enter(field string, ids, values int) error {
	if w == nil || w.scene == nil {
		return errNoScene
	}
	if ids != values {
		return mismatch(field, ids, values)
	}
	guard := &w.scene.guard
	guard.door.Lock()
	err := guard.admit(w)
	if err != nil {
		guard.door.Unlock()
	}
	return err
}

// SetPositions is [Scene.SetPositions], in one pass.
func (w *Writer) SetPositions(ids []ID, positions []mgl32.Vec3) error {
	if err := w.enter("position", len(ids), len(positions)); err != nil {
		return err
	}
	s := w.scene
	defer s.guard.dismiss()
	column := s.openToWriters()
	s.guard.door.Unlock()
	if column == nil {
		return w.moveInTurn(ids, positions)
	}
	began := clock.Now()
	stored, err := s.storeChecked(column, ids, positions)
	w.moved.add(ids[:stored], &s.positions.dirty)
	w.took += clock.Since(began)
	return err
}

// storeChecked leaves to the exact check whatever the quick one doubts.
func (s *Scene) storeChecked(column []triples.Triple, ids []ID, positions []mgl32.Vec3) (stored int, err error) {
	values, admitted := triples.Of(positions), s.movable.Admitted()
	for {
		stored += triples.StoreSound(column, values[stored:], pairs(ids[stored:]), admitted)
		if stored == len(ids) {
			return stored, nil
		}
		if err := s.checkVector("position", ids[stored], positions[stored]); err != nil {
			return stored, inBatch(stored, len(ids), err)
		}
		column[ids[stored].slot] = values[stored]
		stored++
	}
}

// moveInTurn is for moves that go onto a list, which has only one end.
func (w *Writer) moveInTurn(ids []ID, positions []mgl32.Vec3) error {
	s := w.scene
	sound, err := s.soundVectors("position", ids, positions)
	if sound > 0 {
		s.guard.door.Lock()
		defer s.guard.door.Unlock()
		s.storeMoves(ids[:sound], positions[:sound], s.batch.admitChecked(s, ids[:sound]))
	}
	return inBatch(sound, len(ids), err)
}

// SetRotations is [Writer.SetPositions] for rotations.
func (w *Writer) SetRotations(ids []ID, rotations []mgl32.Quat) error {
	if err := w.enter("rotation", len(ids), len(rotations)); err != nil {
		return err
	}
	return write(w, rotationSetter{w.scene}, &w.rotated, ids, rotations)
}

// SetScales is [Writer.SetPositions] for scales.
func (w *Writer) SetScales(ids []ID, scales []mgl32.Vec3) error {
	if err := w.enter("scale", len(ids), len(scales)); err != nil {
		return err
	}
	return write(w, scaleSetter{w.scene}, &w.scaled, ids, scales)
}

// SetLocalRotations is [Writer.SetPositions] for primitives' own rotations. Writers may share an actor here, but no primitive.
func (w *Writer) SetLocalRotations(ids []PrimitiveID, rotations []mgl32.Quat) error {
	if err := w.enter("rotation", len(ids), len(rotations)); err != nil {
		return err
	}
	return write(w, localRotationSetter{w.scene}, &w.turned, asIDs(ids), rotations)
}

// write takes a writer that has entered. It goes by blocks that are still in the cache when they are stored.
func write[V any](w *Writer, to setter[V], changes *changeLog, ids []ID, values []V) error {
	const block = 1024
	defer w.scene.guard.dismiss()
	isInUse := to.prepare(values)
	w.scene.guard.door.Unlock()
	w.changed = resize(w.changed, block)
	for from := 0; from < len(ids); from += block {
		end := min(from+block, len(ids))
		sound, err := to.check(ids[from:end], values[from:end])
		if isInUse {
			changes.add(to.store(ids[from:from+sound], values[from:from+sound], w.changed), to.dirty())
		}
		if err != nil {
			return inBatch(from+sound, len(ids), err)
		}
	}
	return nil
}

// handOver comes when no writer is at work.
func (w *Writer) handOver() {
	s := w.scene
	w.moved.addTo(&s.positions.dirty)
	w.rotated.addTo(&s.rotations.dirty)
	w.scaled.addTo(&s.scales.dirty)
	w.turned.each(s.noteLocalChange)
	if sink := s.positions.sink; sink != nil {
		sink.NoteWriter(w.took)
	}
	w.isPending, w.took = false, 0
}
