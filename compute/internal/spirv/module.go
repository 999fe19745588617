// Package spirv reads what a compute shader takes, and refuses code that would harm a driver.
package spirv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/gpu"
)

// A Module is a compute shader that Throng can run.
type Module struct {
	Code      []byte
	Buffers   []Buffer // all that it declares, by set and binding
	Constants *Type    // the push constant block; nil if there is none

	// The specialization IDs of the workgroup's height and depth; 0 for a plain constant.
	HeightID, DepthID uint32
}

// A Buffer is a storage buffer.
type Buffer struct {
	gpu.BindingPoint
	Block    *Type
	Used     bool
	Stored   bool // to, other than by an atomic
	ReadOnly bool
}

func (b Buffer) String() string {
	return fmt.Sprintf("%q (set %d, binding %d)", b.Block.Name, b.Set, b.Binding)
}

// Access is what a dispatch may do to the buffer.
func (b Buffer) Access() gpu.Access {
	if b.ReadOnly {
		return gpu.KernelRead
	}
	return gpu.KernelRead | gpu.KernelWrite
}

// Used lists the buffers that a dispatch must bind.
func (m *Module) Used() []Buffer {
	return slices.DeleteFunc(slices.Clone(m.Buffers), func(b Buffer) bool { return !b.Used })
}

// ConstantWords is the size of the push constants.
func (m *Module) ConstantWords() int {
	if m.Constants == nil {
		return 0
	}
	return m.Constants.Bytes() / 4
}

// Spec describes the kernel, whose dispatches bind the used buffers in order.
func (m *Module) Spec(name string, specialization ...uint32) gpu.KernelSpec {
	spec := gpu.KernelSpec{Name: name, SPIRV: m.Code, ConstantWords: m.ConstantWords(), Specialization: specialization}
	for _, b := range m.Used() {
		spec.Bindings = append(spec.Bindings, b.BindingPoint)
	}
	return spec
}

// Parse checks the code's structure, its stage and what it needs of a device. It is no full
// validation: the operands within functions are taken on trust.
func Parse(code []byte) (*Module, error) { return parse(code, (*parser).checkGroupSize) }

// ParseAlone is Parse for a shader that is only compiled, and so may have its own workgroup size.
func ParseAlone(code []byte) (*Module, error) { return parse(code, (*parser).checkFirstConstant) }

func parse(code []byte, checkSize func(*parser) error) (*Module, error) {
	p, err := read(code)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkStage(), p.checkCapabilities(), checkSize(p)); err != nil {
		return nil, err
	}
	m := &Module{Code: code}
	if size := p.groupSize(); size != nil {
		m.HeightID, _ = p.decoration(size[1], whole, decorationSpecID)
		m.DepthID, _ = p.decoration(size[2], whole, decorationSpecID)
	}
	for _, v := range p.variables {
		if err := p.addVariable(m, v); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(m.Buffers, func(a, b Buffer) int { return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding)) })
	used := m.Used()
	for i := 1; i < len(used); i++ {
		if used[i-1].BindingPoint == used[i].BindingPoint {
			return nil, fmt.Errorf("the buffers %v and %v share a binding", used[i-1], used[i])
		}
	}
	return m, nil
}

func (p *parser) checkStage() error {
	const compute = 5
	stages := []string{"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute", "OpenCL"}
	switch {
	case len(p.entries) != 1:
		return fmt.Errorf("the shader has %d entry points, and needs exactly one", len(p.entries))
	case p.entries[0].stage != compute:
		stage := "mesh or ray tracing"
		if int(p.entries[0].stage) < len(stages) {
			stage = stages[p.entries[0].stage]
		}
		return fmt.Errorf("this is a %s shader, but a pass needs a compute shader", stage)
	case p.entries[0].name != "main":
		return fmt.Errorf("the entry point is %q, and must be main", p.entries[0].name)
	}
	return nil
}

// checkCapabilities allows those that need no optional feature: Matrix, Shader and basic subgroups.
func (p *parser) checkCapabilities() error {
	names := map[uint32]string{9: "Float16", 10: "Float64", 11: "Int64", 12: "Int64Atomics", 22: "Int16", 39: "Int8"}
	for _, c := range p.capabilities {
		if !slices.Contains([]uint32{0, 1, 61}, c) {
			return fmt.Errorf("the shader needs the SPIR-V capability %s, which Throng does not enable", cmp.Or(names[c], fmt.Sprint(c)))
		}
	}
	return nil
}

// groupSize gives the three constants of a workgroup that is one row, as wide as specialization constant 0; or nil.
func (p *parser) groupSize() []uint32 {
	const workgroupSize = 25
	for id, parts := range p.composites {
		if builtIn, ok := p.decoration(id, whole, decorationBuiltIn); !ok || builtIn != workgroupSize || len(parts) != 3 {
			continue
		}
		width, specialised := p.decoration(parts[0], whole, decorationSpecID)
		isRow := p.constants[parts[1]] == 1 && p.constants[parts[2]] == 1
		if specialised && width == 0 && isRow {
			return parts
		}
	}
	return nil
}

func (p *parser) checkGroupSize() error {
	if p.groupSize() != nil {
		return nil
	}
	return errors.New("the workgroup layout is the shader's own, but Throng sets it: include throng.glsl, and declare no local_size")
}

// checkFirstConstant refuses a shader that would mistake the workgroup size, which every kernel gets as constant 0.
func (p *parser) checkFirstConstant() error {
	if p.checkGroupSize() == nil {
		return nil
	}
	for decorated, id := range p.decorations {
		if decorated.kind == decorationSpecID && id == 0 {
			return errors.New("the shader uses the specialization constant 0, which Throng sets to the width of a one-dimensional workgroup: give it another constant_id")
		}
	}
	return nil
}

func (p *parser) addVariable(m *Module, v variable) error {
	if !slices.Contains([]uint32{classUniformConstant, classUniform, classPushConstant, classStorageBuffer}, v.class) {
		return nil
	}
	id := p.pointees[v.pointer]
	block := p.types[id]
	_, oldStyle := p.decoration(id, whole, decorationBufferBlock)
	set, _ := p.decoration(v.id, whole, decorationSet)
	binding, bound := p.decoration(v.id, whole, decorationBinding)
	switch isBlock := block != nil && len(block.Members) > 0; {
	case v.class == classPushConstant && isBlock:
		m.Constants = block
	case (v.class == classStorageBuffer || v.class == classUniform && oldStyle) && isBlock && bound:
		b := Buffer{BindingPoint: gpu.BindingPoint{Set: set, Binding: binding}, Block: block, Used: p.used[v.id], Stored: p.stored[v.id], ReadOnly: true}
		for member := range block.Members {
			_, readOnly := p.decoration(id, uint32(member), decorationNonWritable)
			b.ReadOnly = b.ReadOnly && readOnly
		}
		m.Buffers = append(m.Buffers, b)
	case p.used[v.id]:
		return fmt.Errorf("%q (set %d, binding %d) is not a single storage buffer: a pass takes only those and push constants",
			cmp.Or(p.names[key{v.id, whole}], p.names[key{id, whole}]), set, binding)
	}
	return nil
}
