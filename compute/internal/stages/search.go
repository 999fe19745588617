package stages

import (
	"errors"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
)

// The searches have kernels of their own, so that no query pays for the registers and the branches of another kind.
const (
	queryShader        shaders.Shader = "query"
	queryNearestShader shaders.Shader = "query_nearest"
	queryRegionShader  shaders.Shader = "query_region"
	queryFinishShader  shaders.Shader = "query_finish"
)

type queryConstants struct{ First, Count, FirstRay, FirstNearest, FirstRegion, Nodes, Parts uint32 }

// sendQueries readies the lane's buffers and the index for a batch.
func (s *Queries) sendQueries(f *frame.Frame, l *queryLane, b *Batch) error {
	if s.tallies == nil {
		s.tallies = s.newScratch("query tallies", 1)
	}
	size := b.hits * words.In[Hit]()
	_, err := l.hits.Reserve(f.Index, size, size)
	if err == nil && len(b.Frustums) > 0 {
		err = l.frustums.Send(s.Ring, f, words.OfSlice(b.Frustums))
	}
	return errors.Join(err, s.tallies.reserve(f, b.tallies), l.queries.Send(s.Ring, f, b.pack()), s.Index.readyFor(f, len(b.Questions)))
}

// partsOfAQuery is how many invocations search for each. An index has a node for so many slots as it is built. What the
// scene has gained since is loose, and gets parts too, or their loops could grow so long that a driver cuts them short.
func (s *Queries) partsOfAQuery() uint32 {
	const slotsInPart, slotsInNode = 256, nodeBuckets * bucketEntries / 2
	slots := int(s.header.PrimitiveSlots)
	if !s.Index.Built() {
		return uint32(slots/slotsInPart + 1)
	}
	parts := max(int(s.Index.current.constants.Nodes), slots/slotsInNode)
	return uint32(divideUp(parts, groupSize) * groupSize)
}

func (s *Queries) search(f *frame.Frame, l *queryLane, b *Batch) (err error) {
	const maxItems = 1 << 30
	if len(b.Questions) == 0 {
		return nil
	}
	if err := s.sendQueries(f, l, b); err != nil {
		return err
	}
	s.tallies.clear(f)
	x, variant, hits := s.Index.current, s.Index.variant(), whole{l.hits.At(f.Index)}
	var frustums resource.Bindable // not an earlier frame's, whose buffer may go while this one runs
	if len(b.Frustums) > 0 {
		frustums = l.frustums
	}
	c := queryConstants{
		FirstRay: b.starts[RaySearch], FirstNearest: b.starts[NearestSearch], FirstRegion: b.starts[RegionSearch],
		Nodes: x.constants.Nodes, Parts: s.partsOfAQuery(),
	}
	run := func(shader shaders.Shader, variant layout.Variant, from, to Search) {
		for c.First = b.starts[from]; c.First < b.starts[to]; c.First = c.Count {
			c.Count = min(c.First+maxItems/c.Parts, b.starts[to])
			key, size := shaders.Key{Shader: shader, Variant: variant}, dispatchSize{items: int((c.Count - c.First) * c.Parts)}
			err = errors.Join(err, s.run(f, key, size, words.Of(&c), x.table, x.boxes, x.loose, l.queries, s.tallies, hits, frustums))
		}
	}
	run(queryShader, variant, SphereSearch, NearestSearch)
	run(queryNearestShader, variant&^layout.HasLayers, NearestSearch, RegionSearch)
	run(queryRegionShader, variant&^layout.HasLayers, RegionSearch, searches)
	c.Parts = min(c.Parts, max(b.longestList, 1))
	run(queryFinishShader, variant&layout.HasOffsets, SphereSearch, searches)
	f.Declare(hits.Use(gpu.HostAccess))
	return err
}
