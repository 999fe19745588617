// Package frame keeps the frames in flight, and counts and times all that they ask of the device.
package frame

import (
	"time"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// maxPasses bounds the passes in one frame.
const maxPasses = 3

// A Frame is one submission. Its memory is reused once the device has finished it.
type Frame struct {
	Commands *vk.Commands
	// Index is the frame's place in its ring. Memory kept by this index is free for the host to
	// use while the frame is recorded.
	Index int

	ring      *Ring
	number    int                  // of its row in the recorder; negative if it has none
	passes    []profiling.PassTime // in the order they ran
	inPass    bool
	submitted time.Time
	garbage   []*vk.Buffer
	followers []Follower
}

// A Follower has work to do on the host once the device has finished a frame.
type Follower interface{ Finished(f *Frame) error }

// Declare says what the next commands touch, and places the barrier that they need.
func (f *Frame) Declare(uses ...barrier.Use) {
	if len(uses) == 0 {
		return
	}
	if !f.inPass && len(f.passes) == 0 {
		f.Commands.Timestamp() // after earlier frames' work, so that no time counts twice
	}
	f.inPass = true
	f.Commands.Barrier(barrier.Derive(uses...))
}

// HandBack is Declare for the host's own use of buffers, which belongs to no pass.
func (f *Frame) HandBack(uses ...barrier.Use) { f.Commands.Barrier(barrier.Derive(uses...)) }

// Dispatch runs a kernel and counts it.
func (f *Frame) Dispatch(kernel *vk.Kernel, items int, constants []uint32, bindings ...vk.Binding) {
	f.Commands.Dispatch(kernel, items, constants, bindings...)
	f.ring.Work.Dispatches++
}

// EndPass charges the commands since the last pass to this one. A pass that declared nothing did
// not run.
func (f *Frame) EndPass(pass profiling.Pass) {
	if f.inPass {
		f.passes, f.inPass = append(f.passes, profiling.PassTime{Pass: pass}), false
		f.Commands.Timestamp()
	}
}

// Discard frees a buffer once this frame, and so every earlier one, has finished.
func (f *Frame) Discard(buffer *vk.Buffer) { f.garbage = append(f.garbage, buffer) }

// Notify calls the follower when the frame has finished.
func (f *Frame) Notify(follower Follower) { f.followers = append(f.followers, follower) }

// retire does what had to wait for the device.
func (f *Frame) retire(woke time.Time) error {
	f.dropGarbage()
	followers := f.followers
	f.followers = f.followers[:0]
	for _, follower := range followers {
		if err := follower.Finished(f); err != nil {
			return err
		}
	}
	if f.number < 0 {
		return nil
	}
	ticks, err := f.Commands.Timestamps()
	if err != nil {
		return err
	}
	return f.ring.Recorder.Resolve(f.number, f.deviceTimes(ticks, woke))
}

// deviceTimes takes a tick for the start and one for the end of each pass. A frame without
// passes has one for its end.
func (f *Frame) deviceTimes(ticks []vk.Tick, woke time.Time) profiling.DeviceTimes {
	times := profiling.DeviceTimes{Busy: profiling.Unmeasured, Latency: profiling.Unmeasured, Wake: profiling.Unmeasured}
	if len(ticks) == 0 {
		return times
	}
	device := f.ring.Device
	for i := range f.passes {
		f.passes[i].Took = device.Between(ticks[i], ticks[i+1])
	}
	times.Passes = f.passes
	times.Busy = device.Between(ticks[0], ticks[len(ticks)-1])
	if start, ok := device.HostTime(ticks[0]); ok {
		times.Latency = start.Sub(f.submitted)
		times.Wake = woke.Sub(start) - times.Busy
	}
	return times
}

func (f *Frame) dropGarbage() {
	for _, buffer := range f.garbage {
		buffer.Close()
	}
	f.garbage = f.garbage[:0]
}
