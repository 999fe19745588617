// Package budget works out what a run will take from its settings, before anything is built.
package budget

import (
	"fmt"
	"math/bits"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A Size is a scene at its largest, with all that its scenario adds.
type Size struct {
	Actors, Primitives, Clusters int // slots
	Buffers                      []Buffer
	Host                         int // bytes of the scenario's own
}

// A Buffer is one array on the device.
type Buffer struct {
	Name         string
	Count, Bytes int    // of elements, and in one
	Of           string // what the elements are, in the plural
	Advice       string // on how to have fewer; by default, fewer actors

	Kind    Kind
	Changed int // elements of a column, in a frame
}

// A Kind says what else a buffer costs.
type Kind int

// The kinds.
const (
	DeviceOnly Kind = iota
	Column          // the scene has a copy, and uploads changes
	Initial         // its first contents come from the host
	Outbox          // one for each frame in flight, in host memory
)

// Times stops at a count far past any limit, so that sums of its results cannot overflow.
func Times(a, b int) int {
	const most = 1 << 56
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low < most {
		return int(low)
	}
	return most
}

// CeilPow2 is the size of the block that a pool or a growing array gives a count.
func CeilPow2(count int) int {
	if count == 0 {
		return 0
	}
	return 1 << bits.Len(uint(count-1))
}

func (b Buffer) size() int { return Times(b.Count, b.Bytes) }

// Add notes a buffer with an element for each slot of a table.
func (s *Size) Add(name string, per primitives.Table, bytes int, kind Kind, changed int) {
	b := Buffer{Name: name, Count: s.Actors, Bytes: bytes, Of: "actors", Kind: kind, Changed: changed}
	switch per {
	case primitives.Primitives:
		b.Count, b.Of, b.Advice = s.Primitives, "primitives", "lower --actors or --primitives"
	case primitives.Clusters:
		b.Count, b.Of, b.Advice = s.Clusters, "cluster slots", "lower --actors or --clusters"
	}
	s.Buffers = append(s.Buffers, b)
}

// AddBuffers notes those of passes. A pipeline refuses any that makes no sense, by its own words.
func (s *Size) AddBuffers(buffers ...compute.Buffer) {
	for _, b := range buffers {
		kind, words := DeviceOnly, max(b.Words, 0)
		if b.Receive != nil {
			kind = Outbox
		} else if len(b.Data) > 0 {
			kind = Initial
		}
		if b.Per == "" || b.Per == primitives.List {
			s.Buffers = append(s.Buffers, Buffer{Name: b.Name, Count: words, Bytes: 4, Of: "words", Advice: "make it smaller", Kind: kind})
		} else {
			s.Add(b.Name, b.Per, Times(4, words), kind, 0)
		}
	}
}

// CheckBindings refuses a buffer that kernels could not see whole.
func (s *Size) CheckBindings(device vk.Info) error {
	for _, b := range s.Buffers {
		if b.size() <= device.MaxBindingBytes {
			continue
		}
		if b.Advice == "" {
			b.Advice = "lower --actors"
		}
		return fmt.Errorf("%d %s are %w: each takes %d bytes of the buffer %q, and %s binds at most %d (maxStorageBufferRange), which hold %d; %s",
			b.Count, b.Of, vk.ErrUnsupported, b.Bytes, b.Name, device.Name, device.MaxBindingBytes, device.MaxBindingBytes/b.Bytes, b.Advice)
	}
	return nil
}

// A Need is the most bytes that a run takes at once.
type Need struct {
	Device   int // of its own memory
	Transfer int // of host memory that the driver maps, for uploads and readbacks
	Host     int // the rest
}

// Check holds a need against a device and the limits of the host.
func (n Need) Check(device vk.Info, limits []memory.Limit) error {
	refuse := func(need int, kind, holder string, room int) error {
		return fmt.Errorf("%w: the run needs about %s of %s, but %s leaves %s; make it smaller, or try anyway with --check-memory=false",
			vk.ErrOutOfMemory, memory.Format(need), kind, holder, memory.Format(room))
	}
	private, all := n.Host, n.Host+n.Transfer+n.Device
	switch device.Type {
	case vk.Software:
		private = all
	case vk.Integrated:
	default:
		if all -= n.Device; n.Device > device.MemoryBytes {
			return refuse(n.Device, "device memory", device.Name, device.MemoryBytes)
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
