package rts

import (
	"embed"
	"errors"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

//go:embed *.spv
var shaders embed.FS

// arrivalsHead is the words before the arrivals: their count, and padding.
const arrivalsHead = 2

func pass(name string, over compute.Domain, own ...string) compute.Pass {
	code, _ := shaders.ReadFile(name + ".spv") // a missing one is refused as no SPIR-V
	return compute.Pass{
		Name: "rts_" + name, Column: "battle", SPIRV: code, When: compute.Simulating, Over: over,
		Buffers: append([]string{"rts_rules", "unit"}, own...),
	}
}

// grid need not be ordered, as every tie is broken by slot.
func (g *ground) grid() grid.Grid {
	return grid.Grid{Name: "grid", Cells: g.shape(), Unordered: true, Fill: pass("insert", compute.OverActors, "rts_presence")}
}

// Configure adds no passes under host motion.
func (s *Scenario) Configure(o *compute.Options) error {
	if !s.OnDevice {
		return nil
	}
	o.Passes = append(o.Passes, pass("spawn", compute.OverItems, "rts_arrivals"))
	neighbours := s.ground.grid()
	err := neighbours.AddTo(o)
	o.Passes = append(o.Passes,
		neighbours.Bind(pass("act", compute.OverActors, "rts_presence", "rts_harms", "rts_orders", "rts_ground", "rts_fields")),
		pass("resolve", compute.OverActors, "rts_harms", "rts_kills"))
	if s.reports() {
		o.Passes = append(o.Passes, pass("report", compute.OverItems, "rts_report"))
	}
	o.Buffers = append(o.Buffers, s.buffers()...)
	return err
}

func (s *Scenario) reports() bool { return s.Verify || s.Units != nil }

// unitBuffers are those whose size follows the count of units. The units themselves come first.
func (s *Scenario) unitBuffers(first, all int) []compute.Buffer {
	buffers := []compute.Buffer{
		compute.BufferOf[unit]("unit", primitives.Actors),
		{Name: "rts_arrivals", Words: arrivalsHead + (all-first)*words.In[arrival](), Scratch: true},
		{Name: "rts_harms", Per: primitives.Actors, Words: 2, Scratch: true},
		compute.OutboxOf("rts_kills", all, s.receiveKills),
	}
	if s.reports() {
		return append(buffers, compute.OutboxOf("rts_report", all, s.receiveUnits))
	}
	return buffers
}

func (s *Scenario) buffers() []compute.Buffer {
	g, first := s.ground, make([]unit, len(s.arrivals))
	for _, a := range s.arrivals {
		first[a.Slot] = a.Unit
	}
	constant := func(name string, data []uint32) compute.Buffer {
		return compute.Buffer{Name: name, Words: max(len(data), 1), Data: data, Scratch: true}
	}
	buffers := s.unitBuffers(len(first), len(s.ids))
	buffers[0].Data = words.OfSlice(first)
	return append(buffers,
		constant("rts_rules", append([]uint32{uint32(g.Size.X), uint32(g.Size.Y), uint32(g.cellShift), uint32(g.widest)}, words.OfSlice(g.kinds)...)),
		constant("rts_ground", g.Bits()),
		constant("rts_fields", g.flowWords),
		constant("rts_orders", slices.Clone(words.OfSlice(s.commands[:]))),
		compute.Buffer{Name: "rts_presence", Words: g.blocks(), Clear: true, Scratch: true})
}

// send is all that goes to the device: orders that changed, and reinforcements.
func (s *Scenario) send() error {
	err := s.pipeline.SetItems("rts_spawn", len(s.arrivals))
	if len(s.arrivals) > 0 {
		err = errors.Join(err, s.pipeline.Write("rts_arrivals", append([]uint32{uint32(len(s.arrivals)), 0}, words.OfSlice(s.arrivals)...)))
	}
	if s.commanded {
		s.commanded, err = false, errors.Join(err, compute.WriteBuffer(s.pipeline, "rts_orders", s.commands[:len(s.Battle.Factions)]...))
	}
	if s.reports() {
		reported := 0
		if s.Verify || s.ledger.logsUnits(s.frame) {
			reported = s.slots
		}
		err = errors.Join(err, s.pipeline.SetItems("rts_report", reported))
	}
	return err
}

func (s *Scenario) receiveKills(frame int, kills []kill) error {
	s.ledger.recordKills(frame, kills)
	return s.ledger.logs.err()
}

func (s *Scenario) receiveUnits(frame int, units []unit) error {
	if s.Verify {
		if err := s.reference.compare(frame, units, s.ledger.killsOf(frame)); err != nil {
			return err
		}
	}
	return s.ledger.report(frame, units)
}
