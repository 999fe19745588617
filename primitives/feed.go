package primitives

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/parallel"
)

// A Table says what a column has an element for.
type Table = layout.Table

// The tables. A list is indexed by none of them.
const (
	Actors     Table = layout.Actors
	Primitives Table = layout.Primitives
	Clusters   Table = layout.Clusters
	List       Table = layout.List
)

// columns are in the order of the indexes.
func (s *Scene) columns() []field {
	column := func(source anyColumn, row *layout.Row) field {
		return field{source, feed.Column{Row: row}}
	}
	return append([]field{
		column(&s.positions, layout.Position),
		column(&s.actors.states, layout.State),
		column(&s.velocities, layout.Velocity),
		column(&s.rotations, layout.Rotation),
		column(&s.scales, layout.Scale),
		column(&s.parts, layout.Primitive),
		column(&s.primitives.states, layout.PrimitiveState),
		column(&s.locals, layout.Local),
		column(&s.bounds, layout.Bounds),
		column(&s.offsets, layout.Offset),
		column(&s.clusterSpans, layout.ClusterSpan),
		column(&s.clusters, layout.Cluster),
		column(&s.layers, layout.Layers),
		column(&s.members.spans, layout.MemberSpan),
		column(&s.members.slots, layout.Members),
		column(&s.movers.slots, layout.Movers),
		column(&s.animated.slots, layout.Animated),
		column(&s.groups.spans, layout.SeatSpan),
		column(&s.groups.seats, layout.Seats),
	}, s.fields...)
}

var errNilScene = errors.New("the scene is nil")

// A sceneFeed is the scene's end of a [feed.Feed].
type sceneFeed struct {
	scene   *Scene
	sources []anyColumn
	changes feed.Changes
}

// OpenFeed is how package compute follows the scene. Programs have no use for it, and it may change.
func (s *Scene) OpenFeed() (feed.Feed, error) {
	if s == nil {
		return nil, errNilScene
	}
	s.guard.settle()
	s.init()
	if s.feed != nil {
		return nil, errors.New("the scene already has a pipeline: close that one first")
	}
	if err := s.checkPositionsKnown(); err != nil {
		return nil, err
	}
	f := &sceneFeed{scene: s}
	f.changes.Reused = feed.Reused{Actors: &s.actors.reused, Primitives: &s.primitives.reused, Clusters: &s.reusedClusters}
	for _, c := range s.columns() {
		f.sources, f.changes.Columns = append(f.sources, c.source), append(f.changes.Columns, c.column)
	}
	f.MarkAllStale()
	s.groups.boardAll()
	s.CatchUp()
	s.feed = f
	return f, nil
}

// checkPositionsKnown is for a scene whose last pipeline had the only copy of its positions.
func (s *Scene) checkPositionsKnown() error {
	if !s.positions.lost {
		return nil
	}
	s.flushMoves()
	for slot, state := range s.actors.states.values {
		if id, alive := state.Actor(uint32(slot)); alive && !s.positions.knows(id.slot) {
			return fmt.Errorf("the scene has %w of the position of %v, which only its last pipeline had: set every position again, and respawn static actors",
				ErrNoHostCopy, id)
		}
	}
	s.positions.lost = false
	return nil
}

func (f *sceneFeed) WriteThrough(sink feed.Sink) error {
	err := checkNoneWait(f.scene.bands.list)
	if err == nil {
		f.scene.positions.writeThrough(sink)
	}
	return err
}

func (f *sceneFeed) Workers() *parallel.Pool { return &f.scene.workers }

func (f *sceneFeed) BeginFrame() error { return f.scene.guard.take() }

func (f *sceneFeed) EndFrame() { f.scene.guard.release() }

func (f *sceneFeed) UseLocals() { f.scene.locals.use(&f.scene.primitives) }

func (f *sceneFeed) MarkAllStale() {
	for slot, state := range f.scene.primitives.states.values {
		if state&alive != 0 {
			f.scene.stale.Add(uint32(slot))
		}
	}
}

func (f *sceneFeed) Changes() *feed.Changes {
	s, c := f.scene, &f.changes
	s.guard.settle()
	s.unpreserveReclaims()
	s.uploadDisturbedReclaims()
	s.flushQueues()
	s.release()
	for i, source := range f.sources {
		source.describe(&c.Columns[i])
		c.Columns[i].Preserve = nil
	}
	positions := &c.Columns[feed.PositionColumn]
	s.noteMovedAdrift()
	if s.deviceKnowsMore() {
		positions.Preserve = s.preserved.Words()
	}
	if s.onDeviceCount > 0 {
		c.Columns[feed.LocalColumn].Preserve = s.preservedParts.Words()
	}
	s.preserveReclaims(c.Columns)
	s.holdBack(c.Columns)
	if s.groups.inUse() {
		s.listAttachments(c)
	}

	c.Stale = s.stale.AppendTo(c.Stale[:0])
	c.Teleported = s.appendTeleported(c.Teleported[:0])
	c.Actors, c.Primitives, c.Moving, c.Animated = s.actors.live, s.primitives.live, s.movers.count, s.animated.count
	c.OnDevice = s.onDeviceCount
	c.ActorRoom, c.PrimitiveRoom = s.actors.room, s.primitives.room
	c.Seen = s.seen
	c.Seen.Parents = len(s.children.first) > 0
	s.listLarge(&c.Large, c.Stale)
	c.Origin, c.Viewers, c.Bands = s.origin, s.bands.viewers, c.Bands[:0]
	for _, band := range s.bands.list {
		c.Bands = append(c.Bands, [2]float32{band.Distance, band.Fade})
	}
	c.Moved = s.countMoved()
	return c
}

// countMoved counts each live actor once, whether its position is sent or it has a velocity.
func (s *Scene) countMoved() int {
	sent := &s.positions.dirty
	moved := sent.Len() + s.movers.count
	for _, slot := range s.despawned.Sorted() {
		if sent.Has(slot) && !s.actors.has(slot, alive) {
			moved--
		}
	}
	either := s.movers.slots.values[:s.movers.count]
	if sent.Len() < len(either) {
		either = sent.Sorted()
	}
	for _, slot := range either {
		if sent.Has(slot) && s.isMoving(slot) {
			moved--
		}
	}
	return moved
}

func (f *sceneFeed) Clear() {
	s := f.scene
	for _, source := range f.sources {
		source.forgetChanges()
	}
	s.release()
	s.forgetReclaims()
	if s.groups.inUse() {
		s.forgetAttachmentChanges()
	}
	s.stale.Clear()
	s.despawned.Clear()
	s.teleported.Clear()
	s.actors.reused.Clear()
	s.primitives.reused.Clear()
	s.reusedClusters.Clear()
	s.bands.catchUp = false
	s.bands.frame++
}

func (f *sceneFeed) Close() {
	if f.scene.feed == f {
		f.scene.guard.settle()
		f.scene.feed = nil
		f.scene.settleForGuesses()
		f.scene.positions.endWriteThrough()
	}
}
