package frustum

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

// A Solid is a frustum with what it takes to find the distance to it. It is laid out as Frustum in query_frustum.glsl.
type Solid struct {
	Planes    [6]mgl32.Vec4 // of unit normal, and facing inwards
	Edges     [12]Edge
	EdgeCount uint32
	_         [3]uint32
}

// An Edge runs From so far along a line To so far. A frustum with no far plane has edges that end at the largest float.
type Edge struct {
	Point     mgl32.Vec3
	From      float32
	Direction mgl32.Vec3 // of unit length
	To        float32
}

// SolidOf is relative to an origin, and keeps its precision if that is near it. A singular matrix has none.
func SolidOf(viewProjection mgl32.Mat4, origin mgl32.Vec3) (solid Solid, ok bool) {
	matrix := widen(viewProjection)
	if matrix.Det() == 0 {
		return solid, false
	}
	planes := planesOf(matrix.Mul4(mgl64.Translate3D(precision.Widen(origin).Elem())))
	for i, plane := range planes {
		solid.Planes[i] = precision.SaturateAll(plane.Vec3()).Vec4(precision.Saturate(plane.W()))
		for j := i/2*2 + 2; j < len(planes); j++ { // those of later axes, as opposite planes share no edge
			if edge, exists := edgeOf(planes, i, j); exists {
				solid.Edges[solid.EdgeCount] = edge
				solid.EdgeCount++
			}
		}
	}
	return solid, true
}

// planesOf gives two for each axis of clip space. One at infinity has no normal, and has every point on the same side.
func planesOf(viewProjection mgl64.Mat4) [6]mgl64.Vec4 {
	x, y, z, w := viewProjection.Rows()
	planes := [6]mgl64.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)}
	for i, plane := range planes {
		if length := plane.Vec3().Len(); length > 0 {
			planes[i] = plane.Mul(1 / length)
		} else {
			planes[i][3] = math.Copysign(math.MaxFloat32, plane.W())
		}
	}
	return planes
}

// edgeOf is what the other planes leave of the line in which two meet.
func edgeOf(planes [6]mgl64.Vec4, i, j int) (edge Edge, exists bool) {
	a, b := planes[i], planes[j]
	across := a.Vec3().Cross(b.Vec3())
	if across.LenSqr() == 0 {
		return edge, false
	}
	direction := across.Normalize()
	point := b.Vec3().Mul(a.W()).Sub(a.Vec3().Mul(b.W())).Cross(across).Mul(-1 / across.LenSqr()) // the nearest to the origin

	from, to := math.Inf(-1), math.Inf(1)
	for k, plane := range planes {
		depth, slope := plane.Dot(point.Vec4(1)), plane.Vec3().Dot(direction)
		switch {
		case k == i || k == j:
		case slope > 0:
			from = max(from, -depth/slope)
		case slope < 0:
			to = min(to, -depth/slope)
		case depth < 0:
			return edge, false
		}
	}
	return Edge{precision.SaturateAll(point), precision.Saturate(from), precision.SaturateAll(direction), precision.Saturate(to)}, from <= to
}

func widen(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, v := range m {
		wide[i] = float64(v)
	}
	return wide
}
