package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func sightings(probes []probe) (all []sighting) {
	for slot, p := range probes {
		all = append(all, sighting{slot, p})
	}
	return all
}

func TestAWrongNeighbourIsFound(t *testing.T) {
	right := []probe{{mgl32.Vec3{0, 0, 0}, 2, 1}, {mgl32.Vec3{-1, 1, 1}, 2, 1}, {mgl32.Vec3{2, 0, 0}, 1, 2}, {mgl32.Vec3{1e30}, 1, 3}}
	if err := checkNeighbours(sightings(right), 2, mgl32.Vec3{}); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []probe{{Count: 1, Sum: 1}, {Count: 3, Sum: 1}, {Count: 2, Sum: 3}} {
		probes := slices.Clone(right)
		probes[1].Count, probes[1].Sum = wrong.Count, wrong.Sum
		if err := checkNeighbours(sightings(probes), 2, mgl32.Vec3{}); err == nil || !strings.Contains(err.Error(), "actor 1 has") {
			t.Errorf("%+v: got %v", wrong, err)
		}
	}
}

func TestANeighbourAcrossTheEdgeMustBeFound(t *testing.T) {
	period := mgl32.Vec3{20, 0, 0}
	if err := checkNeighbours(sightings([]probe{{mgl32.Vec3{-9.5}, 2, 1}, {mgl32.Vec3{9.5}, 2, 1}}), 2, period); err != nil {
		t.Error(err)
	}
	if checkNeighbours(sightings([]probe{{mgl32.Vec3{-9.5}, 1, 0}, {mgl32.Vec3{9.5}, 1, 1}}), 2, period) == nil {
		t.Error("a search that stops at the edge passed")
	}
}
