package primitives

import (
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// safeShift is half the step between the two largest float32s, so a smaller shift overflows nothing.
const safeShift = 1 << 103

// points yields all that is relative to the origin.
func (s *Scene) points() iter.Seq[*mgl32.Vec3] {
	return func(yield func(*mgl32.Vec3) bool) {
		for _, list := range [...][]mgl32.Vec3{s.positions.values, s.placing.guesses} {
			for i := range list {
				if !s.groups.passengers.has(uint32(i)) && !yield(&list[i]) {
					return
				}
			}
		}
		for i := range s.bands.viewers {
			if !yield(&s.bands.viewers[i]) {
				return
			}
		}
		for i := range s.offsets.values {
			if !yield(&s.offsets.values[i].target) {
				return
			}
		}
	}
}

func (f *sceneFeed) CheckRebase(shift mgl32.Vec3) error {
	s := f.scene
	if max(shift[0], -shift[0], shift[1], -shift[1], shift[2], -shift[2]) < safeShift {
		return nil
	}
	if s.positions.sink != nil || s.deviceKnowsMore() {
		return fmt.Errorf("the shift %v could make a position that only the device has %w: keep it under 1e31", shift, ErrNotFinite)
	}
	s.flushMoves()
	for p := range s.points() {
		if shifted := p.Sub(shift); !finite(&shifted) {
			return fmt.Errorf("the shift %v takes the position %v to %v, which is %w", shift, *p, shifted, ErrNotFinite)
		}
	}
	return nil
}

func (f *sceneFeed) Rebase(shift mgl32.Vec3) {
	s := f.scene
	s.origin = s.origin.Add(mgl64.Vec3{float64(shift[0]), float64(shift[1]), float64(shift[2])})
	f.changes.Origin = s.origin
	for p := range s.points() {
		p[0], p[1], p[2] = p[0]-shift[0], p[1]-shift[1], p[2]-shift[2]
	}
}
