package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/output"
	"github.com/throng/throng/scenarios/internal/verify"
	"github.com/throng/throng/vk"
)

// Options connect a run to its surroundings. All may be nil.
type Options struct {
	Stdout   io.Writer             // gets the output whose path is "-"
	Progress func(done, total int) // called before the first frame and after each, warm-up included
}

// A Result is a run's summary, with its settings in words.
type Result struct {
	profiling.Summary
	Title string
}

// Run plays a scenario on a device of its own, and writes the outputs that the configuration names.
//
// An error before the first frame leaves those files as they were, and the result nil. After that
// there is always a result: the finished rows are kept, and the summary says whether it is complete.
func Run(ctx context.Context, config Config, options Options) (*Result, error) {
	r := &run{Config: config, progress: options.Progress, outputs: output.Set{Stdout: options.Stdout, Inputs: append([]string{config.own.file}, config.inputs...)}}
	if r.outputs.Stdout == nil {
		r.outputs.Stdout = io.Discard
	}
	if err := r.setUp(ctx); err != nil {
		return nil, errors.Join(err, r.closeDevice(), r.outputs.Close())
	}
	err := r.begin()
	if err == nil {
		err = r.play(ctx)
	}
	if err == nil {
		err = r.readFinalState(ctx)
	}
	err = firstOrBoth(err, errors.Join(r.closeDevice(), r.recorder.Close()))
	r.result.Complete, r.result.Metrics = err == nil, r.recorder.Metrics()
	if failed := errors.Join(r.writeSummary(), r.outputs.Close()); failed != nil {
		r.result.Complete, err = false, errors.Join(err, failed)
	}
	return &r.result, err
}

// firstOrBoth keeps a failure that closing meets again from being told twice.
func firstOrBoth(first, second error) error {
	if first != nil && second != nil && first.Error() == second.Error() {
		return first
	}
	return errors.Join(first, second)
}

type run struct {
	Config
	progress func(done, total int)
	result   Result

	outputs                             output.Set
	summary, positionsFile, captureFile *output.File

	plan      plan
	device    *vk.Device
	scene     *primitives.Scene
	recorder  *profiling.Recorder
	pipeline  *compute.Pipeline
	watcher   *verify.Watcher
	auditor   *verify.Auditor // nil unless there is more than positions to verify
	renderDoc *vk.RenderDoc
}

// setUp goes from the cheapest check to the dearest.
func (r *run) setUp(ctx context.Context) (err error) {
	if err := r.check(); err != nil {
		return err
	}
	if err := r.openOutputs(); err != nil {
		return err
	}
	if r.plan, err = r.prepare(ctx); err != nil {
		return err
	}
	if _, ok := r.plan.Scenario.(Model); r.Verify && !ok {
		return fmt.Errorf("the scenario %s cannot be verified: it has no Expected method", r.name)
	}
	if err := r.openDevice(); err != nil {
		return err
	}
	r.scene = primitives.NewScene()
	culling, err := r.setStage(r.scene)
	if err != nil {
		return err
	}
	if err := r.plan.Start(r.scene, r.recorder); err != nil {
		return err
	}
	r.pipeline, err = compute.New(r.device, r.scene, compute.Options{
		Upload: r.Upload, InFlight: r.InFlight, Recorder: r.recorder, Culling: culling, Buffers: r.Buffers, Passes: r.Passes,
	})
	if err != nil {
		return err
	}
	r.setUpChecks(culling)
	return ctx.Err()
}

func (r *run) openDevice() (err error) {
	if total := r.Warmup + r.Frames; r.renderDocFrame >= total {
		return fmt.Errorf("--renderdoc %d: the run has only frames 0 to %d", r.renderDocFrame, total-1)
	}
	if r.device, err = vk.Open(vk.Options{Device: r.Device, RequireGPU: r.RequireGPU, Validate: r.Validate}); err != nil {
		return err
	}
	if r.renderDocFrame != never {
		if r.renderDoc, err = r.device.RenderDoc(); err != nil {
			return fmt.Errorf("--renderdoc: %w", err)
		}
	}
	return r.checkSize(r.device.Info())
}

