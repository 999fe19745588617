package upload

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// A Method sends a column's changes by way of upload memory.
type Method interface {
	// pack fills the frame's staging buffer and returns the words that it wrote.
	pack(device *vk.Device, f *frame.Frame, c *Column) (int, error)
	// access is how record touches the column.
	access(c *Column) vk.Access
	record(m *Mirror, f *frame.Frame, c *Column) error
}

// A ListMethod needs nothing but the changes, so it can also send a [Stream]'s.
type ListMethod interface {
	Method
	// packList finishes a list whose values are staged, and returns the words that it adds.
	packList(l *stagedList) int
	recordList(m *Mirror, f *frame.Frame, c *Column, l *stagedList) error
}

// methodFor wraps the method for a column that has a stream.
func methodFor(c *Column, method Method) Method {
	if list, ok := method.(ListMethod); ok && c.stream != nil {
		c.stream.method = list
		return c.stream
	}
	return method
}

// Send uploads the changed columns.
func (m *Mirror) Send(f *frame.Frame, method Method) error {
	m.ring.Recorder.Enter(profiling.Pack)
	for _, c := range m.changed {
		words, err := methodFor(c, method).pack(m.ring.Device, f, c)
		if err != nil {
			return err
		}
		m.ring.Work.UploadBytes += 4 * words
	}

	m.ring.Recorder.Enter(profiling.Record)
	m.moveIn(f, false)
	m.uses = m.uses[:0]
	for _, c := range m.changed {
		m.uses = append(m.uses, c.Use(method.access(c)))
	}
	f.Declare(m.uses...)
	for _, c := range m.changed {
		if err := methodFor(c, method).record(m, f, c); err != nil {
			return err
		}
	}
	return nil
}

// A pair is two arrays in a staging buffer: elements, and a guide to where they go. They are bound
// apart, so neither is ever larger than its column.
type pair struct{ values, guide int }

func (p pair) guideAt() int {
	return (p.values + vk.BindingAlignment - 1) / vk.BindingAlignment * vk.BindingAlignment
}

func (p pair) stage(device *vk.Device, f *frame.Frame, c *Column) (values, guide []uint32, err error) {
	words, err := c.stage(device, f, p.guideAt()+p.guide)
	if err != nil {
		return nil, nil, err
	}
	return words[:p.values], words[p.guideAt():], nil
}

func (p pair) dispatch(m *Mirror, f *frame.Frame, shader shaders.Shader, c *Column, staging *vk.Buffer, items int) error {
	kernel, err := m.kernel(shader, c)
	if err != nil {
		return err
	}
	f.Dispatch(kernel, items, shaders.Words(&shaders.Count{Count: uint32(items)}), c.Binding(),
		vk.Binding{Buffer: staging, Words: p.values}, vk.Binding{Buffer: staging, Offset: p.guideAt(), Words: p.guide})
	return nil
}
