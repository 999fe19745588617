// Package passes runs kernels over a mirrored scene: motion, derived data, rebasing, culling and
// users' own. A kernel gets its buffers by their binding numbers in throng.glsl, and its barriers
// from what its code declares.
package passes

import (
	"iter"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// Bindings in set 0. The scene's columns come after the header, each at its index plus one.
const (
	headerBinding    = 0
	transformBinding = feed.FirstFieldColumn + iota
	previousBinding
	boundsBinding
	worldClusterBinding
	changedBinding
	visibleBinding
	visibleClusterBinding
	DrawBinding // of the VkDrawIndexedIndirectCommand records
	stampBinding
	generationBinding
	rankBinding
	tallyBinding
	movedBinding

	bindingCount
)

const (
	listHeadWords = 4
	matrixLayout  = "row0:ffff row1:ffff row2:ffff"
)

// A Scene is all that kernels can see of a scene on the device.
type Scene struct {
	ring    *frame.Ring
	mirror  *upload.Mirror
	changes *feed.Changes

	arrays   [bindingCount]*Array // nil for a column, and for culling's if there is none
	outboxes []*Outbox
	writes   []write
	buffers  []*UserBuffer
	unused   *Array // bound in place of whatever is not in use, and never touched
	header   shaders.Scene
	outdated bool // the device's header is not this one

	programs map[programKey]*Program
	deriver  deriver
	culler   culler
	counter  counter
}

// NewScene returns a scene whose buffers are made by the first [Scene.Begin].
func NewScene(ring *frame.Ring, mirror *upload.Mirror) *Scene {
	s := &Scene{ring: ring, mirror: mirror, programs: map[programKey]*Program{}}
	s.unused = &Array{Name: "unused", Per: primitives.List, Width: vk.BindingAlignment}
	s.arrays[headerBinding] = &Array{Name: "scene", Per: primitives.List, Width: len(shaders.Words(&s.header))}
	s.arrays[transformBinding] = &Array{Name: "local_to_world", Per: primitives.Primitives, Layout: matrixLayout, Width: 12}
	s.arrays[previousBinding] = &Array{Name: "previous_local_to_world", Per: primitives.Primitives, Layout: matrixLayout, Width: 12}
	s.arrays[boundsBinding] = &Array{Name: "world_bounds", Per: primitives.Primitives, Layout: "center:fff radius:f", Width: 4}
	s.arrays[worldClusterBinding] = &Array{Name: "world_cluster", Per: primitives.Clusters, Layout: "position:fff holder:u center:fff radius:f", Width: 8}
	s.arrays[changedBinding] = newList("changed", primitives.Primitives)
	s.arrays[stampBinding] = &Array{Name: "stamps", Per: primitives.Primitives, Width: 1}
	s.arrays[generationBinding] = &Array{Name: "generations", Per: primitives.Primitives, Width: 1}
	s.deriver.init()
	return s
}

func newList(name string, of primitives.Table) *Array {
	return &Array{Name: name, Per: of, Layout: "u", Head: listHeadWords, Width: 1}
}

// Arrays yields those that exist, with their bindings; -1 for users' own.
func (s *Scene) Arrays() iter.Seq2[int, *Array] {
	return func(yield func(int, *Array) bool) {
		for binding, a := range s.arrays {
			if a != nil && !yield(binding, a) {
				return
			}
		}
		for _, b := range s.buffers {
			if !yield(-1, &b.Array) {
				return
			}
		}
	}
}

// Resource is what lies at a binding of set 0.
func (s *Scene) Resource(binding int) Resource {
	if a := s.arrays[binding]; a != nil {
		return s.OrUnused(a)
	}
	if binding <= feed.FirstFieldColumn {
		return s.OrUnused(s.mirror.Columns[binding-1])
	}
	return s.unused
}

// OrUnused stands a small buffer in for a resource that is not in use, since a binding cannot be empty.
func (s *Scene) OrUnused(r Resource) Resource {
	if r.Binding().Words == 0 {
		return s.unused
	}
	return r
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

// Check refuses a scene that the passes cannot take. It changes nothing.
func (s *Scene) Check(changes *feed.Changes) error {
	device := s.ring.Device.Info()
	for _, a := range s.Arrays() {
		if err := a.check(device, Slots(changes, a.Per)); err != nil {
			return err
		}
	}
	return s.culler.checkMeshes(changes, s.changes == nil)
}

// Begin follows a frame's upload: it grows the arrays along with the scene.
func (s *Scene) Begin(f *frame.Frame, changes *feed.Changes, number int, dt float32) error {
	s.changes, s.header.Frame, s.header.Dt = changes, uint32(number), dt
	s.fillHeader()
	for _, a := range s.Arrays() {
		if err := a.reserve(s.ring.Device, f, Slots(changes, a.Per)); err != nil {
			return err
		}
	}
	return s.unused.reserve(s.ring.Device, f, 1)
}

// fillHeader is done in the frame, as the changes may have moved on by the time of an aside.
func (s *Scene) fillHeader() {
	h, c := &s.header, s.changes
	h.ActorSlots = uint32(Slots(c, primitives.Actors))
	h.PrimitiveSlots = uint32(Slots(c, primitives.Primitives))
	h.ClusterSlots = uint32(Slots(c, primitives.Clusters))
	for i := range feed.FirstFieldColumn {
		if c.Columns[i].Slots > 0 {
			h.Used |= 1 << (i + 1)
		}
	}
	h.ViewerCount, h.BandCount = uint32(len(c.Viewers)), uint32(len(c.Bands))
	for i, viewer := range c.Viewers {
		h.Viewers[i] = viewer.Vec4(0)
	}
	copy(h.Bands[:], c.Bands)
	s.outdated = true
}

// SendHeader brings the device's header up to date. Only a frame that needs it pays for it.
func (s *Scene) SendHeader(f *frame.Frame) {
	if s.outdated {
		s.arrays[headerBinding].write(f, shaders.Words(&s.header))
		s.outdated = false
	}
}

// Close frees everything. The device must have finished every frame.
func (s *Scene) Close() {
	for _, a := range s.Arrays() {
		a.buffer.Close()
	}
	for _, b := range s.buffers {
		b.kept.buffer.Close()
	}
	s.unused.buffer.Close()
	for _, p := range s.programs {
		p.Close()
	}
	s.deriver.close()
	s.counter.close()
	for _, o := range s.outboxes {
		o.close()
	}
}
