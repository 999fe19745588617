package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/summaries"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/verify"
	"github.com/throng/throng/vk"
)

// A Runner is a run between two frames.
type Runner struct {
	Job
	plan   *define.Plan
	files  files
	result Result

	// An interrupt stops a run only between frames, and never the device's work or an output.
	interrupted func() error
	unstoppable context.Context

	played, total int   // frames, counted from frame 0
	first         int   // the frame that it starts with
	amidFrame     bool  // the host has gone on to a frame that the device has not had
	err           error // what cut the run short
	closed        bool

	standIn summaries.Summary // as it was before the first frame

	playBatch func() error // nil unless the plan is a batch, which has none of what follows but perhaps a device

	device      *vk.Device
	scene       *primitives.Scene
	recorder    *profiling.Recorder
	pipeline    *compute.Pipeline
	checkpoints checkpoints
	pictures    pictures
	watcher     *verify.Watcher
	auditor     *verify.Auditor // nil unless there is more than positions to verify
	renderDoc   *gpu.RenderDoc
}

// Open leaves the outputs as they were if it fails. What fails once they are replaced is left for Step and Close to report.
func Open(ctx context.Context, job Job) (*Runner, error) {
	r := newRunner(ctx, job)
	r.files.Stdout = job.Stdout
	if err := r.setUp(ctx); err != nil {
		return nil, errors.Join(err, r.closeDevice(), r.closeScenario(), r.files.Close())
	}
	if r.playBatch != nil {
		r.total = 1
		r.err = r.beginOutputs()
		return r, nil
	}
	r.err = r.begin()
	return r, nil
}

func newRunner(ctx context.Context, job Job) *Runner {
	return &Runner{Job: job, plan: new(define.Plan), interrupted: ctx.Err, unstoppable: context.WithoutCancel(ctx)}
}

// Played counts the frames so far.
func (r *Runner) Played() int { return r.played }

// Done reports whether there is no frame left to play.
func (r *Runner) Done() bool { return r.played >= r.total || r.err != nil || r.closed }

func (r *Runner) lengthIsUnknown() bool {
	return r.Frames == define.AllFrames || r.plan.Done != nil || r.plan.Pause != nil
}

// Step plays so many frames, or those that are left.
func (r *Runner) Step(frames int) error {
	if frames < 0 {
		return fmt.Errorf("cannot step %d frames", frames)
	}
	if r.Done() || frames == 0 {
		return r.err
	}
	if r.playBatch != nil {
		r.err = r.playBatch()
		r.played = r.total
		return r.err
	}
	r.recorder.Begin()
	for ; frames > 0 && !r.Done(); frames-- {
		r.err = r.advance(r.unstoppable)
	}
	return r.err
}

// Close writes the outputs, however the run ended.
func (r *Runner) Close() (*Result, error) {
	if r.closed {
		return &r.result, r.err
	}
	end := r.closeFrames
	if r.playBatch != nil {
		end = r.closeBatch
	}
	err := end()
	if failed := errors.Join(r.writeResults(), r.files.Close()); failed != nil {
		r.result.Complete, err = false, causes.Join(err, failed)
	}
	r.closed, r.err = true, err
	return &r.result, err
}

// closeFrames writes the last state however the frames ended, if host and device are at the same one.
func (r *Runner) closeFrames() error {
	if !r.Done() {
		r.recorder.Begin()
		r.err = r.stopEarly(r.unstoppable)
	}
	err := r.err
	if !r.amidFrame {
		err = causes.Join(err, r.finish(r.unstoppable, err))
	}
	if err == nil && r.Verify {
		r.result.Verified = verify.Summary(r.plan.Checks, r.auditor, len(r.Passes) > 0)
	}
	err = causes.Join(err, r.closeDevice(), r.recorder.Close(), r.closeScenario())
	if bad := r.pipeline.BadTimestamps(); bad > 0 {
		r.result.Warnings = append(r.result.Warnings, fmt.Sprintf("the driver's timestamps were zero, stale or backward in %d frame(s), whose device times are empty", bad))
	}
	r.result.Complete, r.result.Metrics = err == nil, summaries.Metrics(r.recorder.Metrics())
	return err
}

// begin replaces the earlier outputs, and hands the scenario its pipeline.
func (r *Runner) begin() error {
	r.total = r.plannedEnd()
	r.amidFrame = true // until then there is no state to write
	if err := r.beginOutputs(); err != nil {
		return err
	}
	if r.plan.Begin != nil {
		if err := r.plan.Begin(r.pipeline); err != nil {
			return err
		}
	}
	if err := r.continueCSV(); err != nil {
		return err
	}
	r.amidFrame = false
	return r.betweenFrames(r.unstoppable)
}

func (r *Runner) beginOutputs() error {
	result := &r.result
	result.Device = hostAsDevice()
	if r.device != nil {
		info := r.device.Info()
		result.DeviceInfo = info
		result.Device = summaries.Device{Name: info.Name, Type: string(info.Type), Driver: info.Driver, UUID: info.UUID}
	}
	result.Config, result.Workload = r.Describe(r.workloadInput())
	result.Commit, result.Date, result.Command = commit(), time.Now().UTC().Truncate(time.Second), r.Command
	result.ChecksumVaries, result.Warnings = r.plan.ChecksumVaries, r.plan.Warnings
	if result.Title = r.Name + ": "; r.plan.Title != "" {
		result.Title += r.plan.Title + "; "
	}
	if batch := r.plan.Batch; batch != nil {
		result.Batch = batch.Of
		result.Title += "a batch of " + batch.Of
	} else {
		result.Title += r.describeResumption() + fmt.Sprintf("upload %v, %d in flight", r.Pipeline.Upload, r.Pipeline.InFlight)
	}
	r.standIn = result.Summary
	r.files.csv.KeepFirst(r.checkpoints.keptCSV)
	if err := r.files.begin(); err != nil {
		return err
	}
	return r.writeStandIn()
}

func (r *Runner) closeScenario() error {
	if r.plan.Close == nil {
		return nil
	}
	return r.plan.Close()
}

func (r *Runner) closeDevice() error {
	if r.pipeline != nil {
		if err := r.pipeline.Close(); errors.Is(err, vk.ErrTimeout) {
			return err
		} else if err != nil {
			return errors.Join(err, r.device.Close())
		}
	}
	if r.device == nil {
		return nil
	}
	return r.device.Close()
}
