package upload

import (
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/profiling"
)

// Direct writes the changes straight into the device's buffers, which must be shared. The device
// must have finished every earlier frame.
func (m *Mirror) Direct(f *frame.Frame) {
	m.ring.Recorder.Enter(profiling.Pack)
	for _, c := range m.Columns {
		changed := c.Changed
		if c.grown {
			// The device has yet to copy the old buffer over the start of the new one. So changes to
			// that part go into the old buffer, and the rest of the new one is the host's to clear.
			kept := c.outgrown.buffer.Len()
			clear(c.buffer.Mapped()[kept:])
			if split, _ := slices.BinarySearch(changed, uint32(kept/c.Width)); split > 0 {
				place(c.outgrown.buffer.Mapped(), c.Words, changed[:split], c.Width)
				changed = changed[split:]
			}
		}
		if len(changed) > 0 {
			place(c.buffer.Mapped(), c.Words, changed, c.Width)
		}
		m.ring.Work.UploadBytes += 4 * c.Width * len(c.Changed)
	}
	m.ring.Recorder.Enter(profiling.Record)
	m.moveIn(f, true)
}
