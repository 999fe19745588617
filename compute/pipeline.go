package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

const defaultInFlight = 2

// Options configure a [Pipeline]. The zero value suits most uses.
type Options struct {
	Upload Upload
	// InFlight is how many frames may be under way at once: 1 to 3, and 2 if zero. With 1, Step
	// returns only when the device has finished the frame.
	InFlight int
	// NoHostCopy has the scene drop its copy of the positions, for a program that keeps its own. A move
	// is then written once, by its setter. In return:
	//   - Scene.Position is [primitives.ErrNoHostCopy], and so is a band that would hold actors back.
	//   - [Full] and the per-actor baselines are refused, as they send positions that did not change.
	//   - A read between a setter and the next Step may already show the move.
	//   - The positions go with the pipeline: set them all again before the scene gets another.
	NoHostCopy bool
	// Recorder, if set, gets a row for each Step. Close it after the pipeline.
	Recorder *profiling.Recorder
	// Resume, if set, has the pipeline go on from a [Pipeline.Checkpoint]: with its frame number, and with all that passes
	// can change. The scene must be as the host had it then, but for more slots at its end.
	Resume *capture.Capture

	Culling *Culling // nil for none
	Agents  *Agents  // nil unless passes use agents.glsl, or space wraps
	Buffers []Buffer
	Passes  []Pass // in the order that they run
}

// A Pipeline keeps a scene on a device. It is not safe for concurrent use.
type Pipeline struct {
	options Options
	feed    feed.Feed
	ring    *frame.Ring
	context *stages.Context
	mirror  *upload.Mirror
	stream  *upload.Stream // nil while the scene keeps the positions
	picker  *picker
	current currentFrame

	stages []stage
	// The stages that the pipeline's methods steer.
	buffers    *stages.Buffers
	outboxes   *stages.Outboxes
	resume     *stages.Resume
	rebase     *stages.Rebase
	cull       *stages.Cull
	agents     *stages.Agents
	queries    *stages.Queries
	passes     stages.Passes
	ahead      stages.Ahead
	userPasses []userPass
	reader     *reader
	shared     shared

	holdsScene bool
	frames     int
	firstFrame int        // 0 unless it has resumed
	origin     mgl64.Vec3 // as of the last frame
	// failed is set once a frame has been left half done, or its results have not all been taken.
	failed error
}

// New copies the scene to the device, derives its data and compiles ahead, which counts towards no
// frame. A scene has one pipeline at a time. Actors that the device owns start from the position that the host
// last gave them.
func New(device *vk.Device, scene *primitives.Scene, options Options) (*Pipeline, error) {
	return newPipeline((*gpu.Device)(device), scene, options)
}

