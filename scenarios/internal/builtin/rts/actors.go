package rts

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// The primitives of a unit, which are also their meshes.
const (
	hull = iota
	turret
	primitivesOfAUnit
)

// actors are the units as the scene has them. A unit's slot is its actor's.
type actors struct {
	types    []rules.Type
	onDevice bool
	factions *primitives.Field[primitives.ID, uint32]
	ids      []primitives.ID // by slot, like parts
	parts    [][primitivesOfAUnit]primitives.PrimitiveID

	movers    []primitives.ID
	positions []mgl32.Vec3
}

func worldPosition(v rules.Vec) mgl32.Vec3 {
	return mgl32.Vec3{float32(v.X) / rules.One, float32(v.Y) / rules.One, 0}
}

// facing is the turn about z from the x axis to a direction, as show.comp has it.
func facing(direction rules.Packed) mgl32.Quat {
	d := direction.Unpack()
	if d.X < 0 {
		return mgl32.Quat{W: float32(d.Y), V: mgl32.Vec3{0, 0, float32(rules.One - d.X)}}
	}
	return mgl32.Quat{W: float32(rules.One + d.X), V: mgl32.Vec3{0, 0, float32(d.Y)}}
}

func (a *actors) open(scene *primitives.Scene, plan *match.Plan, onDevice bool) (err error) {
	a.types, a.onDevice = plan.Types, onDevice
	first := plan.Room.Units - plan.Room.LaterUnits
	a.ids, a.parts = make([]primitives.ID, 0, first), make([][primitivesOfAUnit]primitives.PrimitiveID, 0, first)
	a.factions, err = primitives.NewActorField[uint32](scene, "faction")
	return err
}

func (a *actors) spawn(scene *primitives.Scene, arrivals []rules.Arrival) error {
	for i := range arrivals {
		if err := a.spawnOne(scene, arrivals[i].Slot, &arrivals[i].Unit); err != nil {
			return err
		}
	}
	return nil
}

func (a *actors) spawnOne(scene *primitives.Scene, slot uint32, u *rules.Unit) error {
	actor := primitives.Actor{Position: worldPosition(u.Position)}
	if a.onDevice {
		actor.Owner = primitives.Device
	}
	id, err := scene.Spawn(actor)
	if err != nil {
		return err
	}
	if id.Slot() != slot {
		return fmt.Errorf("unit %d was given slot %d and not %d", u.ID, id.Slot(), slot)
	}
	if int(slot) == len(a.ids) {
		a.ids, a.parts = append(a.ids, id), append(a.parts, [primitivesOfAUnit]primitives.PrimitiveID{})
	}
	a.ids[slot] = id
	// The turret does not hang from the hull, so each has its own direction as it stands.
	radius := float32(a.types[u.Type].Radius) / rules.One
	for mesh := range primitivesOfAUnit {
		a.parts[slot][mesh], err = scene.AddPrimitive(id, primitives.Primitive{
			Mesh: uint32(mesh), Position: mgl32.Vec3{0, 0, float32(mesh) * radius}, Rotation: facing(u.Turret()), Bounds: primitives.Sphere{Radius: radius},
		})
		if err != nil {
			return err
		}
	}
	return a.factions.Set(id, u.Faction)
}

func (a *actors) remove(scene *primitives.Scene, dead []rules.Kill) error {
	remove := scene.Despawn
	if a.onDevice {
		remove = scene.Reclaim
	}
	for _, k := range dead {
		if err := remove(a.ids[k.Slot]); err != nil {
			return err
		}
		a.ids[k.Slot] = primitives.ID{}
	}
	return nil
}

// follow is the traditional path: every move and turn is set on the host, and uploaded.
func (a *actors) follow(scene *primitives.Scene, w *rules.World) error {
	for _, slot := range w.Turned {
		u, parts := &w.Units[slot], a.parts[slot]
		if err := errors.Join(scene.SetLocalRotation(parts[hull], facing(u.Heading)), scene.SetLocalRotation(parts[turret], facing(u.Turret()))); err != nil {
			return err
		}
	}
	a.movers, a.positions = a.movers[:0], a.positions[:0]
	for _, slot := range w.Moved {
		a.movers = append(a.movers, a.ids[slot])
		a.positions = append(a.positions, worldPosition(w.Units[slot].Position))
	}
	return scene.SetPositions(a.movers, a.positions)
}
