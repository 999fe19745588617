package upload

import (
	"math"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// A List is slots for one frame's kernels to read from upload memory.
type List struct {
	binding vk.Binding
	history barrier.History // the device only reads, so it never calls for a barrier
	buffers [frame.MaxInFlight + 1]*vk.Buffer
}

// Send writes the slots, of which there must be some.
func (l *List) Send(ring *frame.Ring, f *frame.Frame, slots []uint32) error {
	defer ring.Recorder.Enter(ring.Recorder.Enter(profiling.Pack))
	buffer := &l.buffers[f.Index]
	if (*buffer).Len() < len(slots) {
		if err := replaceStaging(ring.Device, buffer, "changed slots", len(slots), math.MaxInt); err != nil {
			return err
		}
	}
	l.binding = vk.Binding{Buffer: *buffer, Words: copy((*buffer).Mapped(), slots)}
	ring.Work.UploadBytes += 4 * len(slots)
	return nil
}

func (l *List) forget() { l.binding = vk.Binding{} }

// Binding covers the slots.
func (l *List) Binding() vk.Binding { return l.binding }

// Use says that a pass reads them.
func (l *List) Use(access vk.Access) barrier.Use {
	return barrier.Use{Buffer: &l.history, Access: access}
}

// Close frees the memory.
func (l *List) Close() {
	for _, buffer := range l.buffers {
		buffer.Close()
	}
}
