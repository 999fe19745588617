package grid

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/internal/shaders"
)

var (
	//go:embed fill.spv
	fillShader []byte
	//go:embed sort.spv
	sortShader []byte
	//go:embed members.spv
	membersShader []byte
	//go:embed stable_sort.spv
	stableSortShader []byte
)

// passes are a counting sort: count each cell, take the prefix sum, and scatter. It also returns the
// words that the prefix sum needs.
func (g Grid) passes() (passes []compute.Pass, words int) {
	fill := g.Fill
	if fill.Name = cmp.Or(fill.Name, g.name("fill")); fill.SPIRV == nil {
		fill.SPIRV = fillShader
	}
	scatter := []compute.Pass{{Name: g.name("sort"), SPIRV: sortShader}}
	if g.Scatter.SPIRV != nil {
		scatter[0] = g.Scatter
		scatter[0].Name = cmp.Or(g.Scatter.Name, g.name("sort"))
	} else if members := []string{g.name("members")}; !g.Unordered {
		scatter = []compute.Pass{{Name: g.name("members"), SPIRV: membersShader, Buffers: members}, {Name: g.name("sort"), SPIRV: stableSortShader, Buffers: members}}
	}
	prefixSum, words := g.prefixSum()
	passes = slices.Concat([]compute.Pass{fill}, prefixSum, scatter)
	for i, pass := range passes {
		others := pass.Grids // the grid that is filled must be the shader's first
		pass.When, pass.Column, pass.Grids = compute.Simulating, g.Name, nil
		passes[i] = g.Bind(pass)
		passes[i].Grids = append(passes[i].Grids, others...)
	}
	return passes, words
}

func (g Grid) prefixSum() (passes []compute.Pass, words int) {
	steps, words := shaders.SumSteps(int(volume(g.Cells)) + 1)
	for _, step := range steps {
		passes = append(passes, compute.Pass{
			Name: fmt.Sprintf("%s_%d", g.name([]string{"up", "down"}[step.Down]), step.Level), SPIRV: shaders.PrefixSum.Code(), Over: compute.OverItems, Items: step.Items,
			Buffers: []string{g.name("starts"), g.name("starts")},
			Constants: []compute.Constant{
				{Name: "first", Values: []float64{float64(step.First)}}, {Name: "blocks", Values: []float64{float64(step.Blocks)}},
				{Name: "down", Values: []float64{float64(step.Down)}}, {Name: "run", Values: []float64{float64(step.Run)}},
			},
		})
	}
	return passes, words
}
