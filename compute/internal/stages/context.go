// Package stages has the parts of a frame that run kernels over a mirrored scene. Each stage is a type
// that owns its kernels and allocates its rows of the table of layouts; package compute lists them in order.
//
// A kernel gets the buffers of set 0 by their binding numbers, and its barriers from what its SPIR-V declares.
package stages

import (
	"iter"

	"github.com/throng/throng/compute/internal/barrier"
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

// A Context is what all stages share: the frame's inputs, and set 0.
type Context struct {
	Ring    *frame.Ring
	Pool    *resource.Pool
	Kernels *shaders.Cache
	Mirror  *upload.Mirror

	// Of the frame that is being recorded.
	Changes *feed.Changes
	Number  int
	Dt      float32

	header      headerBuffer
	variant     layout.Variant                        // as of the last frame, so it also holds between frames
	set0        [layout.MaxBindings]resource.Bindable // nil where a stage is off
	arrays      []*Array                              // all that grow with the scene
	placeholder *Array                                // bound in place of whatever is not in use, and never touched

	uses     []barrier.Use // scratch for a dispatch, like bindings
	bindings []gpu.Binding
}

// NewContext comes before the stages are made. Their buffers get memory in the first [Context.Prepare].
func NewContext(ring *frame.Ring, pool *resource.Pool, kernels *shaders.Cache, mirror *upload.Mirror) *Context {
	c := &Context{Ring: ring, Pool: pool, Kernels: kernels, Mirror: mirror}
	c.header.array = c.allocateTimes(layout.Scene, words.In[header]())
	c.placeholder = c.newPrivateArray(fixed("placeholder", gpu.BindingAlignment))
	return c
}

// BindColumns comes once the mirror has them.
func (c *Context) BindColumns() {
	for _, column := range c.Mirror.Columns {
		c.bind(column.Row, column)
	}
}

func (c *Context) bind(row *layout.Row, r resource.Bindable) {
	if row.Binding != layout.Unbound {
		c.set0[row.Binding] = r
	}
}

// At returns what lies at a binding of set 0.
func (c *Context) At(binding uint32) resource.Bindable { return c.OrPlaceholder(c.set0[binding]) }

// OrPlaceholder stands a small buffer in for one that is not in use, since a binding cannot be empty.
func (c *Context) OrPlaceholder(r resource.Bindable) resource.Bindable {
	if r == nil || r.Binding().Words == 0 {
		return c.placeholder
	}
	return r
}

// SceneArrays yields the stages' arrays in set 0, by binding.
func (c *Context) SceneArrays() iter.Seq[*Array] {
	return func(yield func(*Array) bool) {
		for _, r := range c.set0 {
			if a, ok := r.(*Array); ok && !yield(a) {
				return
			}
		}
	}
}

// Slots is how many a table has; a list has one.
func Slots(changes *feed.Changes, table primitives.Table) int {
	switch table {
	case primitives.Actors:
		return changes.Columns[feed.StateColumn].Slots
	case primitives.Primitives:
		return changes.Columns[feed.PrimitiveStateColumn].Slots
	case primitives.Clusters:
		return changes.Columns[feed.ClusterColumn].Slots
	default:
		return 1
	}
}

func (c *Context) slots(table primitives.Table) int { return Slots(c.Changes, table) }

// room is how many slots the scene has reserved.
func (c *Context) room(table primitives.Table) int {
	switch table {
	case primitives.Actors:
		return c.Changes.ActorRoom
	case primitives.Primitives:
		return c.Changes.PrimitiveRoom
	default:
		return 0
	}
}

// Check refuses a scene for which some array would not fit a binding.
func (c *Context) Check(changes *feed.Changes) error {
	device := c.Ring.Device.Info()
	for _, a := range c.arrays {
		if err := a.Check(&device, Slots(changes, a.Per)); err != nil {
			return err
		}
	}
	return nil
}

// Prepare is the stage after the upload: it fills in the header, and grows the arrays along with the scene.
func (c *Context) Prepare(f *frame.Frame) error {
	c.fillHeader()
	c.noteVariant()
	for _, a := range c.arrays {
		if err := a.reserveWithRoom(f, c.slots(a.Per), c.room(a.Per)); err != nil {
			return err
		}
	}
	return c.placeholder.reserve(f, 1)
}
