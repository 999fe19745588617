package rules

import (
	"cmp"
	"image"
	"math"
	"math/bits"
)

// VecOf converts a point as it is.
func VecOf(p image.Point) Vec { return Vec{int32(p.X), int32(p.Y)} }

// Add is a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub is a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Plus adds to both components.
func (a Vec) Plus(n int32) Vec { return Vec{a.X + n, a.Y + n} }

// Scale rounds towards zero, so that no direction is favoured.
func (a Vec) Scale(times, over int32) Vec { return Vec{a.X * times / over, a.Y * times / over} }

// Cell is the one that a position lies in.
func (a Vec) Cell() image.Point { return image.Pt(int(a.X>>Shift), int(a.Y>>Shift)) }

// Direction has a length of about One. A long vector is first shortened, so that its square fits.
func (a Vec) Direction() Vec {
	const mostBits = 14
	if excess := bits.Len32(uint32(a.longest())) - mostBits; excess > 0 {
		a = a.Scale(1, 1<<excess)
	}
	return a.Scale(One, max(root(a.dot(a)), 1))
}

// Pack takes a direction, or a place in half cells.
func (a Vec) Pack() Packed { return Packed(uint16(a.X)) | Packed(a.Y)<<16 }

// Unpack is the inverse of Pack.
func (p Packed) Unpack() Vec { return Vec{int32(int16(p)), int32(p) >> 16} }

func (a Vec) isZero() bool    { return a == Vec{} }
func (a Vec) dot(b Vec) int32 { return a.X*b.X + a.Y*b.Y }
func (a Vec) longest() int32  { return max(abs(a.X), abs(a.Y)) }
func (a Vec) left() Vec       { return Vec{-a.Y, a.X} }
func (a Vec) sign() Vec       { return Vec{sign(a.X), sign(a.Y)} }
func (a Vec) cell() Vec       { return Vec{a.X >> Shift, a.Y >> Shift} }

func (a Vec) clamp(low, high Vec) Vec {
	return Vec{clamp(a.X, low.X, high.X), clamp(a.Y, low.Y, high.Y)}
}

// along is how far an offset goes in a direction. It drops four bits, so that the widest map fits.
func (a Vec) along(direction Vec) int32 { return a.Scale(1, 16).dot(direction) / (One / 16) }

// rotate takes a positive sine for a turn to the left.
func (a Vec) rotate(cos, sin int32) Vec {
	return a.Scale(cos, 1).Add(a.left().Scale(sin, 1)).Scale(1, One)
}

func middleOf(cell Vec) Vec { return cell.Scale(One, 1).Plus(One / 2) }

func root(n int32) int32             { return int32(math.Sqrt(float64(n))) }
func abs(n int32) int32              { return max(n, -n) }
func sign(n int32) int32             { return int32(cmp.Compare(n, 0)) }
func clamp(n, low, high int32) int32 { return min(max(n, low), high) }

// Has reports whether any of the bits is set.
func (f Flags) Has(bits Flags) bool { return f&bits != 0 }

func (f Flags) with(bits Flags, on bool) Flags {
	if on {
		return f | bits
	}
	return f &^ bits
}
