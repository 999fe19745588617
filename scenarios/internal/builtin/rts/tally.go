package rts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/wins"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

// A tally counts the rows of one battle's seeds, and keeps none.
type tally struct {
	*wins.Tally
	factions []string // in the order of a row's Alive
}

func newTally(b *file.Battle) tally {
	var teams, factions []string
	for _, f := range b.Factions {
		teams = append(teams, cmp.Or(f.Team, f.Name))
		factions = append(factions, f.Name)
	}
	return tally{wins.NewTally(teams...), factions}
}

func (t tally) add(r batch.Row) {
	t.Count(wins.Ending{Result: r.Result, Winner: r.Winner, OutOfFrames: r.Frame < 0})
	for faction, alive := range r.Alive {
		t.Survivors[t.factions[faction]] += alive
	}
}

// result is told how many frames each battle had.
func (t tally) result(frames int) (result define.Result, err error) {
	rates := t.Rates()
	result.Outcome, err = json.Marshal(struct {
		*wins.Tally
		Rates []wins.Rate `json:"rates,omitempty"`
	}{t.Tally, rates})
	if len(rates) == 0 {
		return result, err
	}
	result.Table = [][]string{{"outcome", "battles", "rate", "95% interval"}}
	for _, rate := range rates {
		result.Table = append(result.Table, rate.Cells())
	}
	result.Verdict = t.inWords()
	if t.ManyRanOutOfFrames() {
		result.Warnings = []string{fmt.Sprintf("%d of %d battles were still going after their %d frames: raise --frames", t.OutOfFrames, t.Battles, frames)}
	}
	return result, err
}

func (t tally) inWords() string {
	var parts []string
	for _, team := range t.Teams() {
		rate := wins.NewRate(team, t.Wins[team], t.Battles)
		parts = append(parts, fmt.Sprintf("%q won %s (%s)", team, rate.Percent(), rate.Interval()))
	}
	return strings.Join(parts, ", ")
}
