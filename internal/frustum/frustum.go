// Package frustum has the geometry of a view: the point that it measures distances from, its faces and edges, and a part of its picture.
package frustum

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Eye is the one that is given, or if that is zero the matrix's. A view with no matrix, eye or distance has none.
func Eye(viewProjection mgl32.Mat4, given mgl32.Vec3, maxDistance float32) (eye mgl32.Vec3, isPlaced bool) {
	if given != (mgl32.Vec3{}) {
		return given, true
	}
	return apexOf(viewProjection), viewProjection != mgl32.Mat4{} || maxDistance != 0
}

// apexOf is where the planes meet on which x, y and w of clip space are 0. An orthographic view has no such plane for w, and takes that of z.
func apexOf(viewProjection mgl32.Mat4) mgl32.Vec3 {
	x, y, z, w := viewProjection.Rows()
	if w.Vec3() == (mgl32.Vec3{}) {
		w = z
	}
	a, b, c := normalOf(x), normalOf(y), normalOf(w)
	volume := a.Dot(b.Cross(c))
	if volume == 0 {
		return mgl32.Vec3{}
	}
	sum := b.Cross(c).Mul(float64(x.W())).Add(c.Cross(a).Mul(float64(y.W()))).Add(a.Cross(b).Mul(float64(w.W())))
	apex := sum.Mul(-1 / volume)
	return mgl32.Vec3{float32(apex[0]), float32(apex[1]), float32(apex[2])}
}

func normalOf(plane mgl32.Vec4) mgl64.Vec3 {
	return mgl64.Vec3{float64(plane[0]), float64(plane[1]), float64(plane[2])}
}
