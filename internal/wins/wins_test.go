package wins

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestIntervalsAreWilsons(t *testing.T) {
	for want, rate := range map[string]Rate{
		"64% to 95%":       NewRate("", 17, 20),
		"0% to 16%":        NewRate("", 0, 20),
		"25.5% to 36.6%":   NewRate("", 81, 263),
		"49.90% to 50.10%": NewRate("", 500_000, 1_000_000),
	} {
		if got := rate.Interval(); got != want {
			t.Errorf("%d of %d: got %s, want %s", rate.Count, rate.Battles, got, want)
		}
	}
}

func TestTalliesAddUpAndListEveryTeam(t *testing.T) {
	part := NewTally("red", "blue")
	part.Count(Ending{Result: Victory, Winner: "red"})
	part.Count(Ending{Result: Draw})
	part.Count(Ending{Result: Undecided})
	part.Count(Ending{Result: Undecided, OutOfFrames: true})
	part.Count(Ending{Result: Undecided, OutOfFrames: true})
	part.Survivors["red"] = 7
	whole := NewTally()
	whole.Add(part)
	whole.Add(part)
	var got [][]string
	for _, rate := range whole.Rates() {
		got = append(got, rate.Cells()[:3])
	}
	want := [][]string{
		{"blue wins", "0 of 10", "0%"},
		{"red wins", "2 of 10", "20%"},
		{"draw", "2 of 10", "20%"},
		{"undecided: stalemate", "2 of 10", "20%"},
		{"undecided: out of frames", "4 of 10", "40%"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := whole.Survivors["red"]; got != 14 {
		t.Errorf("%d survived, want 14", got)
	}
}
