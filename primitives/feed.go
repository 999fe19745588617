package primitives

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Indexes into [Changes.Columns]. Users' fields follow.
const (
	PositionColumn = iota
	StateColumn
	VelocityColumn
	RotationColumn
	ScaleColumn
	PrimitiveColumn
	PrimitiveStateColumn
	LocalColumn
	BoundsColumn
	OffsetColumn
	ClusterSpanColumn
	ClusterColumn
	MemberSpanColumn
	MemberColumn
	MoverColumn
	AnimatedColumn
	FirstFieldColumn
)

// A Table says what a column has an element for.
type Table string

// The tables. A list is indexed by none of them.
const (
	Actors     Table = "actor"
	Primitives Table = "primitive"
	Clusters   Table = "cluster"
	List       Table = "list"
)

// columns are in the order of the indexes.
func (s *Scene) columns() []field {
	column := func(source anyColumn, name string, per Table, layout string) field {
		return field{source, Column{Name: name, Per: per, Layout: layout}}
	}
	return append([]field{
		column(&s.positions, "position", Actors, "fff"),
		column(&s.actors.states, "state", Actors, "s"),
		column(&s.velocities, "velocity", Actors, "fff"),
		column(&s.rotations, "rotation", Actors, "ffff"),
		column(&s.scales, "scale", Actors, "fff"),
		column(&s.parts, "part", Primitives, "actor:u mesh:u parent:i"),
		column(&s.primitives.states, "primitive_state", Primitives, "s"),
		column(&s.locals, "local", Primitives, "position:fff rotation:ffff scale:fff"),
		column(&s.bounds, "bounds", Primitives, "center:fff radius:f"),
		column(&s.offsets, "offset", Primitives, "target:fff fade:f by_band:u"),
		column(&s.clusterSpans, "cluster_span", Primitives, "first:u count:u"),
		column(&s.clusters, "cluster", Clusters, "position:fff holder:u center:fff radius:f"),
		column(&s.members.spans, "member_span", Actors, "first:u count:u"),
		column(&s.members.slots, "members", List, "u"),
		column(&s.movers.slots, "movers", List, "u"),
		column(&s.animated.slots, "animated", List, "u"),
	}, s.fields...)
}

// A Column shows one of the scene's columns as 32-bit words. Its slices are the scene's own: they
// are read-only, and valid until the scene next changes.
type Column struct {
	Name string
	Per  Table
	// Layout has a letter for each word: f, i or u for float32, int32 or uint32, and s for a State.
	// Spaces may split it into parts, each after a name and a colon.
	Layout  string
	Width   int      // words in an element
	Words   []uint32 // the elements of all slots, free ones too; empty until first used
	Changed []uint32 // slots in ascending order

	// Spared has bit i%64 of word i/64 set if element i must not be sent unless it is in Changed:
	// the device owns it, or a band holds it back. It is nil if there is none.
	Spared []uint64
}

// Changes describe the scene and what happened to it since [Feed.Clear].
type Changes struct {
	Columns []Column
	// Stale lists the primitives that must be derived again for a change of their own or of an
	// ancestor's. Those whose actor moved are for the device to find.
	Stale []uint32

	Actors, Primitives        int // that are alive
	Moving, Animated          int // the lengths of those two lists
	Moved                     int // live actors whose position is sent, or that have a velocity
	MostMembers, MostClusters int // no actor has more primitives, and no primitive more clusters

	Origin  mgl64.Vec3
	Viewers []mgl32.Vec3
	Bands   []Band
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
	for _, c := range s.columns() {
		f.sources, f.changes.Columns = append(f.sources, c.source), append(f.changes.Columns, c.column)
	}
	f.OutdateAll()
	s.CatchUp()
	s.feed = f
	return f, nil
}

// OutdateAll makes every primitive stale, as they are when the feed opens.
func (f *Feed) OutdateAll() {
	for slot, state := range f.scene.primitives.states.values {
		if state&alive != 0 {
			f.scene.stale.Add(uint32(slot))
		}
	}
}

// Changes gathers what changed. Each call fills the same memory.
func (f *Feed) Changes() *Changes {
	s, c := f.scene, &f.changes
	s.release()
	for i, source := range f.sources {
		source.describe(&c.Columns[i])
		c.Columns[i].Spared = nil
	}
	positions := &c.Columns[PositionColumn]
	if s.onDeviceCount > 0 {
		positions.Spared = s.spared.Words()
		c.Columns[LocalColumn].Spared = s.sparedParts.Words()
	}
	s.holdBack(c.Columns)

	c.Stale = s.stale.AppendTo(c.Stale[:0])
	c.Actors, c.Primitives, c.Moving, c.Animated = s.actors.live, s.primitives.live, s.movers.count, s.animated.count
	c.MostMembers, c.MostClusters = s.members.slots.most, s.clusters.most
	c.Origin, c.Viewers, c.Bands = s.origin, s.bands.viewers, s.bands.list
	c.Moved = len(positions.Changed) + c.Moving
	if c.Moving > 0 || s.despawned {
		for _, slot := range positions.Changed {
			if !s.actors.has(slot, alive) || s.isMoving(slot) {
				c.Moved--
			}
		}
	}
	return c
}

// Rebase moves the origin by shift, and so every position, target and viewer the other way. It
// marks nothing as changed: the mirror must do the same to its copy, once it has the changes.
func (f *Feed) Rebase(shift mgl32.Vec3) {
	s := f.scene
	s.origin = s.origin.Add(mgl64.Vec3{float64(shift[0]), float64(shift[1]), float64(shift[2])})
	f.changes.Origin = s.origin
	move := func(p *mgl32.Vec3) { p[0], p[1], p[2] = p[0]-shift[0], p[1]-shift[1], p[2]-shift[2] }
	for i := range s.positions.values {
		move(&s.positions.values[i])
	}
	for i := range s.offsets.values {
		move(&s.offsets.values[i].target)
	}
	for i := range s.bands.viewers {
		move(&s.bands.viewers[i])
	}
}

// Clear forgets the changes once the mirror has them, and ends the frame.
func (f *Feed) Clear() {
	s := f.scene
	for _, source := range f.sources {
		source.forgetChanges()
	}
	s.release()
	s.stale.Clear()
	s.despawned, s.bands.catchUp = false, false
	s.bands.frame++
}

// Close lets another mirror follow the scene.
func (f *Feed) Close() {
	if f.scene.feed == f {
		f.scene.feed = nil
	}
}
