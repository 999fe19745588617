package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/verify"
	"github.com/throng/throng/vk"
)

// setUp goes from the cheapest check to the dearest.
func (r *Runner) setUp(ctx context.Context) error {
	if err := r.openOutputs(); err != nil {
		return err
	}
	if err := r.makePlan(ctx); err != nil {
		return err
	}
	if r.plan.Batch != nil {
		return r.setUpBatch(ctx)
	}
	if err := r.openDevice(); err != nil {
		return err
	}
	return r.setUpFrames(ctx)
}

// setUpFrames needs the plan and the device.
func (r *Runner) setUpFrames(ctx context.Context) (err error) {
	if err := r.CheckSize(r.plan, (*gpu.Device)(r.device).Info()); err != nil {
		return err
	}
	// The plan may have changed the warm-up.
	r.recorder = profiling.NewRecorder(profiling.Options{CSV: r.markedCSV(), Trace: r.files.trace, Warmup: r.Warmup, FirstFrame: r.first})
	if err := r.build(ctx); err != nil {
		return err
	}
	if err := r.setUpCheckpoints(); err != nil {
		return err
	}
	if r.pipeline, err = compute.New(r.device, r.scene, r.Pipeline); err != nil {
		return err
	}
	if err := r.checkPictures(ctx); err != nil {
		return err
	}
	r.setUpChecks()
	r.Pipeline.Passes = nil
	for i := range r.Pipeline.Buffers {
		r.Pipeline.Buffers[i].Data = nil // which may be large
	}
	return ctx.Err()
}

// build makes the scene and the pipeline's options. It needs no device.
func (r *Runner) build(ctx context.Context) error {
	if err := r.buildInput(ctx); err != nil {
		return err
	}
	if r.scene = primitives.NewScene(); r.plan.Start != nil {
		if err := r.plan.Start(r.scene, r.recorder); err != nil {
			return err
		}
	}
	return r.configure()
}

func (r *Runner) buildInput(ctx context.Context) error {
	if r.plan.Build == nil {
		return nil
	}
	input, err := r.plan.Build(ctx)
	r.plan.Input = append(slices.Clip(r.plan.Input), input...)
	return err
}

// Passes sets a job up without a device or its outputs, and returns the passes that it would run.
func Passes(ctx context.Context, job Job) ([]compute.Pass, error) {
	job.Paths = Paths{}
	r := &Runner{Job: job, plan: new(define.Plan)}
	err := r.makePlan(ctx)
	if err == nil && r.plan.Batch != nil {
		err = fmt.Errorf("a batch of %s has no passes to list, as only a single run has a pipeline", r.plan.Batch.Of)
	}
	if err == nil {
		err = r.build(ctx)
	}
	return r.Pipeline.Passes, errors.Join(err, r.closeScenario(), r.files.Close())
}

func (r *Runner) makePlan(ctx context.Context) error {
	r.CheckMemory = r.checkHostMemory
	r.Pipeline.NoHostCopy = !r.HostCopy
	if err := r.readResumed(); err != nil {
		return err
	}
	plan, err := r.Planner.Plan(ctx, r.Run)
	if err != nil {
		return err
	} else if plan != nil {
		r.plan = plan
	}
	if err := r.checkResumable(); err != nil {
		return err
	}
	if r.Verify && r.plan.Batch == nil && r.plan.Expected == nil && r.plan.Audit == nil {
		return fmt.Errorf("the scenario %s cannot be verified: it has no Expected method, and no Audit", r.Name)
	}
	return r.files.Protect(r.plan.Files...)
}

func (r *Runner) openDevice() (err error) {
	if frame, end := r.RenderDocFrame, r.plannedEnd(); frame != Never && (frame < r.first || frame >= end) {
		return fmt.Errorf("--renderdoc %d: the run has only frames %d to %d", frame, r.first, end-1)
	}
	r.Device.TrustShaders = r.trustsShaders()
	if r.device, err = vk.Open(r.Device); err != nil {
		return err
	}
	if r.RenderDocFrame != Never {
		if r.renderDoc, err = (*gpu.Device)(r.device).RenderDoc(); err != nil {
			return fmt.Errorf("--renderdoc: %w", err)
		}
	}
	return nil
}

func (r *Runner) trustsShaders() bool { return r.plan.TrustShaders && len(r.Passes) == 0 }

// configure gathers the passes: the scenario's own, the user's, and those that draw pictures.
func (r *Runner) configure() error {
	o := &r.Pipeline
	if r.plan.Configure != nil {
		if err := r.plan.Configure(o); err != nil {
			return err
		}
	}
	o.Recorder, o.Buffers, o.Passes = r.recorder, slices.Concat(o.Buffers, r.Buffers), slices.Concat(o.Passes, r.Passes)
	o.InFlight = cmp.Or(o.InFlight, 2) // as the pipeline takes it
	if err := r.checkBufferFiles(); err != nil {
		return err
	}
	return r.setUpPictures()
}

func (r *Runner) setUpChecks() {
	var model verify.Model
	if r.Verify {
		model = r.plan.Expected
	}
	r.watcher = verify.NewWatcher(r.pipeline, r.scene, model, r.Readback, r.Pipeline.InFlight)
	if r.audits(r.plan) {
		simulates := slices.ContainsFunc(r.Pipeline.Passes, func(p compute.Pass) bool { return p.When == compute.Simulating })
		r.auditor = &verify.Auditor{Pipeline: r.pipeline, Scene: r.scene, Culling: r.Pipeline.Culling, Turned: simulates, Agents: r.Pipeline.Agents != nil, More: r.plan.Audit}
	}
}

func (j *Job) audits(plan *define.Plan) bool {
	return j.Verify && (!plan.PositionsOnly || plan.Expected == nil)
}