func newPipeline(device *gpu.Device, scene *primitives.Scene, options Options) (*Pipeline, error) {
	options.InFlight = cmp.Or(options.InFlight, defaultInFlight)
	if err := options.check(device); err != nil {
		return nil, err
	}
	source, err := scene.OpenFeed()
	if err != nil {
		return nil, err
	}
	p := &Pipeline{options: options, feed: source, picker: newPicker(options, device.Info())}
	pool, kernels := &resource.Pool{Device: device}, shaders.NewCache(device)
	p.ring = frame.NewRing(device, options.Recorder)
	p.mirror = upload.NewMirror(p.ring, pool, kernels, source.Workers(), options.placement(device))
	p.context = stages.NewContext(p.ring, pool, kernels, p.mirror)
	p.stages = p.makeStages()
	err = p.ring.Allocate(options.InFlight, p.countTimedStages()+len(options.Passes))
	if err == nil {
		err = p.start()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (o Options) check(device *gpu.Device) error {
	switch {
	case device == nil:
		return errors.New("a pipeline needs a device")
	case o.InFlight < 1 || o.InFlight > frame.MaxInFlight:
		return fmt.Errorf("%d frames cannot be in flight: choose 1 to %d", o.InFlight, frame.MaxInFlight)
	case o.Upload.strategy() == nil:
		return fmt.Errorf("%v is not an upload strategy", o.Upload)
	case o.NoHostCopy && o.Upload.strategy().sendsClean:
		return fmt.Errorf("the %v upload sends positions that did not change, but there is %w of them; use auto, direct, scatter or ranges", o.Upload, primitives.ErrNoHostCopy)
	case o.Upload.strategy().placement == upload.Shared && !device.Info().SharedMemory:
		return fmt.Errorf("the %v upload is %w: the host cannot write to the memory of %s; use auto or scatter", o.Upload, vk.ErrUnsupported, device.Info().Name)
	}
	return nil
}

// placement leaves host-visible memory to a host renderer, in whose frames Auto never writes in place.
func (o Options) placement(device *gpu.Device) upload.Placement {
	if o.Upload == Auto && device.Adopted() {
		return upload.Private
	}
	return o.Upload.strategy().placement
}

func (p *Pipeline) start() error {
	if slices.ContainsFunc(p.options.Passes, Pass.TurnsPrimitives) {
		p.feed.UseLocals()
	}
	changes := p.feed.Changes()
	if err := p.configure(changes); err != nil {
		return err
	}
	if err := p.prepareToResume(changes); err != nil {
		return err
	}
	if _, err := p.measure(changes); err != nil {
		return err
	}
	if err := p.mirror.Update(changes); err != nil {
		return err
	}
	p.context.BindColumns()
	if err := p.addPasses(); err != nil {
		return err
	}
	p.context.Changes, p.current = changes, currentFrame{ctx: context.Background(), upload: upload.Initial{}}
	if err := p.ring.SubmitOnce(context.Background(), p.loadStages); err != nil {
		return err
	}
	if err := p.ahead.Compile(context.Background()); err != nil {
		return err
	}
	p.feed.Clear()
	if p.frames == 0 && slices.ContainsFunc(p.options.Passes, func(pass Pass) bool { return pass.Over == OverChanged }) {
		p.feed.MarkAllStale() // so that such a pass sees every primitive once
	}
	if p.options.NoHostCopy {
		if err := p.startWriteThrough(); err != nil {
			return err
		}
	}
	p.options.Buffers, p.options.Passes = nil, nil // their data may be large
	p.origin, p.ring.Work = changes.Origin, feed.Work{}
	p.context.Kernels.TakeCompileTime() // that of loading belongs to no frame
	p.options.Recorder.Begin()
	return nil
}

// startWriteThrough comes last, so that a pipeline that fails to start leaves the scene whole.
func (p *Pipeline) startWriteThrough() error {
	p.stream = p.mirror.StreamPositions()
	if err := p.expectMoves(); err != nil {
		return err
	}
	return p.feed.WriteThrough(p.stream)
}

// expectMoves readies the stream, if there is one, for the next frame's setters.
func (p *Pipeline) expectMoves() error {
	if p.stream == nil {
		return nil
	}
	return p.stream.Expect(p.picker.plan(p.mirror.Shared()).inPlace)
}

func (p *Pipeline) configure(changes *feed.Changes) error {
	if err := p.addStageColumns(); err != nil {
		return err
	}
	if p.options.Culling != nil {
		if err := p.enableCulling(p.options.Culling); err != nil {
			return err
		}
	}
	if p.options.Agents != nil {
		if err := p.enableAgents(p.options.Agents, changes); err != nil {
			return err
		}
	}
	for _, b := range p.options.Buffers {
		if err := p.addBuffer(b, changes); err != nil {
			return fmt.Errorf("buffer %q: %w", b.Name, err)
		}
	}
	return nil
}

// BadTimestamps counts the finished frames whose device times were left empty, because the driver gave
// timestamps that were zero, stale or out of order.
func (p *Pipeline) BadTimestamps() int {
	if p.ring == nil {
		return 0
	}
	return p.ring.BadTimestamps
}

// Flush waits until the device has finished every frame, which fills the snapshots and answers that they carry.
func (p *Pipeline) Flush(ctx context.Context) error {
	if err := p.usable(); err != nil {
		return err
	}
	if err := p.ring.WaitForAll(ctx); err != nil {
		return p.failUnlessHarmless(ctx, err)
	}
	return p.askAgain(ctx)
}

// Close waits for the frames in flight and frees the pipeline. Recorded frames must have been
// given to Finished. If it returns [vk.ErrTimeout] the device is still at work and nothing was
// freed, but the scene can have a new pipeline.
func (p *Pipeline) Close() error {
	if p.ring == nil || errors.Is(p.failed, errClosed) {
		return nil
	}
	if p.ring.HasExternal() {
		return ErrUnfinished
	}
	p.failed = errClosed
	p.feed.Close()
	err := p.ring.Close()
	p.reader.abandon()
	p.queries.Abandon()
	if !errors.Is(err, vk.ErrTimeout) {
		p.context.Pool.Close()
		p.context.Kernels.Close()
	}
	return err
}
