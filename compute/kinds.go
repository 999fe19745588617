package compute

import (
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/primitives"
)

// Kinds has a letter for each word of an element: f, i or u for float, int or uint. They are as the passes'
// shaders declare the buffer, and as captures show it. Words that no shader declares are u. It needs no device.
func (b Buffer) Kinds(passes []Pass) string {
	shape := resource.Shape{Name: b.Name, Per: b.Per, Width: max(b.Words, 0)}
	if b.isFixed() {
		shape.Per = primitives.List
	}
	specs := make([]stages.PassSpec, len(passes))
	for i, pass := range passes {
		specs[i] = stages.PassSpec{SPIRV: pass.SPIRV, Sets: [2][]string{pass.Buffers}}
	}
	return stages.KindsIn(shape, specs)
}
