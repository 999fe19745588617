package stages

import (
	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// An Array lives only on the device. It starts as zeros, and keeps its contents as it grows.
type Array struct {
	resource.Shape                // with an element for each slot of its table; a List has just one
	Element        layout.Element // empty to stay out of captures
	Resumed        bool           // from a capture, as it holds what frames have left

	buffer *resource.Growing
	words  int // in use
}

// listHead comes before the slots of a list that the device fills. It serves an indirect dispatch over them.
type listHead struct{ X, Y, Z, Count uint32 }

const listCountAt = layout.ListHead - 1

func fixed(name string, words int) resource.Shape {
	return resource.Shape{Name: name, Per: primitives.List, Width: words, Exact: true}
}

// newScratch is a private array whose slots are so many words.
func (c *Context) newScratch(name string, width int) *Array {
	return c.newPrivateArray(resource.Shape{Name: name, Per: primitives.List, Width: width})
}

// newPrivateArray has no memory until its stage reserves some.
func (c *Context) newPrivateArray(shape resource.Shape) *Array {
	return &Array{Shape: shape, buffer: c.Pool.NewGrowing(shape)}
}

// newArray grows with the scene.
func (c *Context) newArray(shape resource.Shape) *Array {
	a := c.newPrivateArray(shape)
	c.arrays = append(c.arrays, a)
	return a
}

// allocate makes the buffer of a row in the table of layouts. It grows with the scene, and kernels find it at its binding.
func (c *Context) allocate(row *layout.Row) *Array { return c.allocateTimes(row, 1) }

// allocateTimes is allocate with so many elements for each slot, or in all of a list.
func (c *Context) allocateTimes(row *layout.Row, elements int) *Array {
	a := c.newArray(resource.Shape{Name: row.Name, Per: row.Per, Head: row.Head, Width: elements * row.Element.Width(), Exact: row.Per == layout.List})
	return c.publish(row, a)
}

// allocateUnsized makes the buffer of a row whose stage reserves the elements itself.
func (c *Context) allocateUnsized(row *layout.Row) *Array { return c.publish(row, c.newUnsized(row)) }

// newUnsized is allocateUnsized for a buffer that only its stage sees.
func (c *Context) newUnsized(row *layout.Row) *Array {
	return c.newPrivateArray(resource.Shape{Name: row.Name, Per: row.Per, Head: row.Head, Width: row.Element.Width()})
}

func (c *Context) publish(row *layout.Row, a *Array) *Array {
	if row.Captured {
		a.Element, a.Resumed = row.Element, row.Resumed
	}
	c.bind(row, a)
	return a
}

// Binding covers the head and the elements.
func (a *Array) Binding() gpu.Binding { return gpu.Binding{Buffer: a.handle(), Words: a.words} }

// Use declares an access.
func (a *Array) Use(access gpu.Access) barrier.Use { return a.buffer.Use(access) }

func (a *Array) handle() *gpu.Buffer { return a.buffer.Buffer.Buffer }

func (a *Array) reserve(f *frame.Frame, slots int) error { return a.reserveWithRoom(f, slots, 0) }

func (a *Array) reserveWithRoom(f *frame.Frame, slots, room int) error {
	a.words = a.Words(slots)
	if a.buffer.Holds(slots, room) {
		return nil
	}
	err := a.buffer.Reserve(slots, room, gpu.DeviceMemory)
	a.buffer.Migrate(f, true)
	return err
}

// write sets the array's first words, from within the command buffer. That suits few words: a [writeQueue] stages many.
func (a *Array) write(f *frame.Frame, words []uint32) {
	const maxUpdateWords = 65536 / 4
	f.Declare(a.Use(gpu.CopyWrite))
	for at := 0; at < len(words); at += maxUpdateWords {
		f.Commands.Update(a.handle(), at, words[at:min(at+maxUpdateWords, len(words))])
	}
}

func (a *Array) copyFrom(f *frame.Frame, from *Array, region gpu.Region) {
	f.Declare(from.Use(gpu.CopyRead), a.Use(gpu.CopyWrite))
	f.Commands.Copy(from.handle(), a.handle(), region)
}

func (a *Array) clear(f *frame.Frame) {
	if a.words > 0 {
		f.Declare(a.Use(gpu.CopyWrite))
		f.Commands.Zero(a.handle(), 0, a.words)
	}
}
