package define

import (
	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/sizing"
)

// A Size is a scene at its largest. The runner adds the columns that every scene has, unless they are
// listed, and the derived data.
type Size struct {
	Actors, Primitives, Clusters int // slots
	Culls                        bool
	MoreViews                    int             // beside the main one
	Simulates                    bool            // some pass moves actors
	Buffers                      []sizing.Buffer // as AddColumn and AddBuffers have noted them
	HostBytes                    int             // of the scenario's own
	Advice                       string          // on how to have fewer slots, if --actors does not decide them
}

// AddColumn notes a column or field, of which so many elements are dirty in a frame.
func (s *Size) AddColumn(name string, per primitives.Table, bytes, dirty int) {
	b := s.perSlot(name, per, bytes)
	b.Storage, b.Dirty = sizing.Column, dirty
	s.Buffers = append(s.Buffers, b)
}

func (s *Size) perSlot(name string, per primitives.Table, bytes int) sizing.Buffer {
	switch per {
	case primitives.Primitives:
		return sizing.Buffer{Name: name, Count: s.Primitives, Bytes: bytes, PerSlot: true, Of: "primitives", Advice: "lower --actors or --primitives"}
	case primitives.Clusters:
		return sizing.Buffer{Name: name, Count: s.Clusters, Bytes: bytes, PerSlot: true, Of: "cluster slots", Advice: "lower --actors or --clusters"}
	default:
		return sizing.Buffer{Name: name, Count: s.Actors, Bytes: bytes, PerSlot: true, Of: "actors", Advice: "lower --actors"}
	}
}

// AddBuffers notes those of passes.
func (s *Size) AddBuffers(buffers ...compute.Buffer) {
	for _, b := range buffers {
		words := max(b.Words, 0) // a pipeline refuses any that makes no sense, in its own words
		size := sizing.Buffer{Name: b.Name, Count: words, Bytes: 4, Of: "words", Advice: "make it smaller"}
		if b.Per != "" && b.Per != primitives.List {
			size = s.perSlot(b.Name, b.Per, memory.Times(4, words))
		}
		switch {
		case b.Receive != nil && layout.IsOutboxOnDevice(b.Words, b.RecordWords):
			size.Storage = sizing.Outbox
		case b.Receive != nil:
			size.Storage = sizing.HostOutbox
		case len(b.Data) > 0:
			size.Storage = sizing.Preloaded
		}
		s.Buffers = append(s.Buffers, size)
	}
}
