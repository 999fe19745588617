package compute

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/compute/internal/shaders"
)

// The counts reach one group, several, a full top level, and a level between.
func TestPrefixSumsOfEveryDepth(t *testing.T) {
	const block, topLevel = 2048, 128
	device, random := openDevice(t), rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{1, 513, 8 * block, 8*block + 1, topLevel * block, topLevel*block + 1} {
		counts := randomWords(random, count)
		steps, words := shaders.SumSteps(count)
		options := Options{Buffers: []Buffer{{Name: "counts", Words: words, Data: counts}}}
		for i, step := range steps {
			options.Passes = append(options.Passes, Pass{
				Name: fmt.Sprint("step_", i), SPIRV: shaders.PrefixSum.Code(), Over: OverItems, Items: step.Items, Buffers: []string{"counts", "counts"},
				Constants: []Constant{
					{"first", []float64{float64(step.First)}}, {"blocks", []float64{float64(step.Blocks)}},
					{"down", []float64{float64(step.Down)}}, {"run", []float64{float64(step.Run)}},
				},
			})
		}
		r := newRig(t, device, options, 1)
		r.step()
		var want uint32
		for i, start := range r.words("counts")[:count] {
			if start != want {
				t.Fatalf("of %d, entry %d starts at %d, not %d", count, i, start, want)
			}
			want += counts[i]
		}
	}
}
