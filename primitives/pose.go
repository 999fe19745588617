package primitives

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

// A pose is an actor's rotation, of unit length, and its scale.
type pose struct {
	rotation mgl64.Quat
	scale    mgl64.Vec3
}

func (s *Scene) poseOf(actor uint32) pose {
	const zeroBelow = 1e-30 // as on the device
	packed := s.rotations.get(actor)
	q := mgl64.Quat{W: float64(packed[3]), V: precision.Widen(packed.Vec3())}
	if square := q.Dot(q); square > zeroBelow {
		q = q.Scale(1 / math.Sqrt(square))
	} else {
		q = mgl64.QuatIdent()
	}
	return pose{q, precision.Widen(s.scales.get(actor))}
}

// axes takes a position on the actor to one that is relative to it in the world.
func (p pose) axes() mgl64.Mat3 { return p.rotation.Mat4().Mat3().Mul3(mgl64.Diag3(p.scale)) }

// carry gives a passenger's pose in the world, as carry.comp does. Each of its axes is stretched as much as the
// carrier stretches that direction, so nothing is sheared. A carrier that is mirrored mirrors the rotation too.
func (p pose) carry(passenger pose) pose {
	var signs mgl64.Vec3
	for axis, factor := range p.scale {
		signs[axis] = 1
		if factor < 0 {
			signs[axis] = -1
		}
	}
	stretched := mgl64.Diag3(p.scale).Mul3(passenger.rotation.Mat4().Mat3())
	for axis, sign := range signs {
		passenger.scale[axis] *= sign * stretched.Col(axis).Len()
		passenger.rotation.V[axis] *= signs[(axis+1)%3] * signs[(axis+2)%3]
	}
	return pose{p.rotation.Mul(passenger.rotation), precision.Widen(precision.SaturateAll(passenger.scale))}
}

func (p pose) packedRotation() mgl32.Vec4 {
	return precision.SaturateAll(p.rotation.V).Vec4(float32(p.rotation.W))
}
