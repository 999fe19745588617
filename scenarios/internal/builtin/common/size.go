package common

import (
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
)

// A Churn is how many elements change in a frame, at most.
type Churn struct {
	Moved, Spawned int // actors; the second also those that go
	Turned         int // primitives
}

// SizeOf has the columns of so many actors in the prefab.
func (o *Prefab) SizeOf(actors int, churn Churn) *define.Size {
	s := &define.Size{Actors: actors, Primitives: memory.Times(actors, o.Primitives)}
	s.Clusters = memory.Times(s.Primitives, memory.CeilPow2(len(o.Clusters)))
	parts := memory.Times(churn.Spawned, o.Primitives)
	for _, c := range []struct {
		used           bool
		name           string
		per            primitives.Table
		bytes, changed int
	}{
		{true, "position", primitives.Actors, 12, max(churn.Moved, churn.Spawned)},
		{true, "state", primitives.Actors, 4, churn.Spawned},
		{o.Primitives > 0, "member_span", primitives.Actors, 8, churn.Spawned},
		{true, "part", primitives.Primitives, 12, parts},
		{true, "primitive_state", primitives.Primitives, 4, parts},
		{true, "bounds", primitives.Primitives, 16, 0},
		{o.Primitives > 1 || churn.Turned > 0, "local", primitives.Primitives, 40, max(parts, churn.Turned)},
		{o.Offset != primitives.Offset{}, "offset", primitives.Primitives, 20, 0},
		{o.Hidden > 0 || o.Shadows && o.Decals > 0, "throng_layers", primitives.Primitives, 4, parts},
		{len(o.Clusters) > 0, "cluster_span", primitives.Primitives, 8, parts},
		{true, "cluster", primitives.Clusters, 32, memory.Times(parts, len(o.Clusters))},
		{o.Primitives > 0, "members", primitives.Actors, 4 * memory.CeilPow2(o.Primitives), churn.Spawned},
	} {
		if c.used {
			s.AddColumn(c.name, c.per, c.bytes, c.changed)
		}
	}
	return s
}
