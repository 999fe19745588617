package stages

import (
	"errors"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	deriveShader    shaders.Shader = "derive"
	translateShader shaders.Shader = "translate"
	clustersShader  shaders.Shader = "clusters"
)

type clustersConstants struct{ Count, Stamp uint32 }

// The changed list has two parts. The first is derived in full. In the second only the actors'
// positions have changed, which takes a third of the words.
const (
	fullPart = iota
	translatedPart
	listParts
)

// Derive keeps world transforms, bounds and clusters up to date. Its two stages visit what changed in
// this frame and in the last, and in a scene at rest record nothing.
type Derive struct {
	*Context
	simulation *Simulation
	carry      *Carry
	changed    *Array
	count      *counter

	// Each head has the groups to dispatch over its part, and then where the second part starts.
	heads  [listParts]*Array
	filled [listParts]bool // the part may hold something
	empty  listHead

	transforms, previous *Array
	hostChanges          int // about how many primitives the host changed in the last frame that was recorded

	teleportedCount                        uint32
	memberChunks, deviceMemberChunks       *upload.List
	stale, teleported                      *upload.List
	hostClusterChunks, deviceClusterChunks *upload.List
}

// NewDerive declares the derived data.
func NewDerive(c *Context, counts *Counts, simulation *Simulation, carry *Carry) *Derive {
	transforms, previous := c.allocate(layout.LocalToWorld), c.allocate(layout.PreviousLocalToWorld)
	c.allocate(layout.WorldBounds)
	c.allocate(layout.WorldCluster)
	d := &Derive{
		Context: c, simulation: simulation, carry: carry, transforms: transforms, previous: previous, changed: c.allocate(layout.Changed),
		heads: [...]*Array{c.newPrivateArray(fixed("derived_head", layout.ListHead)), c.newPrivateArray(fixed("translated_head", layout.ListHead))},
		stale: upload.NewList(c.Pool), teleported: upload.NewList(c.Pool),
		memberChunks: upload.NewList(c.Pool), deviceMemberChunks: upload.NewList(c.Pool),
		hostClusterChunks: upload.NewList(c.Pool), deviceClusterChunks: upload.NewList(c.Pool),
	}
	c.allocate(layout.Stamps)
	c.allocate(layout.Generations)
	d.count = counts.add(d.changed, columns.Derived)
	return d
}

func (d *Derive) hasWork() bool { return d.filled[fullPart] || d.filled[translatedPart] }

// RecordHistory is the first stage. It copies the last frame's changed transforms to the previous ones, and
// resets the changed list.
func (d *Derive) RecordHistory(f *frame.Frame) error {
	if err := d.keepHistory(f); err != nil {
		return err
	}
	d.hostChanges = d.estimateHostChanges()
	hadWork := d.hasWork() || d.simulation.enabled() // moves need a new stamp, even with no primitives
	if d.filled = d.partsWithWork(); hadWork || d.hasWork() {
		d.changed.write(f, d.emptyHead())
		d.header.Stamp, d.header.dirty = d.header.Stamp+1, true
	}
	return nil
}

// rowsFor is how many rows of groups a dispatch over the longest list needs, on any device.
func (c *Context) rowsFor(table primitives.Table) uint32 {
	const rowItems = 65535 * groupSize
	return uint32(c.slots(table)/rowItems + 1)
}

func (d *Derive) listRows() uint32 { return d.rowsFor(primitives.Primitives) }

func (d *Derive) emptyHead() []uint32 {
	d.empty = listHead{Y: d.listRows(), Z: 1}
	return words.Of(&d.empty)
}

func (d *Derive) partsWithWork() (work [listParts]bool) {
	c := d.Changes
	if c.Primitives == 0 {
		return work
	}
	turned := c.Columns[feed.RotationColumn].Dirty.Len() + c.Columns[feed.ScaleColumn].Dirty.Len()
	work[fullPart] = turned+c.Animated+len(c.Stale)+len(c.Large.Members) > 0 || d.simulation.enabled() || d.carry.turned()
	if d.hostMoves() > 0 && !d.allStale() {
		work[d.partOfMoves()] = true
	}
	work[translatedPart] = work[translatedPart] || d.simulation.enabled() && !d.allStale()
	return work
}

func (d *Derive) hostMoves() int {
	return d.Changes.Moving + d.Changes.Columns[feed.PositionColumn].Dirty.Len() + d.Changes.Attachments.Positioned
}

// allStale is true when loading.
func (d *Derive) allStale() bool { return len(d.Changes.Stale) == d.Changes.Primitives }

// partOfMoves is the full one if the host may have just taken back an actor whose primitives a pass
// has turned. Their local transforms are sent again then, with only its position to say so.
func (d *Derive) partOfMoves() int {
	if d.simulation.enabled() && d.Changes.Columns[feed.LocalColumn].Dirty.Len() > 0 {
		return fullPart
	}
	return translatedPart
}

// Record is the second stage, after the passes that simulate.
func (d *Derive) Record(f *frame.Frame) error {
	if !d.hasWork() {
		return nil
	}
	d.count.requested, d.count.watched = true, d.simulation.enabled()
	for _, head := range d.heads {
		if err := head.reserve(f, 1); err != nil {
			return err
		}
	}
	if d.filled[fullPart] {
		if err := d.deriveInFull(f); err != nil {
			return err
		}
	}
	if d.filled[translatedPart] {
		if err := d.translate(f); err != nil {
			return err
		}
	}
	if err := d.deriveClusterChunks(f, d.hostClusterChunks, d.Changes.Large.Clusters); err != nil || !d.simulation.enabled() {
		return err
	}
	return d.deriveClusterChunks(f, d.deviceClusterChunks, d.Changes.Large.DeviceClusters)
}

func (d *Derive) deriveInFull(f *frame.Frame) error {
	key := shaders.Key{Shader: deriveShader, Variant: d.derivingVariant()}
	if len(d.Changes.Stale) > 0 || d.simulation.bears {
		key.Variant |= layout.HasNewPrimitives
	}
	if err := d.markForFull(f); err != nil {
		return err
	}
	d.heads[fullPart].copyFrom(f, d.changed, gpu.Region{Words: layout.ListHead})
	return d.run(f, key, dispatchSize{indirect: d.changed}, nil)
}

func (d *Derive) translate(f *frame.Frame) error {
	head := d.heads[translatedPart]
	if head.write(f, d.emptyHead()); d.filled[fullPart] {
		head.copyFrom(f, d.changed, gpu.Region{From: listCountAt, To: listCountAt, Words: 1})
	}
	variant := layout.Translating
	if d.oneListMarks() {
		variant |= layout.SoleList
	}
	key, size := shaders.Key{Shader: translateShader, Variant: d.derivingVariant()}, dispatchSize{indirect: head}
	if !d.followTranslates() {
		return errors.Join(d.markMoves(f, variant), d.follow(f), d.run(f, key, size, nil, head))
	}
	if d.hostMoves() == 0 {
		return d.follow(f)
	}
	return errors.Join(d.markMoves(f, variant), d.run(f, key, size, nil, head), d.follow(f))
}

func (d *Derive) deriveClusterChunks(f *frame.Frame, list *upload.List, chunks []uint32) error {
	if len(chunks) == 0 {
		return nil
	}
	if err := list.Send(d.Ring, f, chunks); err != nil {
		return err
	}
	constants := clustersConstants{Count: uint32(len(chunks) / 2), Stamp: d.header.Stamp}
	return d.run(f, shaders.Key{Shader: clustersShader}, dispatchSize{items: len(chunks) / 2 * layout.ChunkLanes}, words.Of(&constants), list)
}
