package rts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/formats/terrain"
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

	ground   *ground
	host     *host // nil if only the device simulates
	ledger   ledger
	factions *primitives.Field[primitives.ID, uint32]
	pipeline *compute.Pipeline

	ids   []primitives.ID // by slot, like parts
	parts [][Primitives]primitives.PrimitiveID
	free  []uint32 // as the scene will hand them out, from the end
	slots int
	next  struct{ id, wave, order int }

	// This frame's changes.
	frame     int
	leaving   []kill
	arrivals  []arrival
	commands  [MaxFactions]command
	commanded bool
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
	s.ground, err = prepare(ctx, s.Battle, s.Map, s.TickHz, s.Random())
	return input, err
}

// Start brings in the units of frame 0, once the ground is built.
func (s *Scenario) Start(scene *primitives.Scene, recorder *profiling.Recorder) (err error) {
	if s.factions, err = primitives.NewActorField[uint32](scene, "faction"); err != nil {
		return err
	}
	if err := s.ledger.open(s.Battle, s.Logs, recorder); err != nil {
		return err
	}
	_, capacity := s.Battle.Units()
	s.ids, s.parts, s.frame = make([]primitives.ID, capacity), make([][Primitives]primitives.PrimitiveID, capacity), -1
	for i := range s.commands {
		s.commands[i].Field = -1
	}
	s.assignSlots(0)
	if !s.OnDevice || s.Verify {
		s.host = newHost(s.ground, capacity)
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

// Picture is the map, with the factions' colours.
func (s *Scenario) Picture() define.Picture {
	return define.Picture{High: mgl32.Vec2{float32(s.ground.Size.X), float32(s.ground.Size.Y)}, Cells: s.ground.Size, Open: s.ground.Bits(), Colors: "faction"}
}

// assignSlots gives the frame's arrivals their IDs and slots.
func (s *Scenario) assignSlots(frame int) {
	s.arrivals = s.arrivals[:0]
	for waves := s.ground.waves; s.next.wave < len(waves) && waves[s.next.wave].frame == frame; s.next.wave++ {
		w, east := &waves[s.next.wave], vec{X: one}
		for i, kind := range w.types {
			a := arrival{Slot: uint32(s.slots), Unit: unit{
				Position: w.places[i], Heading: east, Aim: east,
				ID: uint32(s.next.id), Faction: uint32(w.faction), Type: kind, Health: s.ground.kinds[kind].Health,
			}}
			if last := len(s.free) - 1; last >= 0 {
				a.Slot, s.free = s.free[last], s.free[:last]
			} else {
				s.slots++
			}
			s.arrivals = append(s.arrivals, a)
			s.next.id++
		}
	}
	s.ledger.noteArrivals(frame, s.arrivals)
}

// Simulate is all the host's work under device motion, and it follows the deaths and arrivals alone.
func (s *Scenario) Simulate(frame int) error {
	s.frame, s.leaving = frame, s.ledger.killsOf(frame-freedAfter)
	for _, k := range s.leaving {
		s.free = append(s.free, k.Slot)
	}
	if frame > 0 {
		s.assignSlots(frame)
	}
	for orders := s.ground.orders; s.next.order < len(orders) && orders[s.next.order].frame == frame; s.next.order++ {
		o := orders[s.next.order]
		goal := s.ground.flows[o.flow].Goal
		s.commands[o.faction], s.commanded = command{Goal: vec{int32(goal.X), int32(goal.Y)}, Field: int32(o.flow * terrain.FieldWords(s.ground.Size))}, true
		if s.host != nil {
			s.host.fields[o.faction] = s.ground.flows[o.flow]
		}
	}
	if s.OnDevice {
		return nil
	}
	s.host.admit(s.arrivals)
	if err := s.host.step(frame); err != nil {
		return err
	}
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
		radius := float32(s.ground.kinds[a.Unit.Type].Radius) / one
		for mesh := range Primitives {
			s.parts[a.Slot][mesh], err = scene.AddPrimitive(id, primitives.Primitive{
				Mesh: uint32(mesh), Position: mgl32.Vec3{0, 0, float32(mesh) * radius}, Rotation: a.Unit.Aim.facing(), Bounds: primitives.Sphere{Radius: radius},
			})
			if err != nil {
				return err
			}
		}
		if err := s.factions.Set(id, a.Unit.Faction); err != nil {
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
			errs[hull] = scene.SetLocalRotation(s.parts[c.slot][hull], u.Heading.facing())
		}
		if c.aimed {
			errs[turret] = scene.SetLocalRotation(s.parts[c.slot][turret], u.Aim.facing())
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
