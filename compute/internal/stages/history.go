package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	historyShader  shaders.Shader = "history"
	teleportShader shaders.Shader = "teleport"
)

// keepHistory makes the last frame's transforms the previous ones. Those that did not change are equal
// already, so if most did, one copy of the whole buffer does the same with less traffic.
func (d *Derive) keepHistory(f *frame.Frame) error {
	if d.hasWork() && 2*d.changes() > d.slots(primitives.Primitives) {
		d.previous.copyFrom(f, d.transforms, gpu.Region{Words: d.transforms.words})
		return nil
	}
	for part, variant := range [listParts]layout.Variant{translatedPart: layout.Translating} {
		if head := d.heads[part]; d.filled[part] {
			if err := d.run(f, shaders.Key{Shader: historyShader, Variant: variant}, dispatchSize{indirect: head}, nil, head); err != nil {
				return err
			}
		}
	}
	return nil
}

// changes estimates the length of the changed list as it stands. What passes change is known only some frames late.
func (d *Derive) changes() int {
	if d.simulation.enabled() {
		return max(d.hostChanges, d.count.latest)
	}
	return d.hostChanges
}

// estimateHostChanges takes every actor to have as many primitives.
func (d *Derive) estimateHostChanges() int {
	c := d.Changes
	actors := max(c.Moved, c.Animated, c.Columns[feed.RotationColumn].Dirty.Len(), c.Columns[feed.ScaleColumn].Dirty.Len())
	if a := &c.Attachments; a.Passengers > 0 {
		actors += a.Carried + d.carry.estimateCarriedByMovers()
	}
	return max(len(c.Stale), min(actors, c.Actors)*c.Primitives/max(c.Actors, 1))
}

// RecordTeleports is the stage after deriving.
func (d *Derive) RecordTeleports(f *frame.Frame) error {
	list := d.Changes.Teleported
	if len(list) == 0 {
		return nil
	}
	if err := d.teleported.Send(d.Ring, f, list); err != nil {
		return err
	}
	d.teleportedCount = uint32(len(list))
	return d.run(f, shaders.Key{Shader: teleportShader}, dispatchSize{items: len(list)}, words.Of(&d.teleportedCount), d.teleported)
}
