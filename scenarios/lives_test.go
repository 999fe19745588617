package scenarios

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The rules of this one are in whole numbers, so every device must end it alike.
const (
	lives         = "../cmd/throng/testdata/formats/lives.yaml"
	livesChecksum = "2731cccdeb712319"
)

func countsIn(t *testing.T, c Config) string {
	t.Helper()
	path := c.paths().CSV
	prey, wolves := numbers(t, path, "prey"), numbers(t, path, "wolves")
	for frame, alive := range numbers(t, path, "actors") {
		if alive != prey[frame]+wolves[frame] {
			t.Fatalf("row %d has %v actors, but %v prey and %v wolves", frame, alive, prey[frame], wolves[frame])
		}
	}
	return fmt.Sprint(prey, wolves)
}

func TestASeedGivesTheSameLivesHoweverItIsRun(t *testing.T) {
	var first string
	for _, settings := range []string{
		"in-flight=1", "in-flight=2 upload=full", "in-flight=3 host-copy=false", "capacity=20000", "verify=true primitives=2 cull=8 fov=0 capacity=5000",
	} {
		c := configure(t, lives, "stop-at-zero= "+settings)
		result, counts := finish(t, c), countsIn(t, c)
		if first == "" {
			first = counts
		}
		if result.Checksum != livesChecksum || counts != first || fmt.Sprint(result.Counters) != "[{prey 435} {wolves 132}]" {
			t.Errorf("%s: the checksum is %s, and the counters %v after %s", settings, result.Checksum, result.Counters, counts)
		}
		if written := len(numbers(t, c.Positions, "x")); written != 435+132 {
			t.Errorf("%s: --positions has %d actors", settings, written)
		}
	}
	other := configure(t, lives, "seed=2")
	if finish(t, other).Checksum == livesChecksum || countsIn(t, other) == first {
		t.Error("another seed gave the same run")
	}
}

// The capture has births and deaths that wait for the next frame.
func TestLivesGoOnFromACheckpoint(t *testing.T) {
	whole, saved := configure(t, lives, "frames=600"), filepath.Join(t.TempDir(), "half.cap")
	half := configure(t, lives, "frames=300 primitives=1 capture="+saved)
	rest := configure(t, lives, "frames=300 primitives=1 capacity=3000 verify=true resume="+saved+" csv="+half.paths().CSV)
	want := finish(t, whole)
	finish(t, half)
	if got := finish(t, rest); got.Checksum != want.Checksum || got.LastFrame != 599 || !slices.Equal(got.Counters, want.Counters) || countsIn(t, rest) != countsIn(t, whole) {
		t.Errorf("got %s and %v in frame %d, want %s and %v", got.Checksum, got.Counters, got.LastFrame, want.Checksum, want.Counters)
	}
}

func TestAgentsStartWhereThereIsAWayToAGoal(t *testing.T) {
	rooms := writeFile(t, "rooms.map", "type octile\nheight 2\nwidth 5\nmap\n..@..\n.@@..\n")
	for goals, want := range map[string]string{"": "0,0 0,1 1,0 3,0 3,1 4,0 4,1", "0,1": "0,0 0,1 1,0"} {
		c := configure(t, "agents", "actors=2100 warmup=0 frames=0 map="+rooms+" goals="+goals)
		finish(t, c)
		inCell, y := map[string]int{}, numbers(t, c.Positions, "y")
		for i, x := range numbers(t, c.Positions, "x") {
			inCell[fmt.Sprintf("%d,%d", int(x), int(y[i]))]++
		}
		cells := strings.Fields(want)
		for _, cell := range cells {
			if share := inCell[cell] * len(cells); len(inCell) != len(cells) || share < 1700 || share > 2500 {
				t.Fatalf("goals %q: the cells have %v", goals, inCell)
			}
		}
	}
}
