package grid

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
)

var (
	//go:embed fill.spv
	fillShader []byte
	//go:embed prefix_sum.spv
	prefixSumShader []byte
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
	if members := []string{g.name("members")}; !g.Unordered {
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

// prefixSum goes up through levels of block sums, which lie end to end in one buffer, and then down.
func (g Grid) prefixSum() (passes []compute.Pass, words int) {
	const block, groupSize = 2048, 128
	var up, down []compute.Pass
	for count := int(volume(g.Cells)) + 1; ; {
		blocks := (count + block - 1) / block
		level := func(direction string, isDown float64) compute.Pass {
			return compute.Pass{
				Name: fmt.Sprintf("%s_%d", g.name(direction), len(down)), SPIRV: prefixSumShader, Over: compute.OverItems, Items: blocks * groupSize,
				Buffers: []string{g.name("starts"), g.name("starts")},
				Constants: []compute.Constant{
					{Name: "first", Values: []float64{float64(words)}}, {Name: "blocks", Values: []float64{float64(blocks)}}, {Name: "down", Values: []float64{isDown}},
				},
			}
		}
		if blocks > 1 {
			up = append(up, level("up", 0))
		}
		down = slices.Insert(down, 0, level("down", 1))
		if words, count = words+blocks*block, blocks; blocks <= groupSize {
			return append(up, down...), words + groupSize
		}
	}
}
