package runner

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
)

func (r *run) play(ctx context.Context) error {
	total := r.Warmup + r.Frames
	if r.plan.Begin != nil {
		if err := r.plan.Begin(r.pipeline); err != nil {
			return err
		}
	}
	if err := r.afterFrames(ctx, 0, total); err != nil {
		return err
	}
	r.recorder.Begin()
	for frame := 0; frame < total; frame++ {
		if r.plan.Pause != nil {
			if goOn, err := r.plan.Pause(frame); !goOn || err != nil {
				return err
			}
		}
		if frame == total-1 {
			r.scene.CatchUp() // so that the run's results hold every actor's last position
		}
		if err := r.update(frame); err != nil {
			return err
		}
		if err := r.step(ctx, frame); err != nil {
			return err
		}
		if r.plan.Done != nil && r.plan.Done(frame) {
			total = min(total, frame+1+r.framesToCatchUp())
		}
		if err := r.afterFrames(ctx, frame+1, total); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) framesToCatchUp() int {
	if bands, _ := r.scene.Bands(); slices.ContainsFunc(bands, func(b primitives.Band) bool { return b.Every > 1 }) {
		return 1
	}
	return 0
}

// update is the scenario's part of a frame.
func (r *run) update(frame int) (err error) {
	if r.recorder.Enter(profiling.Sim); r.plan.Simulate != nil {
		err = r.plan.Simulate(frame)
	}
	if r.recorder.Enter(profiling.Set); r.plan.Apply != nil && err == nil {
		err = r.plan.Apply(r.scene)
	}
	var shift mgl32.Vec3
	if r.recorder.Enter(profiling.Other); r.plan.Rebase != nil && err == nil {
		shift = r.plan.Rebase()
		err = r.pipeline.Rebase(shift)
	}
	if err != nil {
		return fmt.Errorf("frame %d: %w", frame, err)
	}
	return r.watcher.Watch(frame, shift)
}

func (r *run) step(ctx context.Context, frame int) error {
	if frame != r.RenderDocFrame {
		return r.pipeline.Step(ctx, r.Dt())
	}
	// Earlier frames finish first, so that the capture holds this one alone.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	return r.renderDoc.Capture(func() error { return r.pipeline.Step(ctx, r.Dt()) })
}

func (r *run) afterFrames(ctx context.Context, done, total int) error {
	if r.Progress != nil {
		r.Progress(done, total)
	}
	if err := r.addToGIF(ctx, done, total); err != nil || r.auditor == nil {
		return err
	}
	return r.auditor.Audit(ctx, done, total)
}
