package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// Simulation counts the actors that users' passes move. It is off unless some pass may write to the scene.
type Simulation struct {
	*Context
	Counts *Counts
	moves  *counter // lists them, so that their primitives need only new translations
	empty  listHead
	turns  bool // some pass turns primitives
	bears  bool // some pass gives birth, so any frame may have new primitives
}

func (s *Simulation) enabled() bool { return s.moves != nil }

// Uses reports whether a shader uses a row of set 0. Only one that turns primitives uses the local transforms.
func Uses(module *spirv.Module, row *layout.Row) bool { return declared(module, row).Used }

func declared(module *spirv.Module, row *layout.Row) spirv.Buffer {
	for _, b := range module.Used() {
		if b.BindingPoint == (gpu.BindingPoint{Binding: uint32(row.Binding)}) {
			return b
		}
	}
	return spirv.Buffer{}
}

// Enable comes before the first frame, for each pass that simulates.
func (s *Simulation) Enable(turns bool) {
	s.turns = s.turns || turns
	if !s.enabled() {
		s.moves = s.Counts.add(s.allocate(layout.Moves), columns.Moved)
	}
}

// Record is the stage before those passes.
func (s *Simulation) Record(f *frame.Frame) error {
	if s.enabled() {
		s.moves.requested = true
		s.empty = listHead{Y: s.rowsFor(primitives.Actors), Z: 1}
		s.moves.list.write(f, words.Of(&s.empty))
	}
	return nil
}
