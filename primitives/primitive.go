package primitives

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// A Primitive is a part of an actor, such as a hull, a turret or a decal.
type Primitive struct {
	Mesh uint32 // the caller's own number for what to draw

	// The local transform is relative to the parent, or to the actor if there is none.
	Parent   PrimitiveID // another of the same actor's
	Position mgl32.Vec3
	Rotation mgl32.Quat // the zero value means none
	Scale    mgl32.Vec3 // the zero value means 1 on each axis

	Bounds   Sphere // in the primitive's own space, like the clusters
	Decal    bool   // to a shader, its actor position is its own translation
	Offset   Offset
	Clusters []Cluster

	Layers Layers // the zero value means the first
	Hidden bool   // from every view and query; its children are not
}

// A Sphere bounds something.
type Sphere struct {
	Center mgl32.Vec3
	Radius float32
}

func (b Sphere) check() error {
	if !finiteWith(b.Center, b.Radius) {
		return notFinite("bounds", b)
	}
	if b.Radius < 0 {
		return fmt.Errorf("the radius %v is negative", b.Radius)
	}
	return nil
}

// An Offset displaces a primitive on the device by (Target - actor position) * Fade. The zero value
// is none.
type Offset struct {
	Target mgl32.Vec3 // relative to the scene's origin
	Fade   float32
	ByBand bool // the fade is also multiplied by that of the distance bands
}

func (o Offset) check() error {
	if !finiteWith(o.Target, o.Fade) {
		return notFinite("offset", o)
	}
	return nil
}

// Elements of the primitives' columns.
type (
	part   struct{ actor, mesh, parent uint32 }
	offset struct {
		target mgl32.Vec3
		fade   float32
		byBand uint32
	}
	local struct {
		position mgl32.Vec3
		rotation mgl32.Vec4
		scale    mgl32.Vec3
	}
)

func (o Offset) pack() offset {
	packed := offset{target: o.Target, fade: o.Fade}
	if o.ByBand {
		packed.byBand = 1
	}
	return packed
}

// AddPrimitive gives an actor one more primitive, which has the actor's mobility.
func (s *Scene) AddPrimitive(actor ID, p Primitive) (PrimitiveID, error) {
	if err := s.guard.take(); err != nil {
		return PrimitiveID{}, err
	}
	defer s.guard.release()
	if !s.Alive(actor) {
		return PrimitiveID{}, stale(actor)
	}
	parent, err := s.checkParent(actor.slot, p.Parent, 1)
	err = cmp.Or(err, p.check())
	if err != nil {
		return PrimitiveID{}, fmt.Errorf("add a primitive to %v: %w", actor, err)
	}
	flags := s.actors.states.values[actor.slot] & (static | animated)
	if p.Decal {
		flags |= decal
	}
	t := &s.primitives
	if err := t.checkRoom(1); err != nil {
		return PrimitiveID{}, err
	}
	slot, generation := t.acquire(flags)
	blank := s.locals.blank
	s.parts.put(slot, part{actor.slot, p.Mesh, parent})
	s.locals.update(t, slot, local{p.Position, cmp.Or(packRotation(p.Rotation), blank.rotation), cmp.Or(p.Scale, blank.scale)})
	s.resendLocal(slot)
	s.setBounds(slot, p.Bounds)
	s.offsets.update(t, slot, p.Offset.pack())
	s.layers.update(t, slot, packLayers(p.Layers, p.Hidden))
	s.setClusters(slot, p.Clusters)
	s.members.join(&s.actors, actor.slot, slot)
	s.noteMembers(actor.slot)
	s.children.join(parent, slot)
	s.stale.Grow(t.slots())
	s.stale.Add(slot)
	s.preservedParts.Grow(t.slots())
	if s.ownedByDevice(actor.slot) {
		s.preservedParts.Add(slot)
	}
	return PrimitiveID{slot, generation}, nil
}

