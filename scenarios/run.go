package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/output"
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
	r := &run{Config: config, progress: options.Progress, outputs: output.Set{Stdout: options.Stdout, Inputs: []string{config.source, config.own.file}}}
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

	outputs                output.Set
	summary, positionsFile *output.File

	plan     plan
	device   *vk.Device
	scene    *primitives.Scene
	recorder *profiling.Recorder
	pipeline *compute.Pipeline
	watcher  *watcher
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
	var model Model
	if r.Verify {
		if model, _ = r.plan.Scenario.(Model); model == nil {
			return fmt.Errorf("the scenario %s cannot be verified: it has no Expected method", r.name)
		}
	}
	if r.device, err = vk.Open(vk.Options{Device: r.Device, RequireGPU: r.RequireGPU, Validate: r.Validate}); err != nil {
		return err
	}
	if err := r.checkSize(r.device.Info()); err != nil {
		return err
	}
	r.scene = primitives.NewScene()
	if err := r.plan.Start(r.scene, r.recorder); err != nil {
		return err
	}
	if r.pipeline, err = compute.New(r.device, r.scene, compute.Options{Upload: r.Upload, InFlight: r.InFlight, Recorder: r.recorder}); err != nil {
		return err
	}
	r.watcher = newWatcher(r.pipeline, model, &r.Config)
	return ctx.Err()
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
	r.positionsFile, err = r.outputs.Open("positions", r.Positions)
	return err
}

// checkSize refuses a scene that cannot fit before any time or memory goes into building it.
func (r *run) checkSize(device vk.Info) error {
	actors, parts := compute.Capacity(device)
	const message = "%d %s are %w: %s binds at most %d bytes (maxStorageBufferRange), which hold %d; lower --%s"
	switch {
	case r.Actors > actors:
		return fmt.Errorf(message, r.Actors, "actors", vk.ErrUnsupported, device.Name, device.MaxBindingBytes, actors, "actors")
	case r.Actors*r.Primitives > parts:
		return fmt.Errorf(message, r.Actors*r.Primitives, "primitives", vk.ErrUnsupported, device.Name, device.MaxBindingBytes, parts, "primitives")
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

func (r *run) play(ctx context.Context) error {
	total, dt := r.Warmup+r.Frames, r.dt()
	report := func(done int) {
		if r.progress != nil {
			r.progress(done, total)
		}
	}
	report(0)
	r.recorder.Begin()
	for frame := range total {
		if err := r.playFrame(ctx, frame, dt); err != nil {
			return err
		}
		report(frame + 1)
	}
	return nil
}

func (r *run) playFrame(ctx context.Context, frame int, dt float32) error {
	r.recorder.Enter(profiling.Sim)
	err := r.plan.Simulate(frame)
	if err == nil {
		r.recorder.Enter(profiling.Set)
		err = r.plan.Apply(r.scene)
	}
	r.recorder.Enter(profiling.Other)
	if err != nil {
		return fmt.Errorf("frame %d: %w", frame, err)
	}
	if err := r.watcher.watch(frame); err != nil {
		return err
	}
	return r.pipeline.Step(ctx, dt)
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
	if err := r.watcher.finish(&final); err != nil {
		return err
	}
	r.result.Checksum = output.Checksum(final.All())
	if r.positionsFile == nil {
		return nil
	}
	label := func(id primitives.ID) string { return strconv.Itoa(int(id.Slot())) }
	if own, ok := r.plan.Scenario.(labeller); ok && r.custom == nil {
		label = own.Label
	}
	return output.WritePositions(r.positionsFile, final.All(), r.scene.Origin(), label)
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
