package upload

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/vk"
)

// Scatter packs each changed element with its slot, and a kernel puts them in place.
type Scatter struct{}

func (Scatter) layout(c *Column) pair { return pair{c.Width * c.Changed.Len(), c.Changed.Len()} }

func (s Scatter) pack(device *vk.Device, f *frame.Frame, c *Column) (int, error) {
	values, slots, err := s.layout(c).stage(device, f, c)
	if err != nil {
		return 0, err
	}
	c.slots.binding = vk.Binding{Buffer: c.staging[f.Index], Offset: s.layout(c).guideAt(), Words: len(slots)}
	gather(values, c.Words, c.Changed.Sorted(), c.Width)
	return len(values) + copy(slots, c.Changed.Sorted()), nil
}

func (Scatter) access(*Column) vk.Access { return vk.KernelWrite }

func (s Scatter) record(m *Mirror, f *frame.Frame, c *Column) error {
	return s.layout(c).dispatch(m, f, shaders.Scatter, c, c.staging[f.Index], c.Changed.Len())
}

func (Scatter) packList(l *stagedList) int {
	return copy(l.buffer.Mapped()[l.layout().guideAt():], l.slots)
}

func (Scatter) recordList(m *Mirror, f *frame.Frame, c *Column, l *stagedList) error {
	if len(l.slots) == c.Changed.Len() {
		c.slots.binding = vk.Binding{Buffer: l.buffer, Offset: l.layout().guideAt(), Words: len(l.slots)}
	}
	return l.layout().dispatch(m, f, shaders.Scatter, c, l.buffer, len(l.slots))
}
