package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/positions"
	"github.com/throng/throng/scenarios/internal/runner/transforms"
)

// finish reads the last state from the device, and writes the outputs that show it. One that fails costs
// none of the others. It is told what cut the run short, if anything did.
func (r *Runner) finish(ctx context.Context, cutShort error) error {
	var final compute.Snapshot
	// Flush first, or the last frames' wake_ms would take in the read.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	if err := r.pipeline.Read(ctx, &final); err != nil {
		return err
	}
	filmed := r.writeGIF(ctx) // first, as a whole run has drawn its last picture by now
	last, captured := r.takeCapture(ctx)
	concluded := r.conclude(ctx, &final, cutShort)
	err := causes.Join(
		filmed, captured, concluded,
		r.writeBuffers(ctx, &final),
		r.writeTransforms(ctx),
		r.writePNG(ctx),
		r.writePositions(&final),
	)
	// The capture comes last, as it says whether anything is left for a run that resumes.
	return causes.Join(err, r.writeLastCapture(last, errors.Join(cutShort, concluded), err))
}

func (r *Runner) writePositions(final *compute.Snapshot) error {
	if r.files.positions == nil {
		return nil
	}
	return r.files.positions.WriteWhole(func(w io.Writer) error { return positions.Write(w, final.All(), r.scene.Origin(), r.label) })
}

func (r *Runner) writeTransforms(ctx context.Context) error {
	if r.files.transforms == nil {
		return nil
	}
	c, err := r.pipeline.Capture(ctx, transforms.Buffers...)
	if err != nil {
		return err
	}
	return r.files.transforms.WriteWhole(func(w io.Writer) error { return transforms.Write(w, c, r.label, r.plan.Node) })
}

func (r *Runner) label(id primitives.ID) string {
	if r.plan.Label == nil {
		return strconv.Itoa(int(id.Slot()))
	}
	return r.plan.Label(id)
}

// conclude lets the scenario finish after an interrupt too, as it may have files to write. Only a whole
// run has a checksum and an outcome.
func (r *Runner) conclude(ctx context.Context, final *compute.Snapshot, cutShort error) (err error) {
	if cutShort == nil {
		err = r.watcher.Finish(final)
	} else if !isInterrupt(cutShort) {
		return nil
	}
	var own define.Result
	if err == nil && r.plan.Finish != nil {
		own, err = r.plan.Finish(ctx, final)
	}
	if err != nil || cutShort != nil {
		return err
	}
	if own.Checksum == "" {
		own.Checksum = positions.Checksum(final.All())
	}
	return r.takeResult(own)
}

func (r *Runner) takeResult(own define.Result) error {
	if len(own.Outcome) > 0 && !json.Valid(own.Outcome) {
		return fmt.Errorf("the outcome of %s is not JSON: %.80q", r.Name, []byte(own.Outcome))
	}
	result := &r.result
	result.Verdict, result.Outcome, result.Warnings = own.Verdict, own.Outcome, slices.Concat(result.Warnings, own.Warnings)
	result.Checksum, result.Table = own.Checksum, own.Table
	return r.takeCounters(own.Counters)
}

func isInterrupt(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
