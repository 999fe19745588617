package passes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
)

// Advance is device motion.
func (s *Scene) Advance(f *frame.Frame) error {
	step := shaders.Step{Count: uint32(s.changes.Moving), Dt: s.header.Dt}
	return s.run(f, shaders.Motion, reach{items: s.changes.Moving}, shaders.Words(&step))
}

// Rebase does on the device what the scene's feed has done on the host.
func (s *Scene) Rebase(f *frame.Frame, shift mgl32.Vec3) error {
	h := &s.header
	for i, plane := range h.Planes {
		h.Planes[i][3] += mgl32.Vec4(plane).Vec3().Dot(shift)
	}
	h.Eye = mgl32.Vec4(h.Eye).Sub(shift.Vec4(0))
	s.fillHeader()

	c := shaders.Shift{
		Shift:      shift,
		Actors:     uint32(Slots(s.changes, primitives.Actors)),
		Primitives: uint32(Slots(s.changes, primitives.Primitives)),
		Offsets:    uint32(s.mirror.Columns[feed.OffsetColumn].Slots),
		Clusters:   uint32(Slots(s.changes, primitives.Clusters)),
	}
	return s.run(f, shaders.Rebase, reach{items: int(max(c.Actors, c.Primitives, c.Clusters))}, shaders.Words(&c))
}
