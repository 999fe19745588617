package suite

import (
	"maps"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/runs"
)

// battleColumns follow those that every summary.csv has. A sweep without battles has none.
type battleColumns struct {
	factions []string // of single battles
	teams    []string // of batches
}

func battleColumnsOf(set *runs.Set) battleColumns {
	var factions, teams []string
	for _, g := range set.Groups {
		for _, run := range g.Runs {
			factions = slices.AppendSeq(factions, maps.Keys(judge.OutcomeOf(run).Alive))
			if run.IsBatch() {
				teams = append(teams, judge.TallyOf(run).Teams()...)
			}
		}
	}
	slices.Sort(factions)
	slices.Sort(teams)
	return battleColumns{slices.Compact(factions), slices.Compact(teams)}
}

func (b battleColumns) header() (header []string) {
	if len(b.factions) > 0 {
		header = append(header, "result", "winner", "survivors")
	}
	for _, faction := range b.factions {
		header = append(header, "alive_"+faction)
	}
	if len(b.teams) > 0 {
		header = append(header, "draws", "stalemates", "out_of_frames")
	}
	for _, team := range b.teams {
		header = append(header, "wins_"+team)
	}
	return header
}

func (b battleColumns) cells(run *runs.Run) []string {
	return append(b.outcome(run), b.tally(run)...)
}

func (b battleColumns) outcome(run *runs.Run) []string {
	if len(b.factions) == 0 {
		return nil
	}
	o, survivors := judge.OutcomeOf(run), 0
	row := append([]string{o.Result, o.Winner, ""}, make([]string, len(b.factions))...)
	for i, faction := range b.factions {
		if alive, fought := o.Alive[faction]; fought {
			survivors += alive
			row[2], row[3+i] = strconv.Itoa(survivors), strconv.Itoa(alive)
		}
	}
	return row
}

func (b battleColumns) tally(run *runs.Run) []string {
	if len(b.teams) == 0 {
		return nil
	}
	t := judge.TallyOf(run)
	row := []string{strconv.Itoa(t.Draws), strconv.Itoa(t.Stalemates), strconv.Itoa(t.OutOfFrames)}
	for _, team := range b.teams {
		cell := ""
		if count, fought := t.Wins[team]; fought {
			cell = strconv.Itoa(count)
		}
		row = append(row, cell)
	}
	if !run.IsBatch() {
		clear(row)
	}
	return row
}
