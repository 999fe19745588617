package judge

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/regress/runs"
	"github.com/throng/throng/internal/wins"
)

// An Outcome is a single battle's. Its Result is empty for a run of anything else.
type Outcome struct {
	Result, Winner string
	Frame          *int // nil if it ran out of frames
	Alive          map[string]int
}

// OutcomeOf reads a run's summary.
func OutcomeOf(run *runs.Run) (o Outcome) {
	if run.Summary == nil || json.Unmarshal(run.Summary.Outcome, &o) != nil || o.Alive == nil {
		return Outcome{}
	}
	return o
}

// TallyOf counts a run's battles, which are none, one, or those of a batch.
func TallyOf(run *runs.Run) *wins.Tally {
	tally := wins.NewTally()
	if o := OutcomeOf(run); o.Result != "" {
		tally.Count(wins.Ending{Result: o.Result, Winner: o.Winner, OutOfFrames: o.Frame == nil})
	} else if run.IsBatch() && json.Unmarshal(run.Summary.Outcome, tally) != nil {
		return wins.NewTally()
	}
	return tally
}

// A caseTally has the battles of all of one case's seeds.
type caseTally struct {
	name string
	*wins.Tally
}

// tallies count each seed once, since its runs all end alike, and a suite's batches share none.
func tallies(groups []runs.Group) (all []caseTally) {
	for _, g := range groups {
		if len(g.Runs) == 0 || g.Block == "" && !g.Runs[0].IsBatch() {
			continue
		}
		name := nameOverSeeds(g)
		at := slices.IndexFunc(all, func(t caseTally) bool { return t.name == name })
		if at < 0 {
			at = len(all)
			all = append(all, caseTally{name, wins.NewTally()})
		}
		all[at].Add(TallyOf(g.Runs[0]))
	}
	isOnlyTimed := func(t caseTally) bool { return t.Battles == 1 && t.Stalemates+t.OutOfFrames == 1 }
	return slices.DeleteFunc(all, isOnlyTimed)
}

// A WinRate is how often the seeds of one case ended in one way.
type WinRate struct {
	Case string
	wins.Rate
}

// WinRates are in the order of the cases.
func WinRates(groups []runs.Group) (rates []WinRate) {
	for _, t := range tallies(groups) {
		for _, rate := range t.Rates() {
			rates = append(rates, WinRate{t.name, rate})
		}
	}
	return rates
}

// WinNotes say what casts doubt on the rates.
func WinNotes(groups []runs.Group) []string {
	cutShort := slices.DeleteFunc(tallies(groups), func(t caseTally) bool { return !t.ManyRanOutOfFrames() })
	if len(cutShort) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("In %d case(s), many battles ran out of frames: raise frames to decide them.", len(cutShort))}
}

// WinTable has a row for each.
func WinTable(rates []WinRate) [][]string {
	rows := [][]string{{"case", "outcome", "seeds", "win rate", "95% interval"}}
	for _, w := range rates {
		rows = append(rows, append([]string{w.Case}, w.Cells()...))
	}
	return rows
}
