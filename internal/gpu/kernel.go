package gpu

// #include "native.h"
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// Sizes that every device supports.
const (
	groupSize        = 128
	maxConstantWords = 32
)

// A KernelSpec describes a compute shader whose entry point is main.
//
// The shader takes its workgroup size from specialization constant 0. Groups fill a grid row by
// row, so an invocation's item is
//
//	gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x
//
// and the shader must skip items past its count.
type KernelSpec struct {
	Name           string // for debuggers
	SPIRV          []byte
	Bindings       []BindingPoint // of the storage buffers, in the order that a dispatch gives them
	ConstantWords  int            // size of the push constant block
	Specialization []uint32       // constants 1 and up
}

// A SealedSpec shows programs outside the module only a kernel's name.
type SealedSpec struct {
	Name string
	spec KernelSpec
}

// Seal hides the rest.
func (s KernelSpec) Seal() SealedSpec { return SealedSpec{s.Name, s} }

// Unseal is the inverse of [KernelSpec.Seal].
func (s SealedSpec) Unseal() KernelSpec {
	s.spec.Name = s.Name
	return s.spec
}

// A BindingPoint is where a shader declares a buffer. The set is 0, 1 or 2.
type BindingPoint struct{ Set, Binding uint32 }

// A Kernel is a compute pipeline.
type Kernel struct {
	device *Device // nil once closed
	*program
}

// NewKernel compiles a shader for the device.
func (d *Device) NewKernel(spec KernelSpec) (*Kernel, error) {
	if err := spec.check(d); err != nil {
		return nil, err
	}
	if err := d.retain(); err != nil {
		return nil, err
	}
	key := spec.key()
	if shared := d.programs.share(key); shared != nil {
		return &Kernel{d, shared}, nil
	}
	native, err := d.compile(spec)
	if err != nil {
		d.release()
		return nil, err
	}
	return &Kernel{d, d.programs.add(key, native)}, nil
}

func (d *Device) compile(spec KernelSpec) (*C.ThKernel, error) {
	native := &C.ThKernel{bindings: C.u32(len(spec.Bindings)), sets: 1, constantBytes: C.u32(4 * spec.ConstantWords)}
	for i, point := range spec.Bindings {
		native.points[i] = C.ThPoint{set: C.u32(point.Set), binding: C.u32(point.Binding)}
		native.sets = max(native.sets, C.u32(point.Set+1))
	}
	code := make([]uint32, len(spec.SPIRV)/4) // embedded bytes need not be aligned
	for i := range code {
		code[i] = binary.LittleEndian.Uint32(spec.SPIRV[4*i:])
	}
	values := append([]uint32{groupSize}, spec.Specialization...)
	var call *C.char
	cache := d.joinCache()
	result := C.th_create_kernel(d.native, cache, unsafe.Pointer(&code[0]), C.size_t(len(spec.SPIRV)),
		(*C.u32)(&values[0]), C.u32(len(values)), native, &call)
	if err := check(C.GoString(call), result); err != nil {
		d.destroyKernel(native)
		return nil, err
	}
	d.name(vulkan.ObjectTypePipeline, native.pipeline, spec.Name)
	return native, nil
}

func (d *Device) destroyKernel(native *C.ThKernel) {
	C.th_destroy_kernel(d.native, native)
	d.leaveCache()
}

func (s KernelSpec) check(d *Device) error {
	const magic, headerBytes = 0x07230203, 20
	switch {
	case len(s.SPIRV) < headerBytes || len(s.SPIRV)%4 != 0 || binary.LittleEndian.Uint32(s.SPIRV) != magic:
		return errors.New("the kernel's code is not SPIR-V")
	case len(s.Bindings) > d.maxBindings:
		return fmt.Errorf("%d buffers in one kernel are %w: the limit is %d (maxPerStageDescriptorStorageBuffers, or at most %d)",
			len(s.Bindings), ErrUnsupported, d.maxBindings, C.MAX_BINDINGS)
	case slices.ContainsFunc(s.Bindings, func(p BindingPoint) bool { return p.Set >= C.SETS }):
		return fmt.Errorf("a kernel's buffers must be in sets below %d", C.SETS)
	case s.ConstantWords < 0 || s.ConstantWords > maxConstantWords:
		return fmt.Errorf("%d words of push constants are %w: the limit is %d", s.ConstantWords, ErrUnsupported, maxConstantWords)
	case len(s.Specialization) >= C.MAX_SPECIALIZATIONS:
		return fmt.Errorf("%d specialization constants are too many: the limit is %d", len(s.Specialization), C.MAX_SPECIALIZATIONS-1)
	}
	return nil
}

// Close frees the kernel, which no unfinished commands may use. A nil kernel can be closed.
func (k *Kernel) Close() {
	if k == nil || k.device == nil {
		return
	}
	if k.device.programs.leave(k.program) {
		k.device.destroyKernel(k.native)
	}
	k.device.release()
	k.device = nil
}

// grid lays out enough groups for the items, in rows no wider than the device allows. The rows
// are evened out so that few groups are idle.
func grid(items, maxGroups int) (x, y int) {
	groups := (items + groupSize - 1) / groupSize
	y = max((groups+maxGroups-1)/maxGroups, 1)
	return (groups + y - 1) / y, y
}
