package rts

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	shift = 10
	one   = 1 << shift // a cell's side, in fixed point
)

type vec struct{ X, Y int32 }

func (a vec) add(b vec) vec     { return vec{a.X + b.X, a.Y + b.Y} }
func (a vec) sub(b vec) vec     { return vec{a.X - b.X, a.Y - b.Y} }
func (a vec) plus(n int32) vec  { return vec{a.X + n, a.Y + n} }
func (a vec) dot(b vec) int32   { return a.X*b.X + a.Y*b.Y }
func (a vec) longest() int32    { return max(a.X, -a.X, a.Y, -a.Y) }
func (a vec) cell() image.Point { return image.Pt(int(a.X>>shift), int(a.Y>>shift)) }

// scale rounds towards zero, so that no direction is favoured.
func (a vec) scale(times, over int32) vec { return vec{a.X * times / over, a.Y * times / over} }

func (a vec) length() int32 { return int32(math.Sqrt(float64(a.dot(a)))) }

// direction has a length of about one. A long vector is first shortened, so that its square fits.
func (a vec) direction() vec {
	a = a.scale(1, 1<<max(bits.Len32(uint32(a.longest()))-14, 0))
	return a.scale(one, max(a.length(), 1))
}

func middleOf(cell vec) vec { return cell.scale(one, 1).plus(one / 2) }

func (a vec) world() mgl32.Vec3 { return mgl32.Vec3{float32(a.X) / one, float32(a.Y) / one, 0} }

// facing is the turn about z from the x axis to a direction.
func (a vec) facing() mgl32.Quat {
	if a.X < 0 {
		return mgl32.Quat{W: float32(a.Y), V: mgl32.Vec3{0, 0, float32(one - a.X)}}
	}
	return mgl32.Quat{W: float32(one + a.X), V: mgl32.Vec3{0, 0, float32(a.Y)}}
}

func (a vec) left() vec { return vec{-a.Y, a.X} }
func (a vec) sign() vec { return vec{int32(cmp.Compare(a.X, 0)), int32(cmp.Compare(a.Y, 0))} }

func (a vec) clamp(low, high vec) vec {
	return vec{min(max(a.X, low.X), high.X), min(max(a.Y, low.Y), high.Y)}
}

// lane is how far an offset lies to the left of an axis, in 64ths of a cell.
func (a vec) lane(axis vec) int32 { return a.scale(1, 16).dot(axis.left()) / one }

func vecOf(p image.Point) vec { return vec{int32(p.X), int32(p.Y)} }

// A packed vector is a direction or a cell, in the halves of a word.
type packed uint32

func (a vec) pack() packed   { return packed(uint16(a.X)) | packed(a.Y)<<16 }
func (p packed) unpack() vec { return vec{int32(int16(p)), int32(p) >> 16} }

func abs(n int32) int32 { return max(n, -n) }
