package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAWrongNeighbourIsFound(t *testing.T) {
	right := []probe{{mgl32.Vec3{0, 0, 0}, 2, 1}, {mgl32.Vec3{-1, 1, 1}, 2, 1}, {mgl32.Vec3{2, 0, 0}, 1, 2}, {mgl32.Vec3{1e30}, 1, 3}}
	if err := checkNeighbours(right, 2); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []probe{{Count: 1, Sum: 1}, {Count: 3, Sum: 1}, {Count: 2, Sum: 3}} {
		probes := slices.Clone(right)
		probes[1].Count, probes[1].Sum = wrong.Count, wrong.Sum
		if err := checkNeighbours(probes, 2); err == nil || !strings.Contains(err.Error(), "actor 1 has") {
			t.Errorf("%+v: got %v", wrong, err)
		}
	}
}
