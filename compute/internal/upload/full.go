package upload

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/vk"
)

// Full sends the whole of each changed column. If any of its elements must be spared, a kernel
// merges it under a mask; otherwise it is a plain copy.
type Full struct{}

func (Full) layout(c *Column) pair {
	if c.Spared == nil {
		return pair{values: len(c.Words)}
	}
	return pair{len(c.Words), (c.Slots + 31) / 32}
}

func (u Full) pack(device *vk.Device, f *frame.Frame, c *Column) (int, error) {
	values, keep, err := u.layout(c).stage(device, f, c)
	if err != nil {
		return 0, err
	}
	copy(values, c.Words)
	changed := c.Changed.Words()
	for i := range keep {
		keep[i] = uint32(c.Spared[i/2] &^ changed[i/2] >> (i % 2 * 32))
	}
	return len(values) + len(keep), nil
}

func (Full) access(c *Column) vk.Access {
	if c.Spared == nil {
		return vk.CopyWrite
	}
	return vk.KernelWrite
}

func (u Full) record(m *Mirror, f *frame.Frame, c *Column) error {
	if c.Spared != nil {
		return u.layout(c).dispatch(m, f, shaders.Merge, c, c.staging[f.Index], c.Slots)
	}
	f.Commands.Copy(c.staging[f.Index], c.buffer, vk.Region{Words: len(c.Words)})
	return nil
}
