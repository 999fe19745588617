package stages

import (
	"errors"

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

type cullConstants struct{ ViewCount, DrawsInView, Meshes, PerLevel, Nodes, Rows, AllDraws, Turns uint32 }

// compactBits are those that cull_compact is specialised for.
var compactBits = layout.Indexed | layout.HasLODs

// candidatesHead comes before the views' buckets, as in cull.glsl.
type candidatesHead struct {
	listHead
	Counts, BucketCounts [layout.MaxViews]uint32
}

// groupsInRow is the most that every device dispatches along one axis.
const groupsInRow = 65535

// softwareTurns is how many candidates an invocation takes on a software device, where each lane loads the view by itself.
const softwareTurns = 16

// Cull writes the visible lists and the indirect draws. It is off until Enable.
type Cull struct {
	*Context
	Counts *Counts
	Index  *Index
	Draws  *Array

	meshes                           MeshTable
	views                            []View
	hasLODs                          bool // it stays set, as the scene's variant bits do
	loaded, viewsUnsent, drawsUnsent bool
	constants                        cullConstants
	sumSteps                         []shaders.SumStep
	emptyHead                        candidatesHead

	visible, drawCounts, viewBuffer, levels, clusterChunks *Array
	candidates, ranks                                      *Array // of all views
	visibleCount, clusterCount, allVisible                 *counter
	candidateCounts                                        []*counter // by view
}

// Enable comes before the first frame, and SetViews after it. A level of detail has so many draws: 1, or 2 to split
// static primitives from moving ones.
func (c *Cull) Enable(perLevel int) {
	c.constants = cullConstants{PerLevel: uint32(perLevel), Turns: 1}
	if c.isSoftware() {
		c.constants.Turns = softwareTurns
	}
	c.visible = c.allocateUnsized(layout.Visible)
	c.Draws = c.allocateUnsized(layout.Draws)
	c.drawCounts = c.allocateUnsized(layout.DrawCounts)
	c.ranks = c.allocateUnsized(layout.Ranks)
	c.viewBuffer = c.newArray(fixed("cull views", layout.MaxViews*words.In[View]()))
	c.levels = c.newScratch("mesh levels", words.In[Levels]())
	c.clusterChunks = c.newScratch("cluster chunks", 1)
	c.candidates = c.newScratch("candidates", 1)
	for view := range layout.MaxViews {
		count := c.Counts.add(c.candidates, noColumn)
		count.at = layout.ListHead + view
		c.candidateCounts = append(c.candidateCounts, count)
	}
	c.visibleCount = c.Counts.add(c.visible, columns.Visible)
	c.clusterCount = c.Counts.add(c.allocate(layout.VisibleClusters), columns.VisibleClusters)
	c.allVisible = c.Counts.add(c.drawCounts, noColumn)
}

// Enabled reports whether Enable was called.
func (c *Cull) Enabled() bool { return c.Draws != nil }

func (c *Cull) isSoftware() bool { return c.Ring.Device.Info().Type == gpu.Software }

// Candidates is how many primitives all views tested, in the last frame with an index that has finished.
func (c *Cull) Candidates() (count int) {
	for _, ofView := range c.candidateCounts[:len(c.views)] {
		count += ofView.latest
	}
	return count
}

// Check refuses a mesh that has no draw, and a scene whose lists would not fit.
func (c *Cull) Check(changes *feed.Changes) error {
	if !c.Enabled() {
		return nil
	}
	if err := c.checkLists(len(c.views), Slots(changes, primitives.Primitives)); err != nil {
		return err
	}
	if !c.loaded {
		return CheckMeshes(changes, c.Meshes())
	}
	return checkChangedMeshes(changes, c.Meshes())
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
	if err := errors.Join(c.sendDraws(f), c.sendViews(f)); err != nil {
		return err
	}
	c.drawCounts.clear(f)
	c.constants.Nodes = c.Index.current.constants.Nodes
	c.constants.Rows = uint32(c.mostGroups()/groupsInRow + 1)
	c.visibleCount.requested, c.allVisible.requested, c.allVisible.watched = true, c.slots(primitives.Primitives) >= layout.MinIndexedSlots, true
	variant := c.candidatesVariant()
	return errors.Join(c.selectCandidates(f), c.overCandidates(f, cullCountShader, variant), c.prefixSum(f, c.drawCounts, c.sumSteps),
		c.step(f, cullDrawsShader, 0, dispatchSize{items: max(int(c.constants.AllDraws), 1)}, nil),
		c.overCandidates(f, cullCompactShader, variant&compactBits), c.listClusters(f))
}

// mostGroups is how many workgroups it takes to test every slot in every view.
func (c *Cull) mostGroups() int {
	return len(c.views) * divideUp(c.slots(primitives.Primitives), int(c.constants.Turns)*groupSize)
}

func divideUp(count, by int) int { return (count + by - 1) / by }

func (c *Cull) selectCandidates(f *frame.Frame) error {
	if !c.Index.Built() {
		return nil
	}
	for _, count := range c.candidateCounts[:len(c.views)] {
		count.requested, count.watched = true, true
	}
	nodes := int(c.constants.Nodes)
	if err := c.empty(f, c.candidates, len(c.views)*nodes*nodeBuckets); err != nil {
		return err
	}
	groups := len(c.views) * divideUp(nodes, groupSize)
	return c.step(f, cullSelectShader, 0, dispatchSize{items: groups * groupSize}, nil)
}

// empty readies a list with room for so many words. The candidates' head is the longest, so it serves for any.
func (c *Cull) empty(f *frame.Frame, list *Array, room int) error {
	c.emptyHead.listHead = listHead{Y: c.constants.Rows, Z: 1}
	head := words.Of(&c.emptyHead)
	err := list.reserve(f, len(head)+room)
	if err == nil {
		list.write(f, head)
	}
	return err
}

func (c *Cull) candidatesVariant() layout.Variant {
	variant := c.Index.variant()
	if c.hasLODs {
		variant |= layout.HasLODs
	}
	return variant | c.grouping()
}

// overCandidates is one dispatch for all views.
func (c *Cull) overCandidates(f *frame.Frame, shader shaders.Shader, variant layout.Variant) error {
	size := dispatchSize{items: c.mostGroups() * groupSize}
	if c.Index.Built() {
		size = dispatchSize{indirect: c.candidates}
	}
	return c.step(f, shader, variant, size, c.ranks)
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
	x := c.Index.current
	return c.run(f, shaders.Key{Shader: shader, Variant: variant}, size, words.Of(&c.constants),
		x.table, x.boxes, x.loose, c.viewBuffer, c.levels, c.candidates, own)
}
