package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
)

// advance plays the next frame, unless an interrupt or the scenario ends the run before it.
func (r *Runner) advance(ctx context.Context) error {
	if r.interrupted() != nil {
		return r.stopEarly(ctx)
	}
	frame := r.played
	if r.plan.Pause != nil {
		goOn, err := r.plan.Pause(frame)
		if !goOn || err != nil {
			r.total = r.played
			return cmp.Or(err, r.interrupted())
		}
	}
	if err := r.playFrame(ctx, frame == r.total-1); err != nil {
		return err
	}
	if r.plan.Done != nil && r.plan.Done(frame) {
		r.total = min(r.total, r.played+r.framesToCatchUp())
	}
	return r.betweenFrames(ctx)
}

func (r *Runner) playFrame(ctx context.Context, isLast bool) error {
	if isLast {
		r.scene.CatchUp() // so that the run's results hold every actor's last position
	}
	r.amidFrame = true
	if err := r.update(r.played); err != nil {
		return err
	}
	if r.auditor != nil {
		r.auditor.NoteTeleports()
	}
	if err := r.submit(ctx, r.played); err != nil {
		return err
	}
	r.amidFrame = false
	r.played++
	return nil
}

// stopEarly plays one more frame if distance bands hold actors back. It returns any interrupt.
func (r *Runner) stopEarly(ctx context.Context) error {
	if r.played == r.first || r.framesToCatchUp() == 0 {
		return r.interrupted()
	}
	return errors.Join(r.interrupted(), r.playFrame(ctx, true))
}

func (r *Runner) framesToCatchUp() int {
	if bands, _ := r.scene.Bands(); slices.ContainsFunc(bands, func(b primitives.Band) bool { return b.Every > 1 }) {
		return 1
	}
	return 0
}

// update is the scenario's part of a frame.
func (r *Runner) update(frame int) (err error) {
	r.recorder.Enter(profiling.Sim)
	if r.plan.Simulate != nil {
		err = r.plan.Simulate(frame)
		// A long one may heed the context that Plan had, and it has not touched the scene.
		r.amidFrame = !isInterrupt(err)
	}
	r.recorder.Enter(profiling.Set)
	if r.plan.Apply != nil && err == nil {
		err = r.plan.Apply(r.scene)
	}
	var shift mgl32.Vec3
	r.recorder.Enter(profiling.Other)
	if r.plan.Rebase != nil && err == nil {
		shift = r.plan.Rebase()
		err = r.pipeline.Rebase(shift)
	}
	if err != nil {
		return fmt.Errorf("frame %d: %w", frame, err)
	}
	return r.watcher.Watch(frame, shift)
}

func (r *Runner) submit(ctx context.Context, frame int) error {
	dt := float32(1 / r.TickHz)
	if frame != r.RenderDocFrame {
		return r.pipeline.Step(ctx, dt)
	}
	// Earlier frames finish first, so that the capture holds this one alone.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	return r.renderDoc.Capture(func() error { return r.pipeline.Step(ctx, dt) })
}

func (r *Runner) betweenFrames(ctx context.Context) error {
	if r.Progress != nil {
		r.Progress(r.played-r.first, r.total-r.first)
	}
	if err := r.addToGIF(ctx); err != nil {
		return err
	}
	if r.auditor != nil {
		if err := r.auditor.Audit(ctx, r.played, r.total); err != nil {
			return err
		}
	}
	return r.captureIfDue(ctx)
}
