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
type SumConstants struct{ First, Blocks, Down, Run uint32 }

// SumSteps go up through levels of block sums, which lie end to end in one buffer of so many words, and then down.
func SumSteps(count int) (steps []SumStep, words int) {
	const groupSize, quad = 128, 4
	const lineRun, longestRun = 4, 32
	run := lineRun // a cache line for each invocation, unless one group can take it all and so save a dispatch and a barrier
	if whole := (count + groupSize*quad - 1) / (groupSize * quad); whole <= longestRun {
		run = whole
	}
	block := groupSize * quad * run
	var down []SumStep
	for level := 0; ; level++ {
		blocks := (count + block - 1) / block
		step := SumStep{SumConstants{First: uint32(words), Blocks: uint32(blocks), Run: uint32(run)}, level, blocks * groupSize}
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
