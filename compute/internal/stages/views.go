package stages

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// A View is as in cull.glsl.
type View struct {
	Planes   [6][4]float32 // of unit normal, and facing inwards
	Eye      mgl32.Vec4    // with the greatest distance
	Mask     uint32
	IsPlaced uint32 // or it has no eye to measure from
	_        [2]uint32
}

// SetViews replaces them all, unless their lists or draws would not fit the device.
func (c *Cull) SetViews(views ...View) error {
	if len(views) != len(c.views) {
		if err := errors.Join(c.checkLists(len(views), int(c.header.PrimitiveSlots)), c.checkDraws(len(views), c.DrawCount())); err != nil {
			return err
		}
		c.drawsUnsent = true
	}
	c.views = append(c.views[:0], views...)
	c.noteViews()
	return nil
}

// SetMainView leaves the others as they are.
func (c *Cull) SetMainView(view View) {
	c.views[0] = view
	c.noteViews()
}

func (c *Cull) noteViews() {
	c.header.Planes, c.header.Eye, c.viewsUnsent = c.views[0].Planes, c.views[0].Eye, true
}

// Views is how many there are.
func (c *Cull) Views() int { return len(c.views) }

// checkLists refuses more slots than the visible list holds for so many views.
func (c *Cull) checkLists(views, slots int) error {
	device, list := c.Ring.Device.Info(), c.visible.Shape
	list.Width *= views
	return list.Check(&device, slots)
}

// sendViews also gives each view room to list every primitive.
func (c *Cull) sendViews(f *frame.Frame) error {
	if c.viewsUnsent {
		c.viewBuffer.write(f, words.OfSlice(c.views))
		c.viewsUnsent = false
	}
	slots, room := len(c.views)*c.slots(primitives.Primitives), len(c.views)*c.room(primitives.Primitives)
	return errors.Join(c.visible.reserveWithRoom(f, slots, room), c.ranks.reserveWithRoom(f, slots, room))
}

// rebase has the views and the index follow the origin.
func (c *Cull) rebase(shift mgl32.Vec3) {
	if c.Index.shift = shift; len(c.views) == 0 {
		return
	}
	for i := range c.views {
		v := &c.views[i]
		for j, plane := range v.Planes {
			v.Planes[j][3] += mgl32.Vec4(plane).Vec3().Dot(shift)
		}
		v.Eye = v.Eye.Sub(shift.Vec4(0))
	}
	c.noteViews()
}
