package primitives

import "errors"

// Indexes into [Changes.Columns].
const (
	PositionColumn       = iota // x, y, z
	StateColumn                 // a State
	VelocityColumn              // x, y, z
	RotationColumn              // x, y, z, w
	ScaleColumn                 // x, y, z
	PrimitiveColumn             // the actor's slot, the mesh
	PrimitiveStateColumn        // a State
)

// A Column shows one of the scene's columns as 32-bit words. Its slices are the scene's own: they
// are read-only, and valid until the scene next changes.
type Column struct {
	Name         string
	PerPrimitive bool     // indexed by primitive slot, not by actor slot
	Width        int      // words in an element
	Words        []uint32 // the elements of all slots, free ones too; empty until first used
	Changed      []uint32 // slots in ascending order

	// DeviceOwned has bit i%64 of word i/64 set if the device owns element i. Words is out of date
	// there, unless the slot is in Changed. It is nil if the device owns none.
	DeviceOwned []uint64
}

// Changes describe the scene and what happened to it since [Feed.Clear].
type Changes struct {
	Columns            []Column
	Actors, Primitives int // that are alive
	Moving             int // actors with a velocity
	Moved              int // live actors that were spawned, were given a position or have a velocity
}

// A Feed hands a scene's changes to the one mirror that follows it. Programs that use package
// compute never need one.
type Feed struct {
	scene   *Scene
	sources []anyColumn
	changes Changes
}

// OpenFeed starts to follow the scene. A mirror copies every column whole and calls Clear, and
// from then on applies the changes. Slots that come later start as zeros.
func (s *Scene) OpenFeed() (*Feed, error) {
	if s == nil || !s.positions.used {
		return nil, errors.New("the scene was not made by NewScene")
	}
	if s.feed != nil {
		return nil, errors.New("the scene already has a pipeline: close that one first")
	}
	f := &Feed{scene: s}
	add := func(source anyColumn, column Column) {
		f.sources = append(f.sources, source)
		f.changes.Columns = append(f.changes.Columns, column)
	}
	add(&s.positions, Column{Name: "position"})
	add(&s.actors.states, Column{Name: "state"})
	add(&s.velocities, Column{Name: "velocity"})
	add(&s.rotations, Column{Name: "rotation"})
	add(&s.scales, Column{Name: "scale"})
	add(&s.parts, Column{Name: "primitive", PerPrimitive: true})
	add(&s.primitives.states, Column{Name: "primitive state", PerPrimitive: true})
	s.feed = f
	return f, nil
}

// Changes gathers what changed. Each call fills the same memory.
func (f *Feed) Changes() *Changes {
	s, c := f.scene, &f.changes
	for i, source := range f.sources {
		source.describe(&c.Columns[i])
	}
	positions := &c.Columns[PositionColumn]
	positions.DeviceOwned = nil
	if s.onDeviceCount > 0 {
		positions.DeviceOwned = s.onDevice.Words()
	}
	c.Actors, c.Primitives, c.Moving = s.actors.live, s.primitives.live, s.moving
	c.Moved = len(positions.Changed) + s.moving
	if s.moving > 0 || s.despawned {
		for _, slot := range positions.Changed {
			if s.actors.states.values[slot]&alive == 0 || s.isMoving(slot) {
				c.Moved--
			}
		}
	}
	return c
}

// AppendPrimitives appends the slots of the primitives of the actor in a slot.
func (f *Feed) AppendPrimitives(list []uint32, actor uint32) []uint32 {
	for part := range f.scene.family.of(actor) {
		list = append(list, part)
	}
	return list
}

// Clear forgets the changes, once the mirror has them.
func (f *Feed) Clear() {
	for _, source := range f.sources {
		source.forgetChanges()
	}
	f.scene.despawned = false
}

// Close lets another mirror follow the scene.
func (f *Feed) Close() {
	if f.scene.feed == f {
		f.scene.feed = nil
	}
}
