package passes

import (
	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/vk"
)

// A Program is a kernel that binds the scene in set 0, and resources of its own in set 1.
type Program struct {
	kernel   *vk.Kernel
	buffers  []spirv.Buffer
	uses     []barrier.Use
	bindings []vk.Binding
}

func (s *Scene) compile(name string, module *spirv.Module, specialization ...uint32) (*Program, error) {
	kernel, err := module.Compile(s.ring.Device, name, specialization...)
	if err != nil {
		return nil, err
	}
	return &Program{kernel: kernel, buffers: module.Used()}, nil
}

// Close frees the kernel.
func (p *Program) Close() { p.kernel.Close() }

// A reach is what a dispatch covers: so many items, or a list that the device has made.
type reach struct {
	items int
	list  *Array
}

type programKey struct {
	shader  shaders.Shader
	variant shaders.Variant
}

// run is for Throng's own kernels, which are compiled on first use.
func (s *Scene) run(f *frame.Frame, shader shaders.Shader, over reach, constants []uint32, own ...Resource) error {
	return s.runVariant(f, programKey{shader: shader}, over, constants, own...)
}

func (s *Scene) runVariant(f *frame.Frame, key programKey, over reach, constants []uint32, own ...Resource) error {
	if over == (reach{}) {
		return nil
	}
	if s.programs[key] == nil {
		module, err := key.shader.Load()
		if err != nil {
			return err
		}
		module.Freeze(shaders.VariantID, uint32(key.variant))
		program, err := s.compile(string(key.shader), module)
		if err != nil {
			return err
		}
		s.programs[key] = program
	}
	s.dispatch(f, s.programs[key], over, constants, own)
	return nil
}

func (s *Scene) dispatch(f *frame.Frame, p *Program, over reach, constants []uint32, own []Resource) {
	p.uses, p.bindings = p.uses[:0], p.bindings[:0]
	for _, b := range p.buffers {
		var resource Resource
		if b.Set == 0 {
			resource = s.Resource(int(b.Binding))
		} else {
			resource = s.OrUnused(own[b.Binding])
		}
		if b.BindingPoint == (vk.BindingPoint{Binding: headerBinding}) {
			s.SendHeader(f)
		}
		p.uses, p.bindings = append(p.uses, resource.Use(b.Access())), append(p.bindings, resource.Binding())
	}
	if over.list == nil {
		f.Declare(p.uses...)
		f.Dispatch(p.kernel, over.items, constants, p.bindings...)
		return
	}
	p.uses = append(p.uses, over.list.Use(vk.IndirectRead))
	f.Declare(p.uses...)
	f.DispatchIndirect(p.kernel, over.list.buffer, constants, p.bindings...)
}
