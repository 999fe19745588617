package upload

import (
	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/vk"
)

const leastStagingWords = 4096

// A Column is one of the scene's columns with its buffer on the device.
type Column struct {
	feed.Column // as of the last Follow

	store
	// After growth, and until the frame's upload has moved in, grown is set and outgrown is the
	// buffer that still has the contents, if there was one.
	grown    bool
	outgrown store

	staging [frame.MaxInFlight]*vk.Buffer
	regions []vk.Region
	slots   List
	stream  *Stream // has the changed elements, if the scene keeps no copy of them
}

type store struct {
	buffer  *vk.Buffer
	history barrier.History
}

// Use says that a pass touches the buffer.
func (s *store) Use(access vk.Access) barrier.Use {
	return barrier.Use{Buffer: &s.history, Access: access}
}

// Binding covers the elements, without the room for growth.
func (c *Column) Binding() vk.Binding { return vk.Binding{Buffer: c.buffer, Words: c.Size()} }

// ChangedList gives kernels the slots that changed in this frame. Scatter has sent them already.
func (c *Column) ChangedList(ring *frame.Ring, f *frame.Frame) (*List, error) {
	if c.slots.binding.Buffer != nil {
		return &c.slots, nil
	}
	return &c.slots, c.slots.Send(ring, f, c.Changed.Sorted())
}

func (c *Column) replace(buffer *vk.Buffer) {
	c.grown, c.outgrown, c.store = true, c.store, store{buffer: buffer}
}

// moveIn fills each new buffer from the one it replaces, on the device: only there are the
// positions that the device owns. Earlier frames keep the old buffer until they finish.
func (m *Mirror) moveIn(f *frame.Frame, restIsWritten bool) {
	for _, c := range m.Columns {
		if !c.grown {
			continue
		}
		kept := c.outgrown.buffer.Len()
		f.Declare(c.outgrown.Use(vk.CopyRead), c.Use(vk.CopyWrite))
		if kept > 0 {
			f.Commands.Copy(c.outgrown.buffer, c.buffer, vk.Region{Words: kept})
			f.Discard(c.outgrown.buffer)
		}
		if !restIsWritten {
			f.Commands.Zero(c.buffer, kept, c.buffer.Len()-kept)
		}
		c.grown, c.outgrown = false, store{}
	}
}

// stage returns upload memory of the frame's own.
func (c *Column) stage(device *vk.Device, f *frame.Frame, words int) ([]uint32, error) {
	if err := c.reserve(device, &c.staging[f.Index], words); err != nil {
		return nil, err
	}
	return c.staging[f.Index].Mapped()[:words], nil
}

// reserve caps the buffer, as no method needs more than the column and a word for each slot.
func (c *Column) reserve(device *vk.Device, staging **vk.Buffer, words int) error {
	if (*staging).Len() >= words {
		return nil
	}
	most := c.buffer.Len() + c.buffer.Len()/c.Width + vk.BindingAlignment
	return replaceStaging(device, staging, c.Name+" upload", words, most)
}

// replaceStaging leaves room to spare, so that a load that wavers does not allocate again.
func replaceStaging(device *vk.Device, staging **vk.Buffer, name string, words, most int) error {
	buffer, err := device.NewBuffer(name, min(max(2*words, leastStagingWords), most), vk.UploadMemory)
	if err == nil {
		(*staging).Close()
		*staging = buffer
	}
	return err
}

func (c *Column) close() {
	c.buffer.Close()
	c.outgrown.buffer.Close()
	c.slots.Close()
	c.stream.close()
	for _, staging := range c.staging {
		staging.Close()
	}
}
