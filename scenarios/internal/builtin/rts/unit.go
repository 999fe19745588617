package rts

import (
	"math"

	"github.com/throng/throng/scenarios/define"
)

const (
	// rulesRevision is in the workload hash. It goes up whenever a battle can end otherwise than before.
	rulesRevision = 2

	// freedAfter is one more than the frames that can be in flight, so the host has always heard of a
	// death by the time that its slot is freed.
	freedAfter = define.MaxLatency + 1

	gapTags = 256 // goals whose tags differ by that share their gaps, which costs only a shuffle

	nobody = math.MaxUint32
)

// The structs here have the layout of those in the shaders.

// A unit is alive while it has health.
type unit struct {
	Position vec
	Kind     unitKind
	State    state

	Health  int32
	Heading packed
	Lane    int32  // how far to the left of its axis it keeps; once it has arrived, its goal's tag
	Steer   uint32 // from a user's pass

	Route uint32 // its leg, among those of all orders
	Axis  packed // of its squad's way on that leg

	Aim     packed
	ReadyAt uint32 // the frame from which it can fire
	ID      uint32 // for life, and never given out again
	Squad   uint32 // and in the high bytes the number of its leg, and its last shot's length in half cells
	DiedAt  uint32
	Ordered uint32 // the order that it has taken up
}

// hashed has an order of its own, so that a new layout changes no checksum.
func (u *unit) hashed() [16]uint32 {
	return [...]uint32{
		uint32(u.Position.X), uint32(u.Position.Y), uint32(u.Heading), uint32(u.Aim), u.ID, uint32(u.Kind), u.Squad, uint32(u.Health),
		u.ReadyAt, u.DiedAt, uint32(u.State), u.Route, uint32(u.Axis), uint32(u.Lane), u.Ordered, u.Steer,
	}
}

// A unitKind is all that never changes of a unit, in one word.
type unitKind uint32

func newKind(index, faction, layer uint32, radius int32) unitKind {
	return unitKind(index | faction<<10 | layer<<13 | uint32(radius)<<17)
}

func (k unitKind) index() uint32   { return uint32(k) & 0x3ff }
func (k unitKind) faction() uint32 { return uint32(k) >> 10 & 7 }
func (k unitKind) radius() int32   { return int32(k >> 17) }

// layer is twice its team, and one more for a flyer.
func (k unitKind) layer() uint32 { return uint32(k) >> 13 & 15 }
func (k unitKind) flies() bool   { return k.layer()&1 != 0 }

func (k unitKind) teamLayers() uint32 { return 3 << (k.layer() & 14) }

const groundLayers, airLayers = 0x5555, 0xaaaa

// inset is from a unit's centre to that of the top left cell of its footprint. That point moves on the
// eroded map of its size as a body of at most one cell.
func inset(footprint int) int32 { return int32(max(footprint-1, 0)) * one / 2 }

// footprint is the side of the square of cells that a unit needs; 0 for a flyer.
func footprint(radius int32, flies bool) int {
	if flies {
		return 0
	}
	return int(2*radius-1)>>shift + 1
}

type state uint32

const (
	patience   state = 0xff // spent near its goal, or against those who have arrived there; when it runs over, the unit stops
	carryShift       = 8
	carry      state = 0xff << carryShift // the part of a frame that the last reload left over
	calmStep   state = 1 << 16
	calm             = 0x3f * calmStep // frames since it moved or was pushed; when full, only units on the move shift it
)

const (
	marching state = 1 << (22 + iota) // it has legs left
	arrived
	ignoring // enemies, while it marches
	holding
	engaged // it has a target
	nearWall
	moving   // it wanted to in the last frame
	skirting // it is against those who have arrived at its goal
)

func (s state) has(bits state) bool { return s&bits == bits }

func (s state) with(bits state, on bool) state {
	if on {
		return s | bits
	}
	return s &^ bits
}

// A kind is a unit type in fixed point and frames.
type kind struct {
	Speed                   int32 // with ten more bits
	Size                    int32 // the place of its footprint among the battle's
	Range, MinRange, Splash int32
	Damage                  uint32
	Reload, ReloadPart      uint32 // frames, and 256ths of one
	Targets                 uint32 // layers
	Health                  int32
}

type arrival struct {
	Unit   unit
	Slot   uint32
	Unused [3]uint32
}

type kill struct{ Slot, By uint32 }

// A standing order has a list of legs for each size of unit.
type standing struct {
	Ordered        uint32 // one more than its frame
	FirstLeg, Legs uint32
	Flags          state
}

type leg struct {
	Goal  packed // on the eroded map
	Field int32  // where it starts among the words of all; -1 for flyers
	Axis  packed // from the last leg's goal

	// Of the last leg only: a tag that is the same for all that go to one place, and in the high half the radius
	// of their crowd, in eighths of a cell.
	Tag uint32
}
