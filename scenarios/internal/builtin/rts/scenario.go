package rts

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/builtin/rts/picture"
)

// The primitives of a unit, which are also their meshes.
const (
	hull = iota
	turret
	Primitives
)

// A Scenario fights a battle. Whoever moves the units, the host gives the orders, brings in the
// reinforcements and counts the living.
type Scenario struct {
	common.Options
	Battle   *Battle
	Map      *terrain.Map // nil to generate one
	TickHz   float64
	OnDevice bool
	Verify   bool
	Logs
	View       picture.View
	FieldBytes int
	Spare      int  // room for units, if the battle is steered
	Restless   bool // a user's pass may steer, so no frame can be left out

	ctx         context.Context // of the run, for the fields that are made within a frame
	random      *rand.Rand
	schedule    *schedule
	orders      *orders
	room        demand
	capacity    int // of units
	arrivalRoom int // in one frame
	ground      *ground
	host        *host // nil if only the device simulates
	ledger      ledger
	factions    *primitives.Field[primitives.ID, uint32]
	pipeline    *compute.Pipeline

	ids    []primitives.ID // by slot, like parts
	parts  [][Primitives]primitives.PrimitiveID
	free   []uint32 // as the scene will hand them out, from the end
	slots  int
	nextID uint32

	// This frame's changes.
	frame     int
	leaving   []kill
	arrivals  []arrival
	sentFresh bool
	fresh     bool // there are new orders or units
	movers    []primitives.ID
	positions []mgl32.Vec3

	reference reference
}

// Logs are the files that a battle can be analysed from. Either may be nil.
type Logs struct {
	Events, Units io.Writer
	Every         int // frames between the logs of units
}

// Build prepares the ground, and returns any map as input.
func (s *Scenario) Build(ctx context.Context) (input []byte, err error) {
	defer debug.FreeOSMemory() // the search, before the device takes its share
	if s.Map != nil {
		input = fmt.Append(nil, s.Map.Size, s.Map.Bits())
	}
	if s.ground, err = layOut(s.Battle, s.Map, s.TickHz); err != nil {
		return nil, err
	}
	s.ctx, s.random = ctx, s.Random()
	s.ground.build(s.Battle, s.random)
	if s.schedule, err = newSchedule(ctx, s.Battle, s.ground); err != nil {
		return nil, err
	}
	s.orders = &orders{ground: s.ground, tags: map[image.Point]uint16{}}
	needs := s.orders.rehearse(s.schedule)
	s.room = demand{squads: min(needs.squads, maxSquads), legs: needs.legs, fields: s.fieldRoom(s.ground, needs.distinctFields)}
	if s.Spare > 0 {
		s.room.squads, s.room.legs = min(needs.squads+spareSquads, maxSquads), needs.legs+spareLegs
	}
	s.orders.fields = &fieldPool{capacity: s.room.fields, words: terrain.FieldWords(s.ground.Size)}
	if err := needs.within(s.room); err != nil {
		return nil, err
	}
	return input, s.advance(0)
}

// What a steered battle has room for, beyond its file's own.
const spareSquads, spareLegs, spareFields = 1024, 1 << 16, 1024

func (s *Scenario) fieldRoom(g *ground, distinct int) int {
	if s.Spare > 0 {
		distinct += spareFields
	}
	return min(distinct, s.FieldBytes/(4*terrain.FieldWords(g.Size)))
}

// Start brings in the units of frame 0, once the ground is built.
func (s *Scenario) Start(scene *primitives.Scene, recorder *profiling.Recorder) (err error) {
	if s.factions, err = primitives.NewActorField[uint32](scene, "faction"); err != nil {
		return err
	}
	if err := s.ledger.open(s.Battle, s.Logs, recorder); err != nil {
		return err
	}
	s.ledger.noteArrivals(0, s.arrivals)
	s.arrivalRoom = s.capacity - len(s.arrivals)
	if s.frame = -1; !s.OnDevice || s.Verify {
		s.host = newHost(s.ground, s.orders)
		s.host.admit(s.arrivals)
	}
	return s.spawn(scene)
}

// Begin comes once the pipeline is there and the logs may be written.
func (s *Scenario) Begin(pipeline *compute.Pipeline) error {
	s.pipeline, s.arrivals = pipeline, nil
	s.ledger.begin()
	return nil
}

// advance takes a frame's waves and orders from the schedule.
func (s *Scenario) advance(frame int) error {
	coming, changed := s.schedule, false
	for s.arrivals = s.arrivals[:0]; len(coming.waves) > 0 && coming.waves[0].frame == frame; coming.waves, changed = coming.waves[1:], true {
		if err := s.recruit(coming.waves[0]); err != nil {
			return err
		}
	}
	for ; len(coming.commands) > 0 && coming.commands[0].Frame == frame; coming.commands, changed = coming.commands[1:], true {
		s.orders.given = withCommand(s.orders.given, coming.commands[0])
	}
	if s.fresh = changed || frame == 0; !changed {
		return nil
	}
	return s.orders.rebuild(s.ctx)
}

