package bench

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/scenarios"
)

// wanderShader is about the least that a simulation does, so that births and deaths weigh the most.
const wanderShader = `#define THRONG_SIMULATES
#include "agents.glsl"
layout(set = 1, binding = 0) buffer Energy { float energy[]; };
void main() {
  uint id;
  if (!nextSlot(id)) return;
  Random r = randomFor(id);
  energy[id] -= 0.01;
  vec3 here = actorPosition(id);
  moveActor(id, here + vec3(nextFloat(r), nextFloat(r), 0) - 0.5);
  %s
}`

// wanderers writes a scenario whose shader ends with some more lines.
func wanderers(b *testing.B, more string) string {
	return filepath.Join(writeFiles(b, map[string]string{
		"wander.comp": fmt.Sprintf(wanderShader, more),
		"wander.yaml": `{version: 1, scenario: agents, buffers: [{name: energy, per: actor, words: 1}],
			passes: [{name: wander, shader: wander.comp, when: simulating, buffers: [energy]}]}`,
	}), "wander.yaml")
}

// BenchmarkAgentsBirths has 1% of a million born and 1% die in each frame, against a shader that calls for neither.
func BenchmarkAgentsBirths(b *testing.B) {
	const settings = "actors=1e6 warmup=5 frames=30"
	neither := wanderers(b, "")
	both := wanderers(b, "if (nextFloat(r) < 0.01) giveBirth(id, here); if (nextFloat(r) < 0.01) killActor(id);")
	ratio(b, 1.3, frameTime, func() *scenarios.Result { return play(b, neither, settings) }, func() *scenarios.Result { return play(b, both, settings+" capacity=2e6") })
}

// BenchmarkAgentsFromATable is a whole run of one frame, from loading its file to its checksum.
func BenchmarkAgentsFromATable(b *testing.B) {
	var table strings.Builder
	table.WriteString("x,y,z,energy\n")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1_000_000 {
		fmt.Fprintf(&table, "%v,%v,%v,%v\n", 1000*random.Float32(), 1000*random.Float32(), random.Float32(), random.Float32())
	}
	scenario, people := wanderers(b, ""), filepath.Join(writeFiles(b, map[string]string{"people.csv": table.String()}), "people.csv")
	var seconds []float64
	for b.Loop() {
		began := time.Now()
		play(b, scenario, "warmup=0 frames=1 from="+people)
		seconds = append(seconds, time.Since(began).Seconds())
	}
	atMost(b, "seconds", median(seconds), 5)
}
