package shaders

import "slices"

// PrefixSum turns counts into starts, in place. Both of its bindings in set 1 are the buffer.
const PrefixSum Shader = "prefix_sum"

// A SumStep is one dispatch of [PrefixSum].
type SumStep struct {
	SumConstants
	Level, Items int
}

// SumConstants are its push constants.
type SumConstants struct{ First, Blocks, Down uint32 }

// SumSteps go up through levels of block sums, which lie end to end in one buffer of so many words, and then down.
func SumSteps(count int) (steps []SumStep, words int) {
	const block, groupSize = 2048, 128
	var down []SumStep
	for level := 0; ; level++ {
		blocks := (count + block - 1) / block
		step := SumStep{SumConstants{First: uint32(words), Blocks: uint32(blocks)}, level, blocks * groupSize}
		if blocks > 1 {
			steps = append(steps, step)
		}
		step.Down = 1
		down = slices.Insert(down, 0, step)
		if words, count = words+blocks*block, blocks; blocks <= groupSize {
			return append(steps, down...), words + groupSize
		}
	}
}
