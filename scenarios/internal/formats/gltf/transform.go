package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	schema "github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/mat"
)

const (
	// The device squares a transform's axes in float32, to scale the bounds.
	maxMagnitude = 1e18
	outOfRange   = "and a number must be finite and within ±1e18"

	// maxSkew is the cosine between two axes up to which they count as square. It allows for six digits in the file.
	maxSkew = 4e-6
)

// A Transform scales, then rotates, then translates. A scale of zero means zero.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

func identity() Transform { return Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}} }

func (t Transform) get(path Path) mgl32.Vec4 {
	switch path {
	case Translation:
		return t.Translation.Vec4(0)
	case Rotation:
		return t.Rotation.V.Vec4(t.Rotation.W)
	default:
		return t.Scale.Vec4(0)
	}
}

func (t Transform) matrix() mgl64.Mat4 {
	m := mgl64.Quat{W: float64(t.Rotation.W), V: widen(t.Rotation.V[:]).Vec3()}.Mat4().Mul4(mgl64.Scale3D(widen(t.Scale[:]).Vec3().Elem()))
	m.SetCol(3, widen(t.Translation[:]).Vec3().Vec4(1))
	return m
}

// localTransform has one factor, or for a matrix that no single one gives, two with the outer first.
func localTransform(node *schema.Node) ([]Transform, error) {
	for _, v := range slices.Concat(node.Matrix[:], node.Translation[:], node.Rotation[:], node.Scale[:]) {
		if math.Abs(v) > maxMagnitude {
			return nil, fmt.Errorf("its transform holds %v, %s", v, outOfRange)
		}
	}
	rotation, err := unitRotation(node.Rotation)
	own, m := Transform{narrow(node.Translation), rotation, narrow(node.Scale)}, mgl64.Mat4(node.Matrix)
	switch {
	case err != nil:
		return nil, err
	case m == mgl64.Ident4():
		return []Transform{own}, nil
	case !near(m.Row(3), mgl64.Vec4{0, 0, 0, 1}):
		return nil, fmt.Errorf("the last row of its matrix is %v, and must be 0 0 0 1: glTF lists a matrix by columns", m.Row(3))
	}
	if other := own.matrix(); other != mgl64.Ident4() && (!near(other.Row(0), m.Row(0)) || !near(other.Row(1), m.Row(1)) || !near(other.Row(2), m.Row(2))) {
		return nil, errors.New("it has a matrix, and also a translation, rotation or scale that differs from it")
	}
	return decompose(m)
}

func near(a, b mgl64.Vec4) bool { return a.Sub(b).Len() <= 1e-5*(1+b.Len()) }

func decompose(m mgl64.Mat4) ([]Transform, error) {
	translation := narrow(m.Col(3).Vec3())
	x, y, z := m.Mat3().Cols()
	scale := mgl64.Vec3{x.Len(), y.Len(), z.Len()}
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize() // NaN for an axis of no length, which fails the test below
	if max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) <= maxSkew {
		rotation, sign := properRotation(mgl64.Mat3FromCols(x, y, z))
		scale[0] *= sign
		return []Transform{{translation, rotation, narrow(scale)}}, nil
	}
	// glTF forbids shear, but exporters write it. Any matrix is a rotation, a scale and another rotation.
	var svd mat.SVD
	var u, v mat.Dense
	if byRows := m.Mat3().Transpose(); !svd.Factorize(mat.NewDense(3, 3, byRows[:]), mat.SVDFull) {
		return nil, errors.New("its matrix cannot be decomposed")
	}
	svd.UTo(&u)
	svd.VTo(&v)
	outer, outerSign := properRotation(mgl64.Mat3(u.RawMatrix().Data).Transpose())
	inner, innerSign := properRotation(mgl64.Mat3(v.RawMatrix().Data).Transpose())
	scale = mgl64.Vec3(svd.Values(nil))
	scale[0] *= outerSign * innerSign
	return []Transform{{translation, outer, narrow(scale)}, {Rotation: inner.Conjugate(), Scale: mgl32.Vec3{1, 1, 1}}}, nil
}

// properRotation takes orthonormal axes. If they mirror, it flips the first and returns -1.
func properRotation(axes mgl64.Mat3) (rotation mgl32.Quat, sign float64) {
	sign = math.Copysign(1, axes.Det())
	axes.SetCol(0, axes.Col(0).Mul(sign))
	q := mgl64.Mat4ToQuat(axes.Mat4()).Normalize()
	return mgl32.Quat{W: float32(q.W), V: narrow(q.V)}, sign
}

// unitRotation takes x, y, z and w.
func unitRotation(q mgl64.Vec4) (mgl32.Quat, error) {
	if q.Len() == 0 {
		return mgl32.Quat{}, errors.New("its rotation is all zeros")
	}
	q = q.Normalize()
	return mgl32.Quat{W: float32(q[3]), V: narrow(q.Vec3())}, nil
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// widen takes up to four numbers.
func widen(numbers []float32) (v mgl64.Vec4) {
	for i, number := range numbers {
		v[i] = float64(number)
	}
	return v
}
