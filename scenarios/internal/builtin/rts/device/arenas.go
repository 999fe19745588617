// Package device runs the rules as passes of a pipeline. It has room for some battles side by side, each in an arena, and they share
// every dispatch. A single run is one arena whose units are the scene's actors.
package device

import (
	"math/bits"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Hooks are told what comes back, after the match has been. Either may be nil.
type Hooks struct {
	Heard  func(frame int) error                            // the kills of a frame
	Report func(arena, frame int, units []rules.Unit) error // by slot; it must not keep them
}

// Arenas are for one pipeline. For each of its steps, Queue a frame of each battle, and then Send.
type Arenas struct {
	plan      *match.Plan
	hooks     Hooks
	isBatch   bool
	slotShift int
	seats     []seat // by arena
	pipeline  *compute.Pipeline
	step      int
	queued
	whileAwake []fixedPass // the prefix sum
	blockCount int
	isResting  bool
	kills      []rules.Kill   // of the step that is being received
	items      [passCount]int // as they were last set
	listings   [steps]listing
}

// A seat is the battle in an arena.
type seat struct {
	match               *match.Match // nil if there is none
	firstStep, lastStep int          // of those that are queued
}

// steps are those that can be in flight, the one being sent, and the one being queued.
const steps = rules.FreedAfter + 1

// ForScene has one arena, with a match that has just started. The match may be nil if only the buffers' sizes are asked for.
func ForScene(plan *match.Plan, m *match.Match, hooks Hooks) *Arenas {
	const allSlots = 31
	return &Arenas{plan: plan, hooks: hooks, slotShift: allSlots, seats: []seat{{match: m, lastStep: -1}}}
}

// ForBatch has so many empty arenas. Its scene needs Slots actors, which are never moved.
func ForBatch(plan *match.Plan, count int, hooks Hooks) *Arenas {
	return &Arenas{plan: plan, hooks: hooks, isBatch: true, slotShift: bits.Len(uint(max(plan.Room.Units-1, 0))), seats: make([]seat, count)}
}

// Slots is the room for units, in all arenas.
func (a *Arenas) Slots() int {
	if a.isBatch {
		return len(a.seats) << a.slotShift
	}
	return a.plan.Room.Units
}

// slotsInUse is those of one arena.
func (a *Arenas) slotsInUse() int {
	if a.isBatch {
		return 1 << a.slotShift
	}
	return a.seats[0].match.Slots()
}

func (a *Arenas) fieldWords() int  { return terrain.FieldWords(a.plan.Size) }
func (a *Arenas) cornerWords() int { return terrain.CornerWords(a.plan.Size) }

// cornerRoom is 0 if the arenas share a map.
func (a *Arenas) cornerRoom() int {
	if a.plan.Ground != nil {
		return 0
	}
	return len(a.plan.Footprints) * a.cornerWords()
}

// fieldPlace puts the fields that the arenas share first.
func (a *Arenas) fieldPlace(arena, place int) int {
	shared := len(a.plan.Fields)
	if place < shared {
		return place
	}
	return place + arena*(a.plan.Room.Fields-shared)
}

// Attach comes once the pipeline is there.
func (a *Arenas) Attach(p *compute.Pipeline) { a.pipeline = p }
