package frustum

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Crop is the matrix that sees only a rectangle of another's picture. Its corners are shares of that picture, from 0 to 1.
func Crop(viewProjection mgl32.Mat4, low, high mgl64.Vec2) (cropped mgl32.Mat4) {
	size, center := high.Sub(low), low.Add(high).Sub(mgl64.Vec2{1, 1}) // the first is half of that in clip space
	zoom := mgl64.Scale3D(1/size[0], 1/size[1], 1).Mul4(mgl64.Translate3D(-center[0], -center[1], 0))
	for i, v := range zoom.Mul4(widen(viewProjection)) {
		cropped[i] = float32(v)
	}
	return cropped
}