// recruit gives a wave's units their places, IDs and slots.
func (s *Scenario) recruit(w *wave) error {
	recruits, err := s.ground.place(s.Battle, w, s.random)
	if err != nil {
		return err
	}
	models, east := make([]unit, len(w.spawns)), vec{X: one}.pack()
	for i, spawn := range w.spawns {
		index := s.Battle.typeIndex(spawn.Type)
		t, kind, layer := s.Battle.Types[index], s.ground.kinds[index], 2*s.Battle.teamOf(w.faction)
		if t.Flying {
			layer++
		}
		models[i] = unit{
			Heading: east, Aim: east, Health: kind.Health, Squad: s.orders.join(s.Battle, w, spawn), Kind: newKind(uint32(index), uint32(w.faction), layer, toFixed(t.Radius)),
		}
	}
	s.arrivals = slices.Grow(s.arrivals, len(recruits))
	for _, r := range recruits {
		a := arrival{Slot: uint32(s.slots), Unit: models[r.spawn]}
		a.Unit.Position, a.Unit.ID = r.site, s.nextID
		if last := len(s.free) - 1; last >= 0 {
			a.Slot, s.free = s.free[last], s.free[:last]
		} else {
			s.slots++
		}
		s.arrivals, s.nextID = append(s.arrivals, a), s.nextID+1
	}
	s.ids, s.parts = extend(s.ids, s.slots), extend(s.parts, s.slots)
	return nil
}

func extend[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}

// Simulate is all the host's work under device motion, and it follows the deaths, arrivals and orders alone.
func (s *Scenario) Simulate(frame int) error {
	s.frame, s.leaving = frame, s.ledger.killsOf(frame-freedAfter)
	for _, k := range s.leaving {
		s.free = append(s.free, k.Slot)
	}
	if err := s.advance(frame); err != nil {
		return err
	}
	s.ledger.noteArrivals(frame, s.arrivals)
	if s.OnDevice {
		return nil
	}
	s.host.admit(s.arrivals)
	s.host.step(frame, s.fresh)
	s.ledger.recordKills(frame, s.host.kills)
	return s.ledger.report(frame, s.host.units)
}

// Apply frees the slots of those who fell four frames ago, spawns, and sends orders or moves.
func (s *Scenario) Apply(scene *primitives.Scene) error {
	remove := scene.Despawn
	if s.OnDevice {
		remove = scene.Reclaim
	}
	for _, k := range s.leaving {
		if err := remove(s.ids[k.Slot]); err != nil {
			return err
		}
		s.ids[k.Slot] = primitives.ID{}
	}
	if err := s.spawn(scene); err != nil {
		return err
	}
	if s.OnDevice {
		return s.send()
	}
	return s.publish(scene)
}

func (s *Scenario) spawn(scene *primitives.Scene) error {
	for _, a := range s.arrivals {
		actor := primitives.Actor{Position: a.Unit.Position.world()}
		if s.OnDevice {
			actor.Owner = primitives.Device
		}
		id, err := scene.Spawn(actor)
		if err != nil {
			return err
		}
		if s.ids[a.Slot] = id; id.Slot() != a.Slot {
			return fmt.Errorf("unit %d was given slot %d and not %d", a.Unit.ID, id.Slot(), a.Slot)
		}
		// The turret does not hang from the hull, so each has its own direction as it stands.
		radius := float32(a.Unit.Kind.radius()) / one
		for mesh := range Primitives {
			s.parts[a.Slot][mesh], err = scene.AddPrimitive(id, primitives.Primitive{
				Mesh: uint32(mesh), Position: mgl32.Vec3{0, 0, float32(mesh) * radius}, Rotation: a.Unit.Aim.unpack().facing(), Bounds: primitives.Sphere{Radius: radius},
			})
			if err != nil {
				return err
			}
		}
		if err := s.factions.Set(id, a.Unit.Kind.faction()); err != nil {
			return err
		}
	}
	return nil
}

// publish is the traditional path: every move and turn is set on the host, and uploaded.
func (s *Scenario) publish(scene *primitives.Scene) error {
	s.movers, s.positions = s.movers[:0], s.positions[:0]
	for _, c := range s.host.changed {
		u := &s.host.units[c.slot]
		if c.moved {
			s.movers, s.positions = append(s.movers, s.ids[c.slot]), append(s.positions, u.Position.world())
		}
		var errs [Primitives]error
		if c.turned {
			errs[hull] = scene.SetLocalRotation(s.parts[c.slot][hull], u.Heading.unpack().facing())
		}
		if c.aimed {
			errs[turret] = scene.SetLocalRotation(s.parts[c.slot][turret], u.Aim.unpack().facing())
		}
		if errs[hull] != nil || errs[turret] != nil {
			return errors.Join(errs[hull], errs[turret])
		}
	}
	return scene.SetPositions(s.movers, s.positions)
}

// Decided reports whether a victory is known after this frame. It waits as long as the slowest
// pipeline would, so that a run's length never depends on the frames in flight.
func (s *Scenario) Decided(frame int) bool {
	return s.ledger.decidedAt >= 0 && frame >= s.ledger.decidedAt+freedAfter-1
}
