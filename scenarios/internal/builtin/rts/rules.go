package rts

import (
	"image"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scenarios/define"
)

const (
	shift      = 10
	one        = 1 << shift // a cell's side, in fixed point
	blockShift = 14

	// freedAfter is one more than the frames that can be in flight, so the host has always heard of a
	// death by the time that its slot is freed.
	freedAfter = define.MaxLatency + 1

	nobody = math.MaxUint32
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

func middleOf(cell image.Point) vec {
	return vec{int32(cell.X), int32(cell.Y)}.scale(one, 1).plus(one / 2)
}

func (a vec) world() mgl32.Vec3 { return mgl32.Vec3{float32(a.X) / one, float32(a.Y) / one, 0} }

// facing is the turn about z from the x axis to a direction.
func (a vec) facing() mgl32.Quat {
	if a.X < 0 {
		return mgl32.Quat{W: float32(a.Y), V: mgl32.Vec3{0, 0, float32(one - a.X)}}
	}
	return mgl32.Quat{W: float32(one + a.X), V: mgl32.Vec3{0, 0, float32(a.Y)}}
}

// The structs from here on have the layout of those in the shaders.

// A unit is alive while it has health.
type unit struct {
	Position, Heading, Aim vec
	ID, Faction, Type      uint32 // the ID is for life, and is never given out again
	Health, Reload         int32
	DiedAt                 uint32
}

// A kind is a unit type in fixed point and frames.
type kind struct{ Speed, Radius, Range, Damage, Reload, Health int32 }

type arrival struct {
	Unit         unit
	Slot, Unused uint32
}

type kill struct{ Slot, By uint32 }

// A command is a faction's standing order.
type command struct {
	Goal          vec
	Field, Unused int32 // where the field starts among the words of all, or -1 to stand
}
