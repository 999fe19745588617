package rts

import (
	"embed"
	"errors"
	"slices"
	"unsafe"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/grid"
)

//go:embed *.spv
var shaders embed.FS

// listHead is the words before a list of structs with vectors in them: a count, and padding.
const listHead = 2

type record interface {
	unit | kind | arrival | kill | command
}

func width[T record]() int {
	var one T
	return int(unsafe.Sizeof(one) / 4)
}

func words[T record](list []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*width[T]())
}

func records[T record](words []uint32, count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), count)
}

// Passes are none under host motion.
func (s *Scenario) Passes() ([]compute.Buffer, []compute.Pass) {
	if !s.OnDevice {
		return nil, nil
	}
	pass := func(name string, over compute.Domain, own ...string) compute.Pass {
		code, _ := shaders.ReadFile(name + ".spv") // a missing one is refused as no SPIR-V
		return compute.Pass{
			Name: "rts_" + name, Column: "battle", SPIRV: code, When: compute.Simulating, Over: over,
			Buffers: grid.Bind(append([]string{"rts_rules", "unit"}, own...)...),
		}
	}
	buffers, sort := s.ground.shape().Build(pass("insert", compute.OverActors, "rts_presence"))
	passes := slices.Concat([]compute.Pass{pass("spawn", compute.OverItems, "rts_arrivals")}, sort, []compute.Pass{
		pass("act", compute.OverActors, "rts_presence", "rts_harms", "rts_orders", "rts_ground", "rts_fields"),
		pass("resolve", compute.OverActors, "rts_harms", "rts_kills"),
	})
	if s.reports() {
		passes = append(passes, pass("report", compute.OverItems, "rts_report"))
	}
	return append(buffers, s.buffers()...), passes
}

func (s *Scenario) reports() bool { return s.Verify || s.Units != nil }

// unitBuffers are those whose size follows the count of units. The units themselves come first.
func (s *Scenario) unitBuffers(first, all int) []compute.Buffer {
	buffers := []compute.Buffer{
		{Name: "unit", Per: primitives.Actors, Words: width[unit]()},
		{Name: "rts_arrivals", Words: listHead + (all-first)*width[arrival](), Scratch: true},
		{Name: "rts_harms", Per: primitives.Actors, Words: 2, Scratch: true},
		{Name: "rts_kills", Words: listHead + all*width[kill](), Receive: s.receiveKills},
	}
	if s.reports() {
		return append(buffers, compute.Buffer{Name: "rts_report", Words: listHead + all*width[unit](), Receive: s.receiveUnits})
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
	buffers[0].Data = words(first)
	return append(buffers,
		constant("rts_rules", append([]uint32{uint32(g.Size.X), uint32(g.Size.Y), uint32(g.cellShift), uint32(g.widest)}, words(g.kinds)...)),
		constant("rts_ground", g.Bits()),
		constant("rts_fields", g.flowWords),
		constant("rts_orders", slices.Clone(words(s.commands[:]))),
		compute.Buffer{Name: "rts_presence", Words: g.blocks(), Clear: true, Scratch: true})
}

// send is all that goes to the device: orders that changed, and reinforcements.
func (s *Scenario) send() error {
	err := s.pipeline.SetItems("rts_spawn", len(s.arrivals))
	if len(s.arrivals) > 0 {
		err = errors.Join(err, s.pipeline.Write("rts_arrivals", append([]uint32{uint32(len(s.arrivals)), 0}, words(s.arrivals)...)))
	}
	if s.commanded {
		s.commanded, err = false, errors.Join(err, s.pipeline.Write("rts_orders", words(s.commands[:len(s.Battle.Factions)])))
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

func (s *Scenario) receiveKills(frame int, words []uint32) (int, error) {
	kills := records[kill](words[listHead:], int(words[0]))
	s.ledger.settle(frame, kills)
	return 1 + len(kills)*width[kill](), s.ledger.logs.err()
}

func (s *Scenario) receiveUnits(frame int, words []uint32) (int, error) {
	units := records[unit](words[listHead:], int(words[0]))
	used := 1 + len(units)*width[unit]()
	if s.Verify {
		if err := s.reference.compare(frame, units, s.ledger.killsOf(frame)); err != nil {
			return used, err
		}
	}
	return used, s.ledger.report(frame, units)
}