// resendLocal is for a slot whose primitive a pass may have turned on the device.
func (s *Scene) resendLocal(slot uint32) { s.locals.resend(slot) }

func (p *Primitive) check() error {
	local := Actor{Position: p.Position, Rotation: p.Rotation, Scale: p.Scale}
	return cmp.Or(local.check(), p.Bounds.check(), p.Offset.check(), checkClusters(p.Clusters))
}

// RemovePrimitive takes a primitive and all its descendants from their actor.
func (s *Scene) RemovePrimitive(id PrimitiveID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if !s.hasPrimitive(id) {
		return stale(id)
	}
	s.listSubtree(id.slot)
	for _, slot := range s.subtree {
		s.members.leave(&s.actors, s.parts.values[slot].actor, slot)
		s.dropPrimitive(slot)
	}
	return nil
}

func (s *Scene) hasPrimitive(id PrimitiveID) bool { return s.primitives.holds(id.slot, id.generation) }

func (s *Scene) dropPrimitive(slot uint32) {
	s.children.leave(s.parts.values[slot].parent, slot)
	s.setClusters(slot, nil)
	s.stale.Remove(slot)
	s.preservedParts.Remove(slot)
	s.primitives.release(slot)
}

// Primitive returns a primitive as it is now, and its actor.
func (s *Scene) Primitive(id PrimitiveID) (Primitive, ID, error) {
	if !s.hasPrimitive(id) {
		return Primitive{}, ID{}, stale(id)
	}
	part, local, offset := s.parts.values[id.slot], s.locals.get(id.slot), s.offsets.get(id.slot)
	p := Primitive{
		Mesh: part.mesh, Position: local.position, Rotation: local.rotation.Quat(), Scale: local.scale,
		Bounds: s.bounds.get(id.slot), Decal: s.primitives.has(id.slot, decal),
		Offset: Offset{offset.target, offset.fade, offset.byBand != 0},
	}
	p.Layers, p.Hidden = s.layers.get(id.slot).unpack()
	if part.parent != noSlot {
		p.Parent, _ = s.primitives.states.values[part.parent].Primitive(part.parent)
	}
	for _, c := range s.clusters.slice(s.clusterSpans.get(id.slot)) {
		p.Clusters = append(p.Clusters, Cluster{c.position, c.bounds})
	}
	actor, _ := s.actors.states.values[part.actor].Actor(part.actor)
	return p, actor, nil
}

// SetMesh changes what a primitive draws.
func (s *Scene) SetMesh(id PrimitiveID, mesh uint32) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if !s.hasPrimitive(id) {
		return stale(id)
	}
	p := s.parts.values[id.slot]
	s.parts.update(&s.primitives, id.slot, part{p.actor, mesh, p.parent})
	return nil
}

// SetBounds changes a primitive's bounds.
func (s *Scene) SetBounds(id PrimitiveID, bounds Sphere) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkPrimitive(id, bounds.check()); err != nil {
		return err
	}
	s.setBounds(id.slot, bounds)
	s.stale.Add(id.slot)
	return nil
}

func (s *Scene) setBounds(slot uint32, bounds Sphere) {
	s.bounds.update(&s.primitives, slot, bounds)
	s.seen.OffCenterBounds = s.seen.OffCenterBounds || bounds.Center != mgl32.Vec3{}
}

// SetOffset changes a primitive's world position offset. A static primitive can have one too.
func (s *Scene) SetOffset(id PrimitiveID, offset Offset) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkPrimitive(id, offset.check()); err != nil {
		return err
	}
	s.offsets.update(&s.primitives, id.slot, offset.pack())
	return nil
}

// checkPrimitive checks an ID, and puts it in front of what is wrong with a value for it.
func (s *Scene) checkPrimitive(id PrimitiveID, fault error) error {
	if !s.hasPrimitive(id) {
		return stale(id)
	}
	if fault != nil {
		return fmt.Errorf("%v: %w", id, fault)
	}
	return nil
}
