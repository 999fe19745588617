// Package budget works out what a run will take from its settings, before anything is built.
// The scenario gives its counts and its own buffers, and the table of layouts gives the rest.
package budget

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/sizing"
)

// Complete adds what a pipeline keeps for any such scene, from the table of layouts. Lists are left
// out: a scenario adds those that grow with it, and the others are small.
func Complete(s *define.Size) {
	rows := slices.DeleteFunc(layout.Rows(), func(row *layout.Row) bool { return row.Per == layout.List || !needs(s, row.Need) })
	listed := s.Buffers
	s.Buffers = nil
	for _, row := range rows {
		isListed := slices.ContainsFunc(listed, func(b sizing.Buffer) bool { return b.Name == row.Name })
		if row.Column && !isListed {
			s.AddColumn(row.Name, row.Per, row.Bytes(), 0)
		}
	}
	s.Buffers = append(s.Buffers, listed...)
	for _, row := range rows {
		if !row.Column {
			s.AddBuffers(compute.Buffer{Name: row.Name, Per: row.Per, Words: wordsInSlot(s, row)})
		}
	}
}

func needs(s *define.Size, need layout.Need) bool {
	switch need {
	case layout.Always:
		return true
	case layout.Culling:
		return s.Culls
	case layout.Indexing:
		return s.Culls && s.Primitives >= layout.MinIndexedSlots
	case layout.Simulating:
		return s.Simulates
	default: // only the scenario knows, and lists it
		return false
	}
}

func wordsInSlot(s *define.Size, row *layout.Row) int {
	if row.PerView {
		return (1 + s.MoreViews) * row.Element.Width()
	}
	return row.Element.Width()
}

func bytesOf(b sizing.Buffer) int { return memory.Times(b.Count, b.Bytes) }

// CheckBindings refuses a buffer that kernels could not see whole.
func CheckBindings(s *define.Size, device gpu.Info) error {
	for _, b := range s.Buffers {
		if b.PerSlot {
			b.Advice = cmp.Or(s.Advice, b.Advice)
		}
		if bytesOf(b) > device.MaxBindingBytes {
			return fmt.Errorf("%d %s are %w: each takes %d bytes of the buffer %q, and %s binds at most %d (%s), which hold %d; %s",
				b.Count, cmp.Or(b.Of, "elements"), gpu.ErrUnsupported, b.Bytes, b.Name, device.Name, device.MaxBindingBytes, device.BindingLimit, device.MaxBindingBytes/b.Bytes,
				cmp.Or(b.Advice, "make it smaller"))
		}
	}
	return nil
}

// A Need is the most bytes that a run takes at once.
type Need struct {
	Device   int // of its own memory
	Later    int // of that too, for the second index that a rebuild takes
	Transfer int // of host memory that the driver maps, for uploads and readbacks
	Host     int // the rest
}

// Check holds a need against a device and the limits of the host.
func (n Need) Check(device gpu.Info, limits []memory.Limit) error {
	refuse := func(need int, kind, holder string, room int) error {
		return fmt.Errorf("%w: the run needs about %s of %s, but %s leaves %s; make it smaller, or try anyway with --check-memory=false",
			gpu.ErrOutOfMemory, memory.Format(need), kind, holder, memory.Format(room))
	}
	own := n.Device + n.Later
	private, all := n.Host, n.Host+n.Transfer+own
	switch device.Type {
	case gpu.Software:
		private = all
	case gpu.Integrated:
	default:
		all -= own
		if own > device.MemoryBytes {
			return refuse(own, "device memory", device.Name, device.MemoryBytes)
		}
	}
	for _, limit := range limits {
		need := all
		if limit.Private {
			need = private
		}
		if need > limit.Room {
			return refuse(need, "memory", limit.Name, limit.Room)
		}
	}
	return nil
}
