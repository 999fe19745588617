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
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/positions"
	"github.com/throng/throng/scenarios/internal/runner/transforms"
)

// finish reads the last state from the device, checks it, and writes the outputs that show it.
func (r *run) finish(ctx context.Context) error {
	var final compute.Snapshot
	// Flush first, or the last frames' wake_ms would take in the read.
	if err := r.pipeline.Flush(ctx); err != nil {
		return err
	}
	if err := r.pipeline.Read(ctx, &final); err != nil {
		return err
	}
	if r.files.capture != nil {
		c, err := r.pipeline.Capture(ctx)
		if err == nil {
			err = r.files.capture.WriteWhole(ctx, c.Write)
		}
		if err != nil {
			return err
		}
	}
	if err := r.watcher.Finish(&final); err != nil {
		return err
	}
	if err := errors.Join(r.conclude(ctx, &final), r.writeBuffers(ctx, &final), r.writeTransforms(ctx), r.writePictures(ctx)); err != nil || r.files.positions == nil {
		return err
	}
	return r.files.positions.WriteWhole(ctx, func(w io.Writer) error { return positions.Write(w, final.All(), r.scene.Origin(), r.label) })
}

func (r *run) writeTransforms(ctx context.Context) error {
	if r.files.transforms == nil {
		return nil
	}
	c, err := r.pipeline.Capture(ctx, transforms.Buffers...)
	if err != nil {
		return err
	}
	return r.files.transforms.WriteWhole(ctx, func(w io.Writer) error { return transforms.Write(w, c, r.label, r.plan.Node) })
}

func (r *run) label(id primitives.ID) string {
	if r.plan.Label == nil {
		return strconv.Itoa(int(id.Slot()))
	}
	return r.plan.Label(id)
}

func (r *run) conclude(ctx context.Context, final *compute.Snapshot) (err error) {
	var own define.Result
	if r.plan.Finish != nil {
		if own, err = r.plan.Finish(ctx, final); err != nil {
			return err
		}
	}
	if len(own.Outcome) > 0 && !json.Valid(own.Outcome) {
		return fmt.Errorf("the outcome of %s is not JSON: %.80q", r.Name, []byte(own.Outcome))
	}
	result := &r.result
	result.Verdict, result.Outcome, result.Warnings = own.Verdict, own.Outcome, slices.Concat(result.Warnings, own.Warnings)
	if result.Checksum = own.Checksum; own.Checksum == "" {
		result.Checksum = positions.Checksum(final.All())
	}
	return nil
}
