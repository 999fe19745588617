// Package wins counts how battles ended, and turns the counts into rates with their intervals. A batch of
// battles writes a [Tally] as its outcome, and a sweep adds those of its runs up.
package wins

import (
	"maps"
	"slices"
)

// The results of a battle.
const (
	Victory   = "victory"
	Draw      = "draw"
	Undecided = "undecided"
)

// An Ending is how one battle ended.
type Ending struct {
	Result, Winner string
	OutOfFrames    bool // it is undecided, and no stalemate
}

// A Tally counts battles by their endings.
type Tally struct {
	Battles     int            `json:"battles"`
	Wins        map[string]int `json:"wins"` // by team
	Draws       int            `json:"draws"`
	Stalemates  int            `json:"stalemates"`
	OutOfFrames int            `json:"out_of_frames"`
	Survivors   map[string]int `json:"survivors"` // by faction, summed over the battles
}

// NewTally lists the teams even if they never win.
func NewTally(teams ...string) *Tally {
	t := &Tally{Wins: map[string]int{}, Survivors: map[string]int{}}
	for _, team := range teams {
		t.Wins[team] = 0
	}
	return t
}

// Count adds one battle.
func (t *Tally) Count(e Ending) {
	t.Battles++
	switch {
	case e.Result == Victory:
		t.Wins[e.Winner]++
	case e.Result == Draw:
		t.Draws++
	case e.OutOfFrames:
		t.OutOfFrames++
	default:
		t.Stalemates++
	}
}

// Add takes in the battles of another tally.
func (t *Tally) Add(other *Tally) {
	t.Battles += other.Battles
	t.Draws += other.Draws
	t.Stalemates += other.Stalemates
	t.OutOfFrames += other.OutOfFrames
	for team, count := range other.Wins {
		t.Wins[team] += count
	}
	for faction, count := range other.Survivors {
		t.Survivors[faction] += count
	}
}

// Teams are in the order of their names.
func (t *Tally) Teams() []string { return slices.Sorted(maps.Keys(t.Wins)) }

// Rates has one for each team, and then one for each other ending that came about. It has none without battles.
func (t *Tally) Rates() (rates []Rate) {
	if t.Battles <= 0 {
		return nil
	}
	for _, team := range t.Teams() {
		rates = append(rates, NewRate(team+" wins", t.Wins[team], t.Battles))
	}
	others := []Rate{
		NewRate(Draw, t.Draws, t.Battles),
		NewRate(Undecided+": stalemate", t.Stalemates, t.Battles),
		NewRate(Undecided+": out of frames", t.OutOfFrames, t.Battles),
	}
	return append(rates, slices.DeleteFunc(others, func(r Rate) bool { return r.Count == 0 })...)
}

// ManyRanOutOfFrames reports whether more frames could change the rates by much.
func (t *Tally) ManyRanOutOfFrames() bool {
	const share = 0.02
	return float64(t.OutOfFrames) > share*float64(t.Battles)
}
