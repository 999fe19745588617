package scenarios

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// The first pass scatters the actors, so the second shows where the grid saw them.
const (
	scatterShader = `#define THRONG_SIMULATES
		#include "throng.glsl"
		void main() { uint id; if (nextSlot(id)) moveActor(id, actorPosition(id).yzx * 3 + 50); }`
	countShader = `#include "neighbours.glsl"
		layout(push_constant) uniform Constants { float radius; };
		layout(set = 1, binding = 0) buffer Found { uvec2 found[]; };
		void main() {
			uint id;
			if (!nextSlot(id)) return;
			found[id] = uvec2(0);
			Neighbours n = neighboursWithin((actorPosition(id).zxy - 50) / 3, radius);
			while (nextNeighbour(n)) found[id] += uvec2(1, n.id);
		}`
)

func TestAgentsFindWhatBruteForceDoes(t *testing.T) {
	scatter, count := writeFile(t, "scatter.comp", scatterShader), writeFile(t, "count.comp", countShader)
	for _, extent := range []string{"60, 40, 0", "20, 20, 20"} {
		for _, radius := range []float64{0.5, 2, 7.5} {
			file := writeFile(t, "s.yaml", fmt.Sprintf(`{version: 1, scenario: agents, actors: 1000, warmup: 0, extent: [%s], grid: {cell: 2},
  buffers: [{name: found, per: actor, words: 2}], passes: [{name: scatter, shader: %q, when: simulating},
  {name: count, shader: %q, when: simulating, buffers: [found], constants: {radius: %v}}]}`, extent, scatter, count, radius))
			table := filepath.Join(t.TempDir(), "found.csv")
			before := configure(t, file, "frames=1") // the second frame starts far outside the box
			if radius == 2 {
				before.Frames = 0
			}
			after := configure(t, file, fmt.Sprintf("frames=%d buffer-csv=found=%s", before.Frames+1, table))
			finish(t, before)
			finish(t, after)
			x, y, z := numbers(t, before.Positions, "x"), numbers(t, before.Positions, "y"), numbers(t, before.Positions, "z")
			counts, sums := numbers(t, table, "found_0"), numbers(t, table, "found_1")
			exact := 0
			for i := range x {
				var count, sum, onTheEdge float64
				for j := range x {
					distance := mgl64.Vec3{x[i] - x[j], y[i] - y[j], z[i] - z[j]}.Len()
					if math.Abs(distance-radius) < 1e-4 {
						onTheEdge++
					} else if distance < radius {
						count, sum = count+1, sum+float64(j)
					}
				}
				if onTheEdge == 0 && counts[i] == count && sums[i] == sum {
					exact++
				} else if onTheEdge == 0 {
					t.Fatalf("[%s], radius %v: actor %d has %v neighbours, and by brute force %v", extent, radius, i, counts[i], count)
				}
			}
			if exact < 950 {
				t.Errorf("[%s], radius %v: only %d actors were compared", extent, radius, exact)
			}
		}
	}
}

func TestAgentsStartEvenlyInACentredBox(t *testing.T) {
	c := configure(t, "agents", "actors=4000 extent=100,8,0 warmup=0 frames=0")
	finish(t, c)
	for column, side := range map[string]float64{"x": 100, "y": 8, "z": 0} {
		values := slices.Sorted(slices.Values(numbers(t, c.Positions, column)))
		for i, v := range values {
			if want := side * (float64(i)/4000 - 0.5); math.Abs(v-want) > 0.03*side || math.Abs(v) > side/2 {
				t.Fatalf("%s: number %d is %v, want about %v", column, i, v, want)
			}
		}
	}
}
