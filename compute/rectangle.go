package compute

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/frustum"
)

// Rectangle asks for what the view sees within a rectangle of its picture, such as one that a player has dragged.
// Two opposite corners and the picture's size are in pixels, from the top left. The rectangle is cut to the picture,
// and is at least a pixel wide and high.
func (v View) Rectangle(from, to, size mgl32.Vec2) FrustumQuery {
	var low, high mgl64.Vec2
	for axis := range size {
		low[axis], high[axis] = shareOfPicture(float64(from[axis]), float64(to[axis]), float64(size[axis]))
	}
	query := FrustumQuery{ViewProjection: frustum.Crop(v.ViewProjection, low, high), Mask: v.Mask, MaxDistance: v.MaxDistance}
	if v.MaxDistance != 0 {
		query.Eye = v.givenEye()
	}
	return query
}

func shareOfPicture(from, to, pixels float64) (low, high float64) {
	low = max(min(from, to, pixels-1), 0)
	high = max(min(max(from, to), pixels), low+1)
	return low / pixels, high / pixels
}

// givenEye is never zero, which would have a cropped orthographic view measure from its own middle.
func (v View) givenEye() mgl32.Vec3 {
	eye, _ := frustum.Eye(v.ViewProjection, v.Eye, v.MaxDistance)
	if eye == (mgl32.Vec3{}) {
		return mgl32.Vec3{math.SmallestNonzeroFloat32}
	}
	return eye
}
