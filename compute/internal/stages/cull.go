package stages

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// Culling is a counting sort of each view's visible primitives by draw.
const (
	cullSelectShader   shaders.Shader = "cull_select"
	cullCountShader    shaders.Shader = "cull_count"
	cullDrawsShader    shaders.Shader = "cull_draws"
	cullCompactShader  shaders.Shader = "cull_compact"
	cullClustersShader shaders.Shader = "cull_clusters"
)

type cullConstants struct{ ViewIndex, DrawsInView, PerLevel, Nodes, Rows, AllDraws uint32 }

// A Draw is a VkDrawIndexedIndirectCommand.
type Draw struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}

// Levels are a mesh's levels of detail: the place of the first among all, and the distance at which each other starts.
type Levels struct {
	First     uint32
	Distances [layout.MaxLODs]float32
}

// A CullSpec says what to draw.
type CullSpec struct {
	Views, Meshes int
	PerLevel      int      // draws: 1, or 2 to split static primitives from moving ones
	Draws         []Draw   // of one view
	Levels        []Levels // by mesh; nil if each has just one
}

// Cull writes the visible lists and the indirect draws. It is off until Enable.
type Cull struct {
	*Context
	Counts *Counts
	Index  *Index
	Draws  *Array

	spec                CullSpec
	views               []View
	lists               []viewLists
	loaded, viewsUnsent bool
	constants           cullConstants
	sumSteps            []shaders.SumStep
	emptyHead           [layout.ListHead + 1]uint32

	visible, drawCounts, viewBuffer, levels, clusterChunks *Array
	visibleCount, clusterCount, allVisible                 *counter
}

// viewLists are a view's candidates from the index, and their ranks within their draws.
type viewLists struct {
	candidates, ranks *Array
	candidateCount    *counter
}

// Enable comes before the first frame.
func (c *Cull) Enable(spec CullSpec) {
	draws := spec.Views * len(spec.Draws)
	c.spec, c.views = spec, make([]View, spec.Views)
	c.constants = cullConstants{DrawsInView: uint32(len(spec.Draws)), PerLevel: uint32(spec.PerLevel), AllDraws: uint32(draws)}
	steps, sumWords := shaders.SumSteps(draws + 1)
	c.sumSteps = steps
	c.visible = c.allocateTimes(layout.Visible, spec.Views)
	c.Draws = c.allocateTimes(layout.Draws, draws)
	c.drawCounts = c.allocateTimes(layout.DrawCounts, sumWords)
	c.viewBuffer = c.newArray(fixed("cull views", spec.Views*words.In[View]()))
	c.levels = c.newArray(fixed("mesh levels", max(len(spec.Levels), 1)*words.In[Levels]()))
	c.clusterChunks = c.newScratch("cluster chunks", 1)
	for range spec.Views {
		candidates := c.newScratch("candidates", 1)
		c.lists = append(c.lists, viewLists{candidates, c.allocate(layout.Ranks), c.Counts.add(candidates, noColumn)})
	}
	c.visibleCount = c.Counts.add(c.visible, columns.Visible)
	c.clusterCount = c.Counts.add(c.allocate(layout.VisibleClusters), columns.VisibleClusters)
	c.allVisible = c.Counts.add(c.drawCounts, noColumn)
	c.allVisible.at = draws
}

// DrawCount is that of one view; 0 while the stage is off.
func (c *Cull) DrawCount() int { return len(c.spec.Draws) }

// Candidates is how many primitives all views tested, in the last frame with an index that has finished.
func (c *Cull) Candidates() (count int) {
	for _, l := range c.lists {
		count += min(l.candidateCount.latest, int(c.header.PrimitiveSlots))
	}
	return count
}

var meshAt = layout.Primitive.Element.Offset("mesh")

// Check refuses a mesh that has no draw. It looks at the dirty primitives, or at first at all of them.
func (c *Cull) Check(changes *feed.Changes) error {
	if c.DrawCount() == 0 {
		return nil
	}
	parts, states := &changes.Columns[feed.PrimitiveColumn], changes.Columns[feed.PrimitiveStateColumn].Words
	count, all := parts.Dirty.Len(), !c.loaded
	if all {
		count = len(states)
	}
	for i := range count {
		slot := uint32(i)
		if !all {
			slot = parts.Dirty.Sorted()[i]
		}
		id, alive := primitives.State(states[slot]).Primitive(slot)
		if mesh, meshes := parts.Words[int(slot)*parts.Width+meshAt], uint32(c.spec.Meshes); alive && mesh >= meshes {
			return fmt.Errorf("%v has mesh %d, but culling knows only meshes 0 to %d", id, mesh, meshes-1)
		}
	}
	return nil
}