func (r *run) setUpChecks(culling *compute.Culling) {
	var model verify.Model
	if scenario, ok := r.plan.Scenario.(Model); ok && r.Verify {
		model = scenario.Expected
	}
	r.watcher = verify.NewWatcher(r.pipeline, r.scene, model, r.Readback, r.InFlight)
	if r.Verify && (r.custom != nil || r.Primitives > 0 || r.own.rotated.amount+r.own.customData.amount > 0) {
		r.auditor = &verify.Auditor{Pipeline: r.pipeline, Scene: r.scene, Culling: culling}
		if own, ok := r.builtin().(audited); ok {
			r.auditor.More = own.Audit
		}
	}
}

// builtin is nil for a program's own scenario, whose methods must not be taken for ours by name.
func (r *run) builtin() Scenario {
	if r.custom != nil {
		return nil
	}
	return r.plan.Scenario
}

func (r *run) openOutputs() error {
	rows, err := r.outputs.Open("csv", r.CSV)
	if err != nil {
		return err
	}
	options := profiling.Options{Warmup: r.Warmup}
	if rows != nil {
		options.CSV = rows
	}
	r.recorder = profiling.NewRecorder(options)
	if r.summary, err = r.outputs.Open("json", r.JSON); err != nil {
		return err
	}
	if r.positionsFile, err = r.outputs.Open("positions", r.Positions); err != nil {
		return err
	}
	r.captureFile, err = r.outputs.Open("capture", r.Capture)
	return err
}

// checkSize refuses a scene that cannot fit before any time or memory goes into building it.
func (r *run) checkSize(device vk.Info) error {
	actors, parts, clusters := compute.Capacity(device)
	const message = "%d %s are %w: %s binds at most %d bytes (maxStorageBufferRange), which hold %d; lower --%s"
	switch {
	case r.Actors > actors:
		return fmt.Errorf(message, r.Actors, "actors", vk.ErrUnsupported, device.Name, device.MaxBindingBytes, actors, "actors")
	case r.Actors*r.Primitives > parts:
		return fmt.Errorf(message, r.Actors*r.Primitives, "primitives", vk.ErrUnsupported, device.Name, device.MaxBindingBytes, parts, "primitives")
	case r.Actors*r.Primitives*r.own.stage.clusters > clusters:
		return fmt.Errorf(message, r.Actors*r.Primitives*r.own.stage.clusters, "clusters", vk.ErrUnsupported, device.Name, device.MaxBindingBytes, clusters, "clusters")
	}
	return nil
}

// begin replaces the earlier outputs. A summary that says the run is incomplete stands in until
// the end, so that a killed run is never taken for a whole one.
func (r *run) begin() error {
	info := r.device.Info()
	r.result.Summary = profiling.Summary{
		Device:   profiling.Device{Name: info.Name, Type: string(info.Type), Driver: info.Driver, UUID: info.UUID},
		Config:   r.describe(func(s setting) bool { return s.effect != namesAnOutput }),
		Workload: r.workload(r.plan.input),
	}
	r.result.Title = fmt.Sprintf("%s: %supload %v, %d in flight", r.name, r.plan.lead(), r.Upload, r.InFlight)
	if err := r.outputs.Begin(); err != nil || !r.summary.Rewritable() {
		return err
	}
	return r.writeSummary()
}

func (p plan) lead() string {
	if p.about == "" {
		return ""
	}
	return p.about + "; "
}

func (r *run) closeDevice() error {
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

func (r *run) writeSummary() error {
	if r.summary == nil {
		return nil
	}
	if err := r.summary.Empty(); err != nil {
		return err
	}
	return r.result.WriteJSON(r.summary)
}
