package primitives

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/generations"
	"github.com/throng/throng/internal/parallel"
)

// A Mobility says how often an actor and its primitives change. It is fixed for life.
type Mobility uint8

const (
	// Movable actors cost when they move.
	Movable Mobility = iota
	// Static actors are uploaded and derived once, and refuse a move with [ErrStatic].
	Static
	// Animated actors are derived in every frame, and no [Band] holds them back.
	Animated
)

var mobilityFlags = [...]State{Static: static, Animated: animated}

// An Actor is what [Scene.Spawn] starts from.
type Actor struct {
	Position mgl32.Vec3 // relative to the scene's origin
	Rotation mgl32.Quat // the zero value means none
	Scale    mgl32.Vec3 // the zero value means 1 on each axis
	Mobility Mobility
	Owner    Owner
	Velocity mgl32.Vec3 // in units a second; only for an actor that the device owns
}

// A Scene holds actors and their primitives. The zero value is empty. It must not be copied. Any number
// of goroutines may read it at once, while none changes it or steps its pipeline.
type Scene struct {
	origin mgl64.Vec3

	actors     table
	positions  positionColumn
	velocities column[mgl32.Vec3]
	rotations  column[mgl32.Vec4] // W last, as in GLSL
	scales     column[mgl32.Vec3]

	queuedRotations *queue[mgl32.Quat]
	queuedScales    *queue[mgl32.Vec3]

	preserved       bitset.Set // the actors that a band holds back, and those of mustPreserve
	onDeviceCount   int
	movers          denseList // the actors that have a velocity
	animated        denseList
	movable         generations.Table // the actors that are alive and not static
	despawned       feed.DirtySet     // since the feed last took the changes
	teleported      bitset.Set        // likewise
	teleportedSlots []uint32          // scratch
	named           bitset.Set        // scratch
	reclaims        reclaims

	primitives     table
	parts          column[part]
	locals         column[local]
	bounds         column[Sphere]
	offsets        column[offset]
	layers         column[layerWord]
	stale          bitset.Set // the primitives whose own derived data is out of date
	preservedParts bitset.Set // the primitives of the actors that the device owns
	members        members
	children       childLinks
	subtree        []uint32 // scratch

	clusterSpans   column[span]
	clusters       pool[cluster]
	reusedClusters feed.DirtySet // since the feed last took the changes
	large          large

	fields []field
	seen   feed.Features
	bands  bands

	guard   writeGuard
	feed    *sceneFeed
	batch   batch
	turns   splitBatch[mgl32.Quat]
	resizes splitBatch[mgl32.Vec3]
	workers parallel.Pool

	groups  groups
	placing placing
}

// NewScene returns an empty scene whose origin is the world's zero.
func NewScene() *Scene { return new(Scene) }

// init comes before the first actor, field or pipeline.
func (s *Scene) init() {
	if s.positions.used {
		return
	}
	s.positions.used = true
	s.parts.used = true
	s.rotations.blank = mgl32.Vec4{0, 0, 0, 1}
	s.scales.blank = mgl32.Vec3{1, 1, 1}
	s.locals.blank = local{rotation: s.rotations.blank, scale: s.scales.blank}
	s.actors.init(&s.positions, &s.velocities, &s.rotations, &s.scales, &s.members.spans, &s.groups.spans)
	s.primitives.init(&s.parts, &s.locals, &s.bounds, &s.offsets, &s.clusterSpans, &s.layers)
}

// Origin is the point in the world that positions are relative to.
func (s *Scene) Origin() mgl64.Vec3 { return s.origin }

// SetOrigin places a scene that has no actors. Put it amid them, and subtract it from a world
// position before narrowing that to float32.
func (s *Scene) SetOrigin(origin mgl64.Vec3) error {
	for _, v := range origin {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("origin %v is %w", origin, ErrNotFinite)
		}
	}
	if s.actors.live > 0 {
		return fmt.Errorf("the scene has %d actors: set its origin before spawning any, or have its pipeline rebase it", s.actors.live)
	}
	s.origin = origin
	return nil
}

// Len is the number of live actors.
func (s *Scene) Len() int { return s.actors.live }

// PrimitiveCount is the number of live primitives.
func (s *Scene) PrimitiveCount() int { return s.primitives.live }