// Record is the stage. With no view it still keeps the index up, for queries.
func (c *Cull) Record(f *frame.Frame) error {
	load, loading := indexLoad{views: len(c.views), candidates: c.Candidates()}, !c.loaded
	if c.loaded = true; load.views > 0 {
		load.visible = c.allVisible.latest
	}
	if err := c.Index.keepUp(f, load, loading); err != nil || load.views == 0 {
		return err
	}
	if loading {
		c.Draws.write(f, words.OfSlice(slices.Repeat(c.spec.Draws, len(c.views))))
		c.levels.write(f, words.OfSlice(c.spec.Levels))
	}
	if c.viewsUnsent {
		c.viewBuffer.write(f, words.OfSlice(c.views))
		c.viewsUnsent = false
	}
	c.drawCounts.clear(f)
	c.constants.Nodes, c.constants.Rows = c.Index.constants.Nodes, c.rowsFor(primitives.Primitives)
	c.visibleCount.requested, c.allVisible.requested, c.allVisible.watched = true, c.slots(primitives.Primitives) >= layout.MinIndexedSlots, true
	return errors.Join(c.selectCandidates(f), c.overCandidates(f, cullCountShader), c.prefixSum(f, c.drawCounts, c.sumSteps),
		c.step(f, cullDrawsShader, 0, dispatchSize{items: int(c.constants.AllDraws)}, nil),
		c.overCandidates(f, cullCompactShader), c.listClusters(f))
}

func (c *Cull) selectCandidates(f *frame.Frame) (err error) {
	if !c.Index.Built() {
		return nil
	}
	for view, l := range c.lists {
		c.constants.ViewIndex, l.candidateCount.requested, l.candidateCount.watched = uint32(view), true, true
		err = errors.Join(err, c.empty(f, l.candidates, int(c.constants.Nodes)*nodeBuckets))
		err = errors.Join(err, c.step(f, cullSelectShader, 0, dispatchSize{items: int(c.constants.Nodes)}, nil))
	}
	return err
}

// empty readies a list with room for so many words.
func (c *Cull) empty(f *frame.Frame, list *Array, room int) error {
	err := list.reserve(f, len(c.emptyHead)+room)
	if c.emptyHead[1], c.emptyHead[2] = c.constants.Rows, 1; err == nil {
		list.write(f, c.emptyHead[:])
	}
	return err
}

func (c *Cull) candidatesVariant() layout.Variant {
	variant := c.Index.variant()
	if c.spec.Levels != nil {
		variant |= layout.HasLODs
	}
	if c.Ring.Device.Info().Type != gpu.Software { // there atomics meet no contention, and barriers are dear
		variant |= layout.Grouped
	}
	return variant
}

func (c *Cull) overCandidates(f *frame.Frame, shader shaders.Shader) (err error) {
	variant := c.candidatesVariant()
	for view, l := range c.lists {
		size := dispatchSize{items: c.slots(primitives.Primitives)}
		if c.constants.ViewIndex = uint32(view); variant&layout.Indexed != 0 {
			size = dispatchSize{indirect: l.candidates}
		}
		err = errors.Join(err, c.step(f, shader, variant, size, l.ranks))
	}
	return err
}

func (c *Cull) listClusters(f *frame.Frame) error {
	clusters, variant := c.slots(primitives.Clusters), c.boundsVariant()
	if c.clusterCount.requested = clusters > 0; clusters == 0 {
		return nil
	}
	c.constants.Rows = c.rowsFor(primitives.Clusters)
	err := errors.Join(c.empty(f, c.clusterChunks, 2*clusters/layout.Chunk), c.step(f, cullClustersShader, variant, dispatchSize{indirect: c.visible}, c.clusterChunks))
	if err != nil || !c.Changes.Seen.LargeClusterSpans {
		return err
	}
	return c.step(f, cullClustersShader, variant|layout.OfChunks, dispatchSize{indirect: c.clusterChunks}, c.clusterChunks)
}

// step binds what cull.glsl declares, and one buffer of the kernel's own.
func (c *Cull) step(f *frame.Frame, shader shaders.Shader, variant layout.Variant, size dispatchSize, own resource.Bindable) error {
	x := c.Index
	return c.run(f, shaders.Key{Shader: shader, Variant: variant}, size, words.Of(&c.constants),
		x.table, x.boxes, x.loose, c.viewBuffer, c.levels, c.lists[c.constants.ViewIndex].candidates, own)
}
