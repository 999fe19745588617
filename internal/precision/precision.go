// Package precision converts between the float32 that scenes and devices hold, and the float64 that the host reckons in.
package precision

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Widen is exact.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow makes an infinity of a number that is too large.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Saturate narrows a number, and keeps it finite.
func Saturate(x float64) float32 { return float32(mgl64.Clamp(x, -math.MaxFloat32, math.MaxFloat32)) }

// SaturateAll is Saturate for a vector.
func SaturateAll(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{Saturate(v[0]), Saturate(v[1]), Saturate(v[2])}
}
