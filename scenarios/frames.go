package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/positions"
)

func (r *run) play(ctx context.Context) error {
	total := r.Warmup + r.Frames
	if r.battle != nil {
		r.battle.Begin(r.pipeline)
	}
	if err := r.after(ctx, 0, total); err != nil {
		return err
	}
	r.recorder.Begin()
	for frame := 0; frame < total; frame++ {
		if frame == total-1 {
			r.scene.CatchUp() // so that the run's results hold every actor's last position
		}
		if err := r.change(frame); err != nil {
			return err
		}
		if err := r.step(ctx, frame); err != nil {
			return err
		}
		if r.own.stopOnVictory && r.battle.Decided(frame) {
			total = frame + 1
		}
		if err := r.after(ctx, frame+1, total); err != nil {
			return err
		}
	}
	return nil
}

// change is the scenario's part of a frame.
func (r *run) change(frame int) error {
	r.recorder.Enter(profiling.Sim)
	err := r.plan.Simulate(frame)
	if err == nil {
		r.recorder.Enter(profiling.Set)
		err = r.plan.Apply(r.scene)
	}
	r.recorder.Enter(profiling.Other)
	var shift mgl32.Vec3
	if own, ok := r.builtin().(rebaser); ok && err == nil {
		shift = own.Shift()
		err = r.pipeline.Rebase(shift)
	}
	if err != nil {
		return fmt.Errorf("frame %d: %w", frame, err)
	}
	return r.watcher.Watch(frame, shift)
}

func (r *run) step(ctx context.Context, frame int) error {
	if frame != r.renderDocFrame {
		return r.pipeline.Step(ctx, r.dt())
	}
	// Earlier frames finish first, so that the capture holds this one alone.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	return r.renderDoc.Capture(func() error { return r.pipeline.Step(ctx, r.dt()) })
}

func (r *run) after(ctx context.Context, done, total int) error {
	if r.progress != nil {
		r.progress(done, total)
	}
	if err := r.shoot(ctx, done, total); err != nil || r.auditor == nil {
		return err
	}
	return r.auditor.Audit(ctx, done, total)
}

func (r *run) conclude(ctx context.Context, final *compute.Snapshot) error {
	if r.battle == nil {
		r.result.Checksum = positions.Checksum(final.All())
		return nil
	}
	checksum, outcome, err := r.battle.Finish(ctx)
	if err == nil {
		r.result.Checksum, r.result.Verdict = checksum, outcome.String()
		r.result.Outcome, err = json.Marshal(outcome)
	}
	return err
}

func (r *run) readFinalState(ctx context.Context) error {
	var final compute.Snapshot
	// Flush first, or the last frames' wake_ms would take in the read.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	if err := r.pipeline.Read(ctx, &final); err != nil {
		return err
	}
	if r.captureFile != nil {
		c, err := r.pipeline.Capture(ctx)
		if err == nil {
			err = r.captureFile.WriteWhole(ctx, c.Write)
		}
		if err != nil {
			return err
		}
	}
	if err := r.watcher.Finish(&final); err != nil {
		return err
	}
	if err := errors.Join(r.conclude(ctx, &final), r.writePictures(ctx)); err != nil || r.positionsFile == nil {
		return err
	}
	label := func(id primitives.ID) string { return strconv.Itoa(int(id.Slot())) }
	if own, ok := r.builtin().(labeller); ok {
		label = own.Label
	}
	return r.positionsFile.WriteWhole(ctx, func(w io.Writer) error { return positions.Write(w, final.All(), r.scene.Origin(), label) })
}
