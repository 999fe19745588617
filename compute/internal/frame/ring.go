package frame

import (
	"context"
	"errors"
	"time"

	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// MaxInFlight is the most frames that a ring holds. One more index serves [Ring.Aside].
const MaxInFlight = 3

// A Ring submits frames in turn, and retires them in the same order.
type Ring struct {
	Device   *vk.Device
	Recorder *profiling.Recorder // may be nil
	Work     profiling.Work      // since the last frame ended

	frames []*Frame
	next   int
	aside  *Frame
}

// NewRing makes a ring, which must be closed even if there is an error.
func NewRing(device *vk.Device, recorder *profiling.Recorder, inFlight int) (*Ring, error) {
	r := &Ring{Device: device, Recorder: recorder}
	timestamps := 0
	if recorder != nil {
		timestamps = 1 + maxPasses
	}
	for index := range inFlight {
		commands, err := device.NewCommands(timestamps)
		if err != nil {
			return r, err
		}
		r.frames = append(r.frames, &Frame{Commands: commands, Index: index, ring: r})
	}
	commands, err := device.NewCommands(0)
	r.aside = &Frame{Commands: commands, Index: MaxInFlight, ring: r, number: -1}
	return r, err
}

// WaitForRoom waits until the next frame can begin.
func (r *Ring) WaitForRoom(ctx context.Context) error { return r.wait(ctx, 1) }

// WaitForAll waits until the device has finished everything.
func (r *Ring) WaitForAll(ctx context.Context) error { return r.wait(ctx, len(r.frames)) }

// wait retires so many of the oldest places in the ring with one wait, or none if they are free.
// An aside is pending here only if its own wait was cut short.
func (r *Ring) wait(ctx context.Context, places int) error {
	var frames [MaxInFlight + 1]*Frame
	for i := range places {
		frames[i] = r.frames[(r.next+i)%len(r.frames)]
	}
	frames[places] = r.aside
	return r.finish(ctx, frames[:places+1]...)
}

func (r *Ring) finish(ctx context.Context, frames ...*Frame) error {
	pending := make([]*Frame, 0, MaxInFlight+1)
	commands := make([]*vk.Commands, 0, MaxInFlight+1)
	for _, f := range frames {
		if f.Commands.Pending() {
			pending, commands = append(pending, f), append(commands, f.Commands)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	defer r.Recorder.Enter(r.Recorder.Enter(profiling.Wait))
	r.Work.Waits++
	if err := r.Device.Wait(ctx, commands...); err != nil {
		return err
	}
	woke := time.Now()
	r.Recorder.Enter(profiling.Other) // reading timestamps is the profiler's own cost
	var err error
	for _, f := range pending {
		err = errors.Join(err, f.retire(woke))
	}
	return err
}

// Begin starts to record the next frame, after [Ring.WaitForRoom].
func (r *Ring) Begin() (*Frame, error) {
	f := r.frames[r.next]
	if err := f.Commands.Begin(); err != nil {
		return nil, err
	}
	f.number, f.passes = r.Recorder.Frame(), f.passes[:0]
	return f, nil
}

// Submit sends the frame from Begin on its way.
func (r *Ring) Submit(f *Frame) error {
	if len(f.passes) == 0 {
		// With no work to wait for, these need not drain the device, which costs a trip through it.
		f.Commands.TimestampOnArrival()
		f.Commands.TimestampOnArrival()
	}
	r.next = (r.next + 1) % len(r.frames)
	return r.submit(f)
}

func (r *Ring) submit(f *Frame) error {
	if err := f.Commands.End(); err != nil {
		return err
	}
	defer r.Recorder.Enter(r.Recorder.Enter(profiling.Submit))
	r.Work.Submits++
	f.submitted = time.Now()
	return f.Commands.Submit()
}

// Aside records commands outside the ring, submits them and waits for them. They run after every
// frame submitted so far, and the device does not time them.
func (r *Ring) Aside(ctx context.Context, record func(*Frame) error) error {
	if err := errors.Join(ctx.Err(), r.finish(ctx, r.aside)); err != nil {
		return err
	}
	defer r.Recorder.Enter(r.Recorder.Enter(profiling.Record))
	if err := r.aside.Commands.Begin(); err != nil {
		return err
	}
	if err := record(r.aside); err != nil {
		return err
	}
	if err := r.submit(r.aside); err != nil {
		return err
	}
	return r.WaitForAll(ctx)
}

// Close waits for the device and frees the ring. After [vk.ErrTimeout] the device is still at
// work, and nothing that a frame uses may be freed.
func (r *Ring) Close() error {
	if r.aside == nil || r.aside.Commands == nil { // NewRing failed, so nothing is pending
		return r.free(r.frames)
	}
	err := r.WaitForAll(context.Background())
	if errors.Is(err, vk.ErrTimeout) {
		return err
	}
	return errors.Join(err, r.free(append(r.frames, r.aside)))
}

func (r *Ring) free(frames []*Frame) (err error) {
	for _, f := range frames {
		err = errors.Join(err, f.Commands.Close())
		f.dropGarbage()
	}
	return err
}
