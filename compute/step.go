package compute

import (
	"context"
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/chooser"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
)

// Step runs a frame of dt seconds. It uploads what changed in the scene, advances the actors that
// the device owns, derives the primitives' data, culls, and runs the users' passes. It ends the
// recorder's frame and starts the next.
//
// A bad dt, a scene that the device or the culling cannot take, and a context that ends leave the
// pipeline usable, except amid [PerActorSync]. After any other error, also one from a [Buffer]'s
// Receive or from the recorder, every later call fails too: close the pipeline, and make a new one
// from the same scene.
func (p *Pipeline) Step(ctx context.Context, dt float32) error {
	if err := p.canUseQueue(ctx); err != nil {
		return err
	}
	return p.frame(ctx, nil, dt)
}

// Rebase has the next frame move the scene's origin by shift, with one pass and no upload. The
// actors stay where they are in the world, and nothing appears to move.
//
// Until that frame, positions, targets, viewers and the view are all still relative to the old
// origin. Its culling, passes and results are relative to the new one, as is everything after it.
// A shift that would overflow a position is refused, here or by that frame.
func (p *Pipeline) Rebase(shift mgl32.Vec3) error {
	if err := p.usable(); err != nil {
		return err
	}
	if p.agents.Enabled() && shift != (mgl32.Vec3{}) {
		return errors.New("a pipeline with Agents cannot move its origin")
	}
	total := p.rebase.Shift.Add(shift)
	if !finite(total[:]...) {
		return fmt.Errorf("the shift %v is %w", shift, primitives.ErrNotFinite)
	}
	if err := p.feed.CheckRebase(total); err != nil {
		return err
	}
	p.rebase.Shift = total
	return nil
}

// frame is Step, or with a command buffer, Record.
func (p *Pipeline) frame(ctx context.Context, commandBuffer unsafe.Pointer, dt float32) error {
	if err := p.usable(); err != nil {
		return err
	}
	if !finite(dt) {
		return fmt.Errorf("the time step %v is %w", dt, primitives.ErrNotFinite)
	}
	if err := p.holdScene(); err != nil {
		return err
	}
	defer p.releaseScene()
	recorder := p.options.Recorder
	phase := recorder.Enter(columns.PackPhase)
	sent, err := p.step(ctx, commandBuffer, dt)
	recorder.Enter(phase)
	if !sent {
		return err
	}
	p.ring.Work.Add(columns.CompileTime, int(p.context.Kernels.TakeCompileTime()))
	return errors.Join(err, p.fail(p.ring.EndRow()))
}

// holdScene keeps other goroutines' setters out of a frame.
func (p *Pipeline) holdScene() error {
	err := p.feed.BeginFrame()
	p.holdsScene = err == nil
	return err
}

func (p *Pipeline) releaseScene() {
	if p.holdsScene {
		p.holdsScene = false
		p.feed.EndFrame()
	}
}

func (p *Pipeline) step(ctx context.Context, commandBuffer unsafe.Pointer, dt float32) (sent bool, err error) {
	changes, hosted := p.feed.Changes(), commandBuffer != nil
	load, err := p.measure(changes)
	if err != nil {
		return false, err
	}
	began := clock.Now()
	if p.stream != nil {
		began = began.Add(-p.stream.Took) // the setters' part of the upload
	}
	strategy := p.picker.pick(changes, load, !hosted && p.mirror.Shared())
	if changes, err = p.waitToRecord(ctx, strategy, changes, load); err != nil {
		return false, err
	}
	if err := p.mirror.Update(changes); err != nil {
		return false, p.fail(err)
	}
	if strategy.inPlace && !p.mirror.Shared() { // growth has just used up the shared memory
		strategy = p.picker.pick(changes, load, false)
	}
	if err := p.record(ctx, commandBuffer, strategy, changes, dt); err != nil {
		return false, p.fail(err)
	}
	p.frames++
	work := &p.ring.Work
	work.Upload = strategy.name
	p.agents.CountLiving(work, changes)
	work.Add(columns.Moved, changes.Moved)

	p.options.Recorder.Enter(columns.PackPhase)
	p.feed.Clear()
	if p.options.InFlight == 1 && !hosted {
		if err := p.ring.WaitForAll(ctx); err != nil {
			return true, p.failUnlessHarmless(ctx, err)
		}
	}
	p.picker.observe(load, clock.Since(began), work.Of(columns.UploadBytes))
	return true, nil
}

// waitToRecord waits for the oldest frame's fence, or for all. It may deliver outboxes, whose callbacks may change the scene, so
// it returns the changes as they are afterwards.
func (p *Pipeline) waitToRecord(ctx context.Context, strategy *strategy, changes *feed.Changes, load chooser.Load) (_ *feed.Changes, err error) {
	for {
		wait, waits := p.ring.WaitForRoom, p.ring.Work.Of(columns.Waits)
		// PerActorSync's own waits would deliver outboxes in the middle of the frame.
		if load.Changed > 0 && (strategy.inPlace || strategy.submits && p.outboxes.Any()) {
			wait = p.ring.WaitForAll
		}
		if err := wait(ctx); err != nil {
			return nil, p.failUnlessHarmless(ctx, err)
		}
		if p.ring.Work.Of(columns.Waits) == waits || !p.outboxes.Any() {
			return changes, nil
		}
		changes = p.feed.Changes()
		if load, err = p.measure(changes); err != nil {
			return nil, err
		}
	}
}

// measure also refuses a scene that cannot be taken, while nothing has happened yet.
func (p *Pipeline) measure(changes *feed.Changes) (load chooser.Load, err error) {
	if load.Changed, load.Total, err = p.mirror.Measure(changes); err != nil {
		return load, err
	}
	return load, p.checkStages(changes)
}

// currentFrame is what the stages in this package need to know of the frame that is being recorded.
type currentFrame struct {
	ctx    context.Context
	upload upload.Strategy
	hosted bool // it goes into a host renderer's command buffer
}

func (p *Pipeline) record(ctx context.Context, commandBuffer unsafe.Pointer, strategy *strategy, changes *feed.Changes, dt float32) error {
	p.options.Recorder.Enter(columns.RecordPhase)
	f, err := p.ring.Begin(commandBuffer)
	if err != nil {
		return err
	}
	p.current = currentFrame{ctx, strategy.sender, commandBuffer != nil}
	p.context.Changes, p.context.Number, p.context.Dt = changes, p.frames, dt
	if err := p.recordStages(f); err != nil {
		return err
	}
	p.origin = changes.Origin
	return p.ring.End(f)
}

func (p *Pipeline) recordUpload(f *frame.Frame) error {
	if err := p.current.upload.Send(p.current.ctx, p.mirror, f); err != nil {
		return err
	}
	return p.expectMoves()
}
