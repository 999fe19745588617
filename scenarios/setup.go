package scenarios

import (
	"context"
	"fmt"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/picture"
	"github.com/throng/throng/scenarios/internal/rts"
	"github.com/throng/throng/scenarios/internal/verify"
	"github.com/throng/throng/vk"
)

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
	if err := r.outputs.Protect(r.plan.files...); err != nil {
		return err
	}
	if r.battle, _ = r.builtin().(*rts.Scenario); r.battle != nil {
		r.battle.Logs = r.logs
	}
	if _, ok := r.custom.(Model); r.Verify && r.custom != nil && !ok {
		return fmt.Errorf("the scenario %s cannot be verified: it has no Expected method", r.name)
	}
	if err := r.openDevice(); err != nil {
		return err
	}
	if err := r.plan.finish(ctx); err != nil {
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
	options := compute.Options{Upload: r.Upload, InFlight: r.InFlight, NoHostCopy: !r.hostCopy, Recorder: r.recorder, Culling: culling}
	options.Buffers, options.Passes = r.allPasses()
	if r.pipeline, err = compute.New(r.device, r.scene, options); err != nil {
		return err
	}
	r.setUpChecks(culling)
	return ctx.Err()
}

// allPasses are the scenario's own, the user's, and those that draw pictures.
func (r *run) allPasses() (buffers []compute.Buffer, passes []compute.Pass) {
	if own, ok := r.builtin().(simulator); ok {
		buffers, passes = own.Passes()
	}
	buffers, passes = append(buffers, r.Buffers...), append(passes, r.Passes...)
	if r.PNG == "" && r.GIF == "" {
		return buffers, passes
	}
	r.pictures.camera = new(picture.Camera)
	if own, ok := r.builtin().(pictured); ok {
		r.pictures.camera.Subject = own.Subject()
	}
	moreBuffers, morePasses := r.pictures.camera.Passes()
	return append(buffers, moreBuffers...), append(passes, morePasses...)
}

func (r *run) openDevice() (err error) {
	if total := r.Warmup + r.Frames; r.renderDocFrame >= total {
		return fmt.Errorf("--renderdoc %d: the run has only frames 0 to %d", r.renderDocFrame, total-1)
	}
	if r.device, err = vk.Open(vk.Options{Device: r.Device, RequireGPU: r.RequireGPU, Validate: r.Validate, TrustShaders: len(r.Passes) == 0}); err != nil {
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
	if r.audits() {
		r.auditor = &verify.Auditor{Pipeline: r.pipeline, Scene: r.scene, Culling: culling, Turned: r.battle != nil && r.battle.OnDevice}
		if own, ok := r.builtin().(audited); ok {
			r.auditor.More = own.Audit
		}
	}
}

// audits reports whether there is more than positions to verify.
func (r *run) audits() bool {
	_, modelled := r.plan.Scenario.(Model)
	return r.Verify && (r.custom != nil || !modelled || r.Primitives > 0 || r.plan.partial || r.own.rotated.amount+r.own.customData.amount > 0)
}

// builtin is nil for a program's own scenario, whose methods must not be taken for ours by name.
func (r *run) builtin() Scenario {
	if r.custom != nil {
		return nil
	}
	return r.plan.Scenario
}

func (r *run) openOutputs() error {
	err := r.outputs.Protect(r.namedInputs()...)
	open := func(flag, path string) (file *output.File) {
		if err == nil {
			file, err = r.outputs.Open(flag, path)
		}
		return file
	}
	r.recorder = profiling.NewRecorder(profiling.Options{CSV: open("csv", r.CSV).Optional(), Trace: open("trace", r.Trace).Optional(), Warmup: r.Warmup})
	r.summary, r.positionsFile, r.captureFile = open("json", r.JSON), open("positions", r.Positions), open("capture", r.Capture)
	r.benchmark = open("benchfmt", r.Benchfmt)
	r.pictures.still, r.pictures.moving = open("png", r.PNG), open("gif", r.GIF)
	r.logs = rts.Logs{Events: open("events", r.own.events).Optional(), Units: open("units", r.own.units).Optional(), Every: r.own.every}
	return err
}
