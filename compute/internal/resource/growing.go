package resource

import (
	"fmt"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
)

// A Shape says how a buffer's size follows from a count of slots.
type Shape struct {
	Name        string
	Per         primitives.Table
	Head, Width int  // words before the elements, and in each
	Exact       bool // it gets no room for growth
}

// Words is the size with so many slots.
func (s Shape) Words(slots int) int { return s.Head + slots*s.Width }

func (s Shape) maxSlots(device gpu.Info) int { return (device.MaxBindingBytes/4 - s.Head) / s.Width }

// Check refuses more slots than one binding holds.
func (s Shape) Check(device *gpu.Info, slots int) error {
	if s.Words(slots) <= device.MaxBindingBytes/4 {
		return nil
	}
	return fmt.Errorf("%d %s slots are %w: their %s buffer needs %d bytes, but %s binds at most %d (%s), or %d slots",
		slots, s.Per, gpu.ErrUnsupported, s.Name, 4*s.Words(slots), device.Name, device.MaxBindingBytes, device.BindingLimit, s.maxSlots(*device))
}

// A Growing buffer keeps its contents as it grows. The frame that needs the room copies them on the
// device, so growth costs no submit and no wait.
type Growing struct {
	Buffer
	// From Reserve until Migrate, Grown is set and Previous still has the contents, if there were any.
	Grown    bool
	Previous Buffer

	shape  Shape
	device *gpu.Device
}

// NewGrowing allocates nothing yet.
func (p *Pool) NewGrowing(shape Shape) *Growing {
	g := &Growing{shape: shape, device: p.Device}
	p.buffers = append(p.buffers, &g.Buffer, &g.Previous)
	return g
}

// Holds reports whether the slots fit, and as much of the room that is asked for as the device can bind.
func (g *Growing) Holds(slots, room int) bool {
	return g.shape.Words(g.withRoom(slots, room)) <= g.Len()
}

func (g *Growing) withRoom(slots, room int) int {
	if room <= slots {
		return slots
	}
	return max(slots, min(room, g.shape.maxSlots(g.device.Info())))
}

// Reserve allocates a larger buffer unless it Holds. A small one doubles, and a large one gains a quarter, to waste little memory.
func (g *Growing) Reserve(slots, room int, memory gpu.Memory) error {
	const minSlots, smallSlots = 1024, 1 << 14
	if g.Holds(slots, room) {
		return nil
	}
	s, slots := g.shape, g.withRoom(slots, room)
	if old := max(g.Len()-s.Head, 0) / s.Width; !s.Exact {
		slots = min(max(slots, minSlots, old+max(min(old, smallSlots), old/4)), s.maxSlots(g.device.Info()))
	}
	larger, err := g.device.NewBuffer(s.Name, s.Words(slots), memory)
	if err == nil {
		g.Grown, g.Previous, g.Buffer = true, g.Buffer, Buffer{Buffer: larger}
	}
	return err
}

// Migrate records the copy after growth, and perhaps zeroes the new room. Earlier frames keep the
// previous buffer until they finish.
func (g *Growing) Migrate(f *frame.Frame, zeroTheRest bool) {
	if !g.Grown {
		return
	}
	kept := g.Previous.Len()
	f.Declare(g.Previous.Use(gpu.CopyRead), g.Use(gpu.CopyWrite))
	if kept > 0 {
		f.Commands.Copy(g.Previous.Buffer, g.Buffer.Buffer, gpu.Region{Words: kept})
		f.Discard(g.Previous.Buffer)
	}
	if zeroTheRest {
		f.Commands.Zero(g.Buffer.Buffer, kept, g.Len()-kept)
	}
	g.Grown, g.Previous = false, Buffer{}
}
