package compute

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/throng/throng/compute/internal/chooser"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// Step runs a frame of dt seconds: it uploads what changed in the scene, then advances the actors
// that the device owns. It ends the recorder's frame and starts the next.
//
// A bad dt, a scene that has outgrown the device and a context that ends leave the pipeline
// usable, except amid [PerActorSync]. After any other error every later call fails too: close the
// pipeline, and make a new one from the same scene.
func (p *Pipeline) Step(ctx context.Context, dt float32) error {
	if err := errors.Join(p.failed, ctx.Err()); err != nil {
		return err
	}
	if math.IsNaN(float64(dt)) || math.IsInf(float64(dt), 0) {
		return fmt.Errorf("the time step %v is %w", dt, primitives.ErrNotFinite)
	}
	recorder := p.options.Recorder
	phase := recorder.Enter(profiling.Pack)
	submitted, err := p.step(ctx, dt)
	recorder.Enter(phase)
	if !submitted {
		return err
	}
	work := p.ring.Work
	p.ring.Work = profiling.Work{}
	return errors.Join(err, recorder.EndFrame(work))
}

func (p *Pipeline) step(ctx context.Context, dt float32) (submitted bool, err error) {
	changes := p.feed.Changes()
	var load chooser.Load
	if load.Changed, load.Total, err = p.mirror.Measure(changes); err != nil {
		return false, err
	}
	began := time.Now()
	strategy := p.choose(load)
	wait := p.ring.WaitForRoom
	if strategy == Direct && load.Changed > 0 {
		wait = p.ring.WaitForAll
	}
	if err := wait(ctx); err != nil {
		return false, p.failUnlessCancelled(ctx, err)
	}

	if err := p.mirror.Follow(changes); err != nil {
		return false, p.fail(err)
	}
	if strategy == Direct && !p.mirror.Shared() { // growth has just used up the shared memory
		strategy = p.choose(load)
	}
	if err := p.submit(ctx, strategy, changes.Moving > 0, dt); err != nil {
		return false, p.fail(err)
	}
	p.frames++
	work := &p.ring.Work
	work.Actors, work.Primitives, work.Moved, work.Upload = changes.Actors, changes.Primitives, changes.Moved, strategy.String()

	p.options.Recorder.Enter(profiling.Pack)
	p.feed.Clear()
	if p.options.InFlight == 1 {
		if err := p.ring.WaitForAll(ctx); err != nil {
			return true, p.failUnlessCancelled(ctx, err)
		}
	}
	if p.options.Upload == Auto && load.Changed > 0 {
		p.chooser.Observe(time.Since(began))
	}
	return true, nil
}

func (p *Pipeline) fail(err error) error {
	p.failed = fmt.Errorf("the pipeline stopped in frame %d: %w", p.frames, err)
	return err
}

// failUnlessCancelled is for waits, which can be taken up again.
func (p *Pipeline) failUnlessCancelled(ctx context.Context, err error) error {
	if errors.Is(err, ctx.Err()) {
		return err
	}
	return p.fail(err)
}

func (p *Pipeline) choose(load chooser.Load) Upload {
	if p.options.Upload != Auto {
		return p.options.Upload
	}
	options := len(candidates)
	if !p.mirror.Shared() {
		options-- // Direct
	}
	if load.Changed == 0 {
		return candidates[p.chooser.Best(options)]
	}
	return candidates[p.chooser.Choose(load, options)]
}

func (p *Pipeline) submit(ctx context.Context, strategy Upload, moving bool, dt float32) error {
	p.options.Recorder.Enter(profiling.Record)
	f, err := p.ring.Begin()
	if err != nil {
		return err
	}
	if err := strategy.send(ctx, p.mirror, f); err != nil {
		return err
	}
	f.EndPass(p.passes.upload)
	if moving {
		if err := p.advance(f, dt); err != nil {
			return err
		}
		f.EndPass(p.passes.motion)
	}
	if len(p.reader.wanted) > 0 {
		if err := p.reader.recordWanted(f, p.frames+1); err != nil {
			return err
		}
		f.EndPass(p.passes.readback)
	}
	p.mirror.HandBack(f)
	return p.ring.Submit(f)
}

// advance is device motion.
func (p *Pipeline) advance(f *frame.Frame, dt float32) error {
	positions, velocities := p.mirror.Columns[primitives.PositionColumn], p.mirror.Columns[primitives.VelocityColumn]
	kernel, err := p.mirror.Kernel(shaders.Motion, positions)
	if err != nil {
		return err
	}
	f.Declare(positions.Use(vk.KernelRead|vk.KernelWrite), velocities.Use(vk.KernelRead))
	step := shaders.Step{Count: uint32(positions.Slots()), Dt: dt}
	f.Dispatch(kernel, positions.Slots(), shaders.Words(&step), positions.Binding(), velocities.Binding())
	return nil
}
