package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/chooser"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

const defaultInFlight = 2

var errClosed = errors.New("the pipeline is closed")

// Options configure a [Pipeline]. The zero value suits most uses.
type Options struct {
	Upload Upload
	// InFlight is how many frames may be under way at once: 1 to 3, and 2 if zero. With 1, Step
	// returns only when the device has finished the frame.
	InFlight int
	// Recorder, if set, gets a row for each Step. Close it after the pipeline.
	Recorder *profiling.Recorder
}

// A Pipeline keeps a scene on a device. It is not safe for concurrent use.
type Pipeline struct {
	options Options
	feed    *primitives.Feed
	ring    *frame.Ring
	mirror  *upload.Mirror
	chooser *chooser.Chooser
	reader  reader
	passes  struct{ upload, motion, readback profiling.Pass }
	frames  int
	// failed is set once a frame has been left half done. The device's copy is then unknown.
	failed error
}

// Capacity is the most actors and primitives that a device can bind. Once any actor has a
// rotation, a quarter fewer actors fit.
func Capacity(device vk.Info) (actors, primitives int) {
	const positionBytes, primitiveBytes = 12, 8
	return device.MaxBindingBytes / positionBytes, device.MaxBindingBytes / primitiveBytes
}

// New copies the scene to the device, which counts towards no frame. A scene has one pipeline at
// a time. Actors that the device owns start from the position that the host last gave them.
func New(device *vk.Device, scene *primitives.Scene, options Options) (*Pipeline, error) {
	options.InFlight = cmp.Or(options.InFlight, defaultInFlight)
	if err := options.check(device); err != nil {
		return nil, err
	}
	feed, err := scene.OpenFeed()
	if err != nil {
		return nil, err
	}
	p := &Pipeline{options: options, feed: feed, chooser: chooser.New(options.InFlight)}
	p.ring, err = frame.NewRing(device, options.Recorder, options.InFlight)
	p.mirror = upload.NewMirror(p.ring, feed, options.Upload.placement())
	p.reader = reader{ring: p.ring, mirror: p.mirror}
	if err == nil {
		err = p.start()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (o Options) check(device *vk.Device) error {
	switch {
	case device == nil:
		return errors.New("a pipeline needs a device")
	case o.InFlight < 1 || o.InFlight > frame.MaxInFlight:
		return fmt.Errorf("%d frames cannot be in flight: choose 1 to %d", o.InFlight, frame.MaxInFlight)
	case !o.Upload.valid():
		return fmt.Errorf("%v is not an upload strategy", o.Upload)
	case o.Upload == Direct && !device.Info().SharedMemory:
		return fmt.Errorf("the direct upload is %w: the host cannot write to the memory of %s; use auto or scatter", vk.ErrUnsupported, device.Info().Name)
	}
	return nil
}

func (p *Pipeline) start() error {
	recorder := p.options.Recorder
	var errs [3]error
	p.passes.upload, errs[0] = recorder.Pass("upload")
	p.passes.motion, errs[1] = recorder.Pass("motion")
	p.passes.readback, errs[2] = recorder.Pass("readback")
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	changes := p.feed.Changes()
	if _, _, err := p.mirror.Measure(changes); err != nil {
		return err
	}
	if err := p.mirror.Follow(changes); err != nil {
		return err
	}
	if err := p.ring.Aside(context.Background(), p.mirror.Load); err != nil {
		return err
	}
	p.feed.Clear()
	p.ring.Work = profiling.Work{}
	recorder.Begin()
	return nil
}

// Flush waits until the device has finished every frame, which fills the snapshots that they carry.
func (p *Pipeline) Flush(ctx context.Context) error {
	if errors.Is(p.failed, errClosed) {
		return errClosed
	}
	return p.ring.WaitForAll(ctx)
}

// Close waits for the frames in flight and frees the pipeline. If it returns [vk.ErrTimeout] the
// device is still at work and nothing was freed, but the scene can have a new pipeline.
func (p *Pipeline) Close() error {
	if errors.Is(p.failed, errClosed) {
		return nil
	}
	p.failed = errClosed
	p.feed.Close()
	err := p.ring.Close()
	p.reader.abandon()
	if !errors.Is(err, vk.ErrTimeout) {
		p.reader.close()
		p.mirror.Close()
	}
	return err
}
