package bench

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng/throng/scenarios"
)

const flockShader = `#define THRONG_SIMULATES
#include "neighbours.glsl"
void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec3 away = vec3(0);
  Neighbours n = neighboursWithin(actorPosition(id), 4.0);
  while (nextNeighbour(n)) if (n.id != id) away += actorPosition(id) - n.position;
  moveActor(id, actorPosition(id) + away * frameSeconds());
}`

// writeFiles takes texts by name, and returns their folder.
func writeFiles(b *testing.B, files map[string]string) string {
	folder := b.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}

// BenchmarkAgentsScaling has agents push each other apart, with about 20 neighbours each.
func BenchmarkAgentsScaling(b *testing.B) {
	folder := writeFiles(b, map[string]string{
		"flock.comp": flockShader,
		"flock.yaml": "{version: 1, scenario: agents, grid: {cell: 4}, passes: [{name: flock, shader: flock.comp, when: simulating}]}",
	})
	run := func(b *testing.B, actors int) func() *scenarios.Result {
		settings := fmt.Sprintf("warmup=3 frames=10 actors=%d extent=%.1f,%.1[2]f,0", actors, math.Sqrt(2.5*float64(actors)))
		return func() *scenarios.Result { return play(b, filepath.Join(folder, "flock.yaml"), settings) }
	}
	for _, actors := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(actors), func(b *testing.B) { ratio(b, 13, frameTime, run(b, actors), run(b, 10*actors)) })
	}
}

// BenchmarkAgentsCircles has the host move them, and then the device.
func BenchmarkAgentsCircles(b *testing.B) {
	run := func(motion string) func() *scenarios.Result {
		return func() *scenarios.Result { return play(b, "circles", "actors=1e5 frames=30 motion="+motion) }
	}
	ratio(b, 1, frameTime, run("host"), run("device"))
}
