package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

const historyShader shaders.Shader = "history"

// keepHistory makes the last frame's transforms the previous ones. Those that did not change are equal
// already, so if most did, one copy of the whole buffer does the same with less traffic.
func (d *Derive) keepHistory(f *frame.Frame) error {
	if d.hasWork() && 2*d.lastChanges() > d.slots(primitives.Primitives) && d.transforms.words > 0 {
		d.previous.copyFrom(f, d.transforms, vk.Region{Words: d.transforms.words})
		return nil
	}
	for part, variant := range [listParts]shaders.Variant{translatedPart: translating} {
		if head := d.heads[part]; d.filled[part] {
			if err := d.run(f, shaders.Key{Shader: historyShader, Variant: variant}, dispatchSize{indirect: head}, nil, head); err != nil {
				return err
			}
		}
	}
	return nil
}

// lastChanges estimates the length of the last changed list. What passes change is known only some frames late.
func (d *Derive) lastChanges() int {
	if d.simulation.enabled() {
		return max(d.hostChanges, d.count.latest)
	}
	return d.hostChanges
}

// estimateHostChanges takes every actor to have as many primitives.
func (d *Derive) estimateHostChanges() int {
	c := d.Changes
	actors := max(c.Moved, c.Animated, c.Columns[feed.RotationColumn].Dirty.Len(), c.Columns[feed.ScaleColumn].Dirty.Len())
	return max(len(c.Stale), min(actors, c.Actors)*c.Primitives/max(c.Actors, 1))
}
