package primitives

import (
	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
)

// large has the actors with more than a chunk of primitives, and the primitives with more than a chunk
// of clusters. Each is at least a chunk of the scene, so they are few. Static ones are left out, and
// those that have shrunk or gone leave at the next listing.
type large struct {
	actors, primitives bitset.Set
	slots              []uint32 // scratch
}

func (s *Scene) noteMembers(actor uint32) {
	if s.members.spans.get(actor).count > layout.Chunk && !s.actors.has(actor, static) {
		s.large.actors.Grow(s.actors.slots())
		s.large.actors.Add(actor)
	}
}

func (s *Scene) noteClusters(primitive, count uint32) {
	l := &s.large
	if count <= layout.Chunk {
		s.seen.SmallClusterSpans = s.seen.SmallClusterSpans || count > 0
		return
	}
	s.seen.LargeClusterSpans = true
	if !s.primitives.has(primitive, static) {
		l.primitives.Grow(s.primitives.slots())
		l.primitives.Add(primitive)
	}
}

// listLarge comes once the frame's changes and its stale primitives are known.
func (s *Scene) listLarge(into *feed.Large, stale []uint32) {
	l := &s.large
	*into = feed.Large{Members: into.Members[:0], DeviceMembers: into.DeviceMembers[:0], Clusters: into.Clusters[:0], DeviceClusters: into.DeviceClusters[:0]}
	l.slots = l.actors.AppendTo(l.slots[:0])
	for _, actor := range l.slots {
		switch members := s.members.spans.get(actor); {
		case members.count <= layout.Chunk:
			l.actors.Remove(actor)
		case s.transformChanges(actor):
			into.Members = appendChunks(into.Members, members)
		case s.ownedByDevice(actor):
			into.DeviceMembers = appendChunks(into.DeviceMembers, members)
		}
	}
	if !s.seen.LargeClusterSpans {
		return
	}
	for _, primitive := range stale {
		if clusters := s.clusterSpans.get(primitive); clusters.count > layout.Chunk {
			into.Clusters = appendChunks(into.Clusters, clusters)
		}
	}
	l.slots = l.primitives.AppendTo(l.slots[:0])
	for _, primitive := range l.slots {
		switch clusters, actor := s.clusterSpans.get(primitive), s.parts.values[primitive].actor; {
		case clusters.count <= layout.Chunk:
			l.primitives.Remove(primitive)
		case s.stale.Has(primitive):
		case s.transformChanges(actor):
			into.Clusters = appendChunks(into.Clusters, clusters)
		case s.ownedByDevice(actor):
			into.DeviceClusters = appendChunks(into.DeviceClusters, clusters)
		}
	}
}

// transformChanges reports whether the coming frame derives an actor's primitives, as far as the host knows.
func (s *Scene) transformChanges(actor uint32) bool {
	return s.ownTransformChanges(actor) || s.groups.inUse() && s.mayBeCarried(actor)
}

func (s *Scene) ownTransformChanges(actor uint32) bool {
	return s.positions.dirty.Has(actor) || s.isMoving(actor) || s.actors.has(actor, animated) ||
		s.rotations.used && s.rotations.dirty.Has(actor) || s.scales.used && s.scales.dirty.Has(actor)
}

func appendChunks(chunks []uint32, s span) []uint32 {
	for done := uint32(0); done < s.count; done += layout.Chunk {
		chunks = append(chunks, s.first+done, min(s.count-done, layout.Chunk))
	}
	return chunks
}
