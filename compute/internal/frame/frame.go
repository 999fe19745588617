// Package frame keeps the frames in flight, and counts and times all that they ask of the device.
//
// A [Ring] records frames in turn and retires them in the same order, so whatever a frame uses lives until its
// fence. Work that belongs to no frame, such as a blocking read, goes through [Ring.SubmitOnce].
package frame

import (
	"errors"
	"time"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
)

// A Pass is a stretch of a frame that has a name and a time.
type Pass struct {
	name   string
	column columns.ID
}

// A Frame is one submission. Its memory is reused once the device has finished it.
type Frame struct {
	Commands *gpu.Commands
	// Index is the frame's slot in its ring. Memory kept by this index is free for the host to
	// use while the frame is recorded.
	Index int
	// Done is what the device did. A completion may fill in its counts.
	Done feed.DeviceWork

	ring          *Ring
	number        int  // of its row in the recorder; negative if it has none
	serial        int  // among the ring's frames
	pass          Pass // the one being recorded
	inPass        bool
	submitted     time.Time
	lastStart     gpu.Tick // of this slot's last frame
	deferredFrees []*gpu.Buffer
	completions   []Completion
}

// A Completion is called on the host once the device has finished a frame.
type Completion interface{ Finished(f *Frame) error }

// Declare says what the commands up to the next Declare touch, and places the barrier that they need.
func (f *Frame) Declare(uses ...barrier.Use) {
	if len(uses) == 0 {
		return
	}
	from, to := f.ring.barriers.Derive(uses...)
	if from != 0 {
		f.Commands.Barrier(from, to)
		f.ring.Work.Add(columns.Barriers, 1)
	}
	if !f.inPass && f.pass != (Pass{}) {
		if len(f.Done.Passes) == 0 {
			f.Commands.Timestamp() // after earlier frames' work and the wait for it, so that no time counts twice
		}
		f.Commands.BeginLabel(f.pass.name)
		f.inPass = true
	}
}

// DispatchIndirect is Dispatch with the groups that a buffer gives.
func (f *Frame) DispatchIndirect(kernel *gpu.Kernel, groups *gpu.Buffer, constants []uint32, bindings ...gpu.Binding) {
	f.Commands.DispatchIndirect(kernel, groups, constants, bindings...)
	f.ring.Work.Add(columns.Dispatches, 1)
}

// Dispatch runs a kernel and counts it.
func (f *Frame) Dispatch(kernel *gpu.Kernel, items int, constants []uint32, bindings ...gpu.Binding) {
	f.Commands.Dispatch(kernel, items, constants, bindings...)
	f.ring.Work.Add(columns.Dispatches, 1)
}

// Enter ends the current pass, and charges the next commands to another; to none for the zero Pass.
// A pass that declares nothing has not run.
func (f *Frame) Enter(pass Pass) {
	if pass == f.pass {
		return
	}
	if f.inPass {
		f.Done.Passes = append(f.Done.Passes, feed.PassTime{Pass: f.pass.column})
		f.Commands.EndLabel()
		f.Commands.Timestamp()
	}
	f.pass, f.inPass = pass, false
}

func (f *Frame) reset() {
	const unknown = feed.Unmeasured
	f.pass, f.inPass, f.submitted = Pass{}, false, time.Time{}
	f.Done = feed.DeviceWork{Busy: unknown, Latency: unknown, Wake: unknown, Passes: f.Done.Passes[:0]}
}

// Void keeps the frame out of the recorder's rows. A completion that finds its results wrong calls it.
func (f *Frame) Void() { f.ring.timings.Void(f.number) }

// Discard frees a buffer once this frame, and so every earlier one, has finished.
func (f *Frame) Discard(buffer *gpu.Buffer) { f.deferredFrees = append(f.deferredFrees, buffer) }

// OnFinish calls back when the frame has finished.
func (f *Frame) OnFinish(completion Completion) { f.completions = append(f.completions, completion) }

// retire does what had to wait for the device. One completion's failure holds up no other, nor the row.
func (f *Frame) retire(wait hostWait) (failed error) {
	defer f.freeDeferred() // the completions may need it
	completions := f.completions
	f.completions = f.completions[:0]
	for _, completion := range completions {
		failed = errors.Join(failed, completion.Finished(f))
	}
	if f.number < 0 {
		return failed
	}
	ticks, err := f.Commands.Timestamps()
	if err != nil {
		return errors.Join(failed, err)
	}
	if useful := f.measure(ticks, wait); !wait.woke.IsZero() {
		f.ring.timings.Waited(f.number, useful)
	}
	return errors.Join(failed, f.ring.timings.Resolve(f.number, &f.Done))
}

func (f *Frame) freeDeferred() {
	for _, buffer := range f.deferredFrees {
		buffer.Close()
	}
	f.deferredFrees = f.deferredFrees[:0]
}