// Alive reports whether the ID names an actor that has not been despawned.
func (s *Scene) Alive(id ID) bool { return s.actors.holds(id.slot, id.generation) }

// Spawn adds an actor, in a freed slot if there is one.
func (s *Scene) Spawn(actor Actor) (ID, error) {
	if err := s.guard.take(); err != nil {
		return ID{}, err
	}
	defer s.guard.release()
	if err := actor.check(); err != nil {
		return ID{}, fmt.Errorf("spawn: %w", err)
	}
	if err := s.actors.checkRoom(1); err != nil {
		return ID{}, err
	}
	return s.spawn(&actor), nil
}

func (s *Scene) spawn(actor *Actor) ID {
	s.init()
	slot, generation := s.actors.acquire(mobilityFlags[actor.Mobility])
	s.preserved.Grow(s.actors.slots())
	s.despawned.Grow(s.actors.slots())
	if actor.Mobility == Static {
		s.movable.Revoke(slot)
	} else {
		s.movable.Admit(slot, generation)
	}
	s.queueMove(slot, actor.Position)
	s.flushRotations() // they may be for the slot's last actor
	s.flushScales()
	s.rotations.update(&s.actors, slot, cmp.Or(packRotation(actor.Rotation), s.rotations.blank))
	s.scales.update(&s.actors, slot, cmp.Or(actor.Scale, s.scales.blank))
	if actor.Owner == Device {
		s.giveToDevice(slot, actor.Velocity)
	}
	if actor.Mobility == Animated {
		s.animated.add(slot)
	}
	return ID{slot, generation}
}

func (a *Actor) check() error {
	switch {
	case !finite(&a.Position):
		return notFinite("position", a.Position)
	case !finite(&a.Velocity):
		return notFinite("velocity", a.Velocity)
	case !finite(&a.Scale):
		return notFinite("scale", a.Scale)
	case !finiteRotation(a.Rotation):
		return notFinite("rotation", a.Rotation)
	case int(a.Mobility) >= len(mobilityFlags):
		return fmt.Errorf("%d is not a mobility", a.Mobility)
	case a.Mobility == Static && a.Owner == Device:
		return fmt.Errorf("the device cannot move an actor that is %w", ErrStatic)
	case a.Owner != Host && a.Owner != Device:
		return fmt.Errorf("%w: %d is neither Host nor Device", ErrWrongOwner, a.Owner)
	case a.Owner == Host && a.Velocity != mgl32.Vec3{}:
		return fmt.Errorf("%w: a velocity needs Owner: Device", ErrWrongOwner)
	}
	return nil
}

// Despawn removes an actor and its primitives. Its passengers are detached, as by [Scene.Detach].
func (s *Scene) Despawn(id ID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if !s.Alive(id) {
		return stale(id)
	}
	s.despawnFromHost(id)
	return nil
}

func (s *Scene) despawnFromHost(id ID) {
	differs := s.mustPreserve(id.slot)
	s.leaveGroup(id.slot)
	if differs {
		s.queueMove(id.slot, mgl32.Vec3{}) // host and device then agree on the free slot, whichever way it is uploaded
	}
	s.despawn(id)
}

func (s *Scene) despawn(id ID) {
	for _, part := range s.members.of(id.slot) {
		s.dropPrimitive(part)
	}
	s.members.freeSpan(&s.actors, id.slot)
	if s.actors.has(id.slot, animated) {
		s.animated.remove(id.slot)
	}
	if s.isTeleported(id.slot) { // or whatever boards the slot's next actor would lose its history
		s.teleported.Remove(id.slot)
	}
	s.takeFromDevice(id.slot)
	s.actors.release(id.slot)
	s.movable.Revoke(id.slot)
	s.despawned.Add(id.slot)
}

// Mobility returns an actor's.
func (s *Scene) Mobility(id ID) (Mobility, error) {
	switch {
	case !s.Alive(id):
		return Movable, stale(id)
	case s.actors.has(id.slot, static):
		return Static, nil
	case s.actors.has(id.slot, animated):
		return Animated, nil
	}
	return Movable, nil
}

func stale[T ID | PrimitiveID](id T) error {
	return fmt.Errorf("%w: %v is not in the scene", ErrStaleID, id)
}
