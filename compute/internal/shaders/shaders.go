// Package shaders holds the compiled kernels and the Go side of their layouts. After changing a
// .comp or .glsl file, run `make shaders`.
package shaders

import (
	_ "embed"
	"unsafe"

	"github.com/throng/throng/vk"
)

// A Shader is a kernel's SPIR-V, with what it takes.
type Shader struct {
	code          []byte
	bindings      int
	constantWords int
}

// Count is all that a kernel needs if it treats every item alike.
type Count struct{ Count uint32 }

// A Placement says where a column's element lies in a [Record].
type Placement struct {
	Count uint32
	Table uint32 // index into Slots
	Bit   uint32 // in Carries
	Field uint32 // index into Fields
}

// A Step advances time.
type Step struct {
	Count uint32
	Dt    float32
}

// A Record is the 256 bytes that the per-actor baselines send for each primitive.
type Record struct {
	Slots   [2]uint32 // the actor's, then the primitive's
	Carries uint32    // a bit for each column that the device should take from this record
	Fields  [61]uint32
}

var (
	//go:embed scatter.spv
	scatter []byte
	//go:embed merge.spv
	merge []byte
	//go:embed place.spv
	place []byte
	//go:embed motion.spv
	motion []byte
)

// The kernels. Each binds the column that it writes first.
var (
	Scatter = newShader[Count](scatter, 3)
	Merge   = newShader[Count](merge, 3)
	Place   = newShader[Placement](place, 2)
	Motion  = newShader[Step](motion, 2)
)

type layout interface {
	Count | Placement | Step | Record
}

func newShader[Constants layout](code []byte, bindings int) *Shader {
	return &Shader{code, bindings, len(Words(new(Constants)))}
}

// Compile builds the kernel for a column whose elements have so many words.
func (s *Shader) Compile(device *vk.Device, width int) (*vk.Kernel, error) {
	return device.NewKernel(vk.KernelSpec{
		SPIRV: s.code, Bindings: s.bindings, ConstantWords: s.constantWords, Specialization: []uint32{uint32(width)},
	})
}

// Words is a struct's own memory as the device reads it.
func Words[T layout](value *T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/4)
}
