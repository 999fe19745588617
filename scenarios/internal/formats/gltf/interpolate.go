package gltf

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	schema "github.com/qmuntal/gltf"
)

// A Path is what a channel drives.
type Path int

// The paths.
const (
	Translation Path = iota
	Rotation
	Scale
	weights // of morph targets; it and the next drive no part
	visible
)

// A Channel animates one path of a node, and so its part, its bone or its shape.
type Channel struct {
	Part int
	Path Path

	node, weight int // the second is that of a morph target
	bone         int
	shape        *shape

	duration       float64 // of its whole animation
	interpolation  schema.Interpolation
	width          int // numbers in a value
	stride, offset int // from one element to the next, and to the value within it
	times, values  []float32
}

func (c *Channel) target() target { return target{c.node, c.Path, c.weight} }

// isFirstOfItsSource is true of just one of the channels that the file's one for all of a mesh's weights becomes.
func (c *Channel) isFirstOfItsSource() bool { return c.offset == 0 }

func (c *Channel) at(t Time) mgl32.Vec4 {
	seconds := t.Seconds
	if t.Loops && c.duration > 0 {
		seconds = math.Mod(seconds, c.duration)
		if seconds < 0 {
			seconds += c.duration
		}
	}
	v := c.interpolate(seconds)
	if c.Path == Rotation && v.Len() > 0 {
		v = v.Normalize()
	}
	return narrow(v.Vec3()).Vec4(float32(v[3]))
}

func (c *Channel) interpolate(seconds float64) mgl64.Vec4 {
	next := sort.Search(len(c.times), func(key int) bool { return float64(c.times[key]) > seconds })
	last := max(next-1, 0)
	if next == 0 || next == len(c.times) || c.interpolation == schema.InterpolationStep {
		return c.value(last)
	}
	from, to := c.value(last), c.value(next)
	interval := float64(c.times[next]) - float64(c.times[last])
	t := (seconds - float64(c.times[last])) / interval
	switch {
	case c.interpolation == schema.InterpolationCubicSpline:
		// The same Hermite curve in Bézier form, whose inner points lie a third of the way along each tangent.
		out, in := c.element(3*last+2).Mul(interval/3), c.element(3*next).Mul(interval/3)
		a, b, c := lerp(from, from.Add(out), t), lerp(from.Add(out), to.Sub(in), t), lerp(to.Sub(in), to, t)
		return lerp(lerp(a, b, t), lerp(b, c, t), t)
	case c.Path == Rotation:
		return slerp(from.Normalize(), to.Normalize(), t)
	default:
		return lerp(from, to, t)
	}
}

// perKey counts a keyframe's elements. A spline has its value between an in-tangent and an out-tangent.
func (c *Channel) perKey() int {
	if c.interpolation == schema.InterpolationCubicSpline {
		return 3
	}
	return 1
}

func (c *Channel) value(key int) mgl64.Vec4 { return c.element(key*c.perKey() + c.perKey()/2) }

func (c *Channel) element(i int) mgl64.Vec4 { return widen(c.values[i*c.stride+c.offset:][:c.width]) }

func lerp(from, to mgl64.Vec4, t float64) mgl64.Vec4 { return from.Add(to.Sub(from).Mul(t)) }

// slerp takes the short way round. It leaves the length to the caller.
func slerp(from, to mgl64.Vec4, t float64) mgl64.Vec4 {
	if from.Dot(to) < 0 {
		to = to.Mul(-1)
	}
	angle := math.Acos(min(from.Dot(to), 1))
	if angle < 1e-6 {
		return lerp(from, to, t)
	}
	return from.Mul(math.Sin((1 - t) * angle)).Add(to.Mul(math.Sin(t * angle)))
}
