package passes

import (
	"fmt"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A Resource is something that a kernel can bind.
type Resource interface {
	Binding() vk.Binding // with no words if it is not in use
	Use(access vk.Access) barrier.Use
}

// An Array lives only on the device. It starts as zeros, and keeps its contents as it grows.
type Array struct {
	Name   string
	Per    primitives.Table // it has an element for each of that table's slots; a List has just one
	Layout string           // of an element, as in feed.Column; empty for scratch memory
	Head   int              // words before the elements
	Width  int

	words   int
	buffer  *vk.Buffer
	history barrier.History
}

// Binding covers the head and the elements.
func (a *Array) Binding() vk.Binding { return vk.Binding{Buffer: a.buffer, Words: a.words} }

// Use says that a pass touches the array.
func (a *Array) Use(access vk.Access) barrier.Use {
	return barrier.Use{Buffer: &a.history, Access: access}
}

func (a *Array) mostSlots(device vk.Info) int { return (device.MaxBindingBytes/4 - a.Head) / a.Width }

func (a *Array) check(device vk.Info, slots int) error {
	if most := a.mostSlots(device); slots > most {
		return fmt.Errorf("%d %s slots are %w: their %s buffer needs %d bytes, but %s binds at most %d (maxStorageBufferRange), or %d slots",
			slots, a.Per, vk.ErrUnsupported, a.Name, 4*(a.Head+slots*a.Width), device.Name, device.MaxBindingBytes, most)
	}
	return nil
}

func (a *Array) reserve(device *vk.Device, f *frame.Frame, slots int) error {
	if a.words = a.Head + slots*a.Width; a.words <= a.buffer.Len() {
		return nil
	}
	kept := a.buffer.Len()
	if a.Per != primitives.List {
		slots = upload.Room(slots, max(kept-a.Head, 0)/a.Width, a.mostSlots(device.Info()))
	}
	buffer, err := device.NewBuffer(a.Name, a.Head+slots*a.Width, vk.DeviceMemory)
	if err != nil {
		return err
	}
	old, history := a.buffer, a.history
	a.buffer, a.history = buffer, barrier.History{}
	f.Declare(barrier.Use{Buffer: &history, Access: vk.CopyRead}, a.Use(vk.CopyWrite))
	if kept > 0 {
		f.Commands.Copy(old, buffer, vk.Region{Words: kept})
		f.Discard(old)
	}
	f.Commands.Zero(buffer, kept, buffer.Len()-kept)
	return nil
}

// write sets the array's first words, from within the commands.
func (a *Array) write(f *frame.Frame, words []uint32) {
	const mostAtOnce = 65536 / 4
	f.Declare(a.Use(vk.CopyWrite))
	for at := 0; at < len(words); at += mostAtOnce {
		f.Commands.Update(a.buffer, at, words[at:min(at+mostAtOnce, len(words))])
	}
}

func (a *Array) copyFrom(f *frame.Frame, from *Array, region vk.Region) {
	f.Declare(from.Use(vk.CopyRead), a.Use(vk.CopyWrite))
	f.Commands.Copy(from.buffer, a.buffer, region)
}

func (a *Array) clear(f *frame.Frame) {
	if a.words > 0 {
		f.Declare(a.Use(vk.CopyWrite))
		f.Commands.Zero(a.buffer, 0, a.words)
	}
}
