package stages

import (
	"errors"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	markShader    shaders.Shader = "mark"
	followShader  shaders.Shader = "follow"
	descendShader shaders.Shader = "descend"
)

type markConstants struct{ Count, Stamp, Rows uint32 }

// grouping has a workgroup take one atomic for all its items, except on a software device: there atomics meet no contention, and barriers are dear.
func (c *Context) grouping() layout.Variant {
	if c.Ring.Device.Info().Type == gpu.Software {
		return 0
	}
	return layout.Grouped
}

// markForFull lists all that needs more than a new translation.
func (d *Derive) markForFull(f *frame.Frame) error {
	c := d.Changes
	if err := d.markDescendants(f); err != nil {
		return err
	}
	if err := d.markSent(f, 0, d.stale, c.Stale, len(c.Stale)); err != nil || d.allStale() {
		return err
	}
	if err := d.markSent(f, layout.OfChunks, d.memberChunks, c.Large.Members, len(c.Large.Members)/2); err != nil {
		return err
	}
	for _, column := range [...]int{feed.RotationColumn, feed.ScaleColumn} {
		if err := d.markDirty(f, layout.OfActors, column); err != nil {
			return err
		}
	}
	if d.carry.turned() {
		if err := d.markCarried(f); err != nil {
			return err
		}
	}
	if err := d.mark(f, layout.OfActors, d.Mirror.Columns[feed.AnimatedColumn], c.Animated); err != nil || d.partOfMoves() != fullPart {
		return err
	}
	return d.markMoves(f, 0)
}

// markDescendants comes while the list has only what passes turned. The device has no links to children, so it visits every primitive.
func (d *Derive) markDescendants(f *frame.Frame) error {
	if !d.simulation.turns || !d.Changes.Seen.Parents {
		return nil
	}
	return d.run(f, shaders.Key{Shader: descendShader}, dispatchSize{items: d.slots(primitives.Primitives)}, nil)
}

// markMoves lists the primitives of the actors that the host or a velocity has moved, and of their passengers.
func (d *Derive) markMoves(f *frame.Frame, variant layout.Variant) error {
	if err := d.markDirty(f, variant|layout.OfActors, feed.PositionColumn); err != nil {
		return err
	}
	if err := d.mark(f, variant|layout.OfActors, d.carry.actors, d.Changes.Attachments.Positioned); err != nil {
		return err
	}
	if err := d.mark(f, variant|layout.OfActors, d.Mirror.Columns[feed.MoverColumn], d.Changes.Moving); err != nil || d.carry.turned() {
		return err
	}
	return d.markCarried(f)
}

// markCarried lists the primitives of the passengers that changed before the passes. It serves either part of the list, as the second's head is reset after the first is made.
func (d *Derive) markCarried(f *frame.Frame) error {
	return d.followList(f, shaders.Key{Shader: followShader, Variant: d.grouping()}, d.carry.beforePasses.moves())
}

// followList takes a list of actors that the device has filled, or nil.
func (d *Derive) followList(f *frame.Frame, key shaders.Key, moves *Array) error {
	constants := markConstants{Stamp: d.header.Stamp, Rows: d.listRows()}
	return d.run(f, key, dispatchSize{indirect: moves}, words.Of(&constants), moves, d.heads[translatedPart], nil)
}

// followTranslates is false if a primitive takes a loop, for an actor with many would then take too long.
func (d *Derive) followTranslates() bool {
	return d.derivingVariant()&(layout.HasParents|layout.HasSmallClusterSpans) == 0
}

// follow lists the primitives of the actors that passes moved, and of their passengers.
func (d *Derive) follow(f *frame.Frame) error {
	if !d.simulation.enabled() {
		return nil
	}
	key, moves := shaders.Key{Shader: followShader, Variant: d.grouping()}, d.simulation.moves.list
	if d.followTranslates() {
		key.Variant |= d.derivingVariant() | layout.Translating
	}
	chunks := d.Changes.Large.DeviceMembers
	if err := errors.Join(d.followList(f, key, moves), d.followList(f, key, d.carry.afterPasses.moves())); err != nil || len(chunks) == 0 {
		return err
	}
	constants := markConstants{Count: uint32(len(chunks) / 2), Stamp: d.header.Stamp, Rows: d.listRows()}
	if err := d.deviceMemberChunks.Send(d.Ring, f, chunks); err != nil {
		return err
	}
	key.Variant |= layout.OfChunks
	return d.run(f, key, dispatchSize{items: len(chunks) / 2 * layout.ChunkLanes}, words.Of(&constants), moves, d.heads[translatedPart], d.deviceMemberChunks)
}

// oneListMarks reports whether all of the frame's work is in one of markMoves's two lists.
func (d *Derive) oneListMarks() bool {
	c := d.Changes
	attachments := d.carry.beforePasses.ran || c.Attachments.Positioned > 0
	return !d.filled[fullPart] && !attachments && len(c.Large.Clusters) == 0 && min(c.Moving, c.Columns[feed.PositionColumn].Dirty.Len()) == 0
}

func (d *Derive) markDirty(f *frame.Frame, variant layout.Variant, index int) error {
	column := d.Mirror.Columns[index]
	if column.Dirty.Len() == 0 {
		return nil
	}
	list, err := column.DirtyList(d.Ring, f)
	if err != nil {
		return err
	}
	return d.mark(f, variant, list, column.Dirty.Len())
}

func (d *Derive) markSent(f *frame.Frame, variant layout.Variant, list *upload.List, indexes []uint32, count int) error {
	if count == 0 {
		return nil
	}
	if err := list.Send(d.Ring, f, indexes); err != nil {
		return err
	}
	return d.mark(f, variant, list, count)
}

func (d *Derive) mark(f *frame.Frame, variant layout.Variant, list resource.Bindable, count int) error {
	size := dispatchSize{items: count}
	if variant&layout.OfChunks != 0 {
		size.items *= layout.ChunkLanes
	}
	constants := markConstants{Count: uint32(count), Stamp: d.header.Stamp, Rows: d.listRows()}
	return d.run(f, shaders.Key{Shader: markShader, Variant: variant | d.grouping()}, size, words.Of(&constants), list, d.heads[translatedPart])
}
