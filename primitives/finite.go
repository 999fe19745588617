package primitives

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/triples"
)

func notFinite[T mgl32.Vec3 | mgl32.Quat | Sphere | Offset](field string, value T) error {
	return fmt.Errorf("%s %v is %w", field, value, ErrNotFinite)
}

// finite takes a pointer because Go copies arrays through the stack.
func finite(v *mgl32.Vec3) bool { return zeroIfFinite(v[0])+zeroIfFinite(v[1])+zeroIfFinite(v[2]) == 0 }

// finiteWith is for a vector that comes with one more number.
func finiteWith(v mgl32.Vec3, w float32) bool { return finite(&v) && zeroIfFinite(w) == 0 }

func finiteRotation(q mgl32.Quat) bool { return finiteWith(q.V, q.W) }

func allFinite[T mgl32.Vec3 | mgl32.Quat](values []T) bool {
	var one T
	return triples.Finite(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)/4)))
}

func zeroIfFinite(x float32) float32 { return x * 0 }
