package balance

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/wins"
)

// A Planner is a scenario's planner that can fight a study in place of its usual run.
type Planner interface {
	Balance(study *Study)
}

// A Study sets each type against each other. Its maker sets the first three fields, and a planner the rest.
type Study struct {
	Budget  float64 // the most for one army
	Battles int     // for each pair
	Frames  int     // the most for each battle; 0 leaves it to the planner

	Ground   string // in words
	Types    []Type
	Unpriced []string // the names of the types that are left out
	Pairs    []Pair
}

// A Pair is two armies, and how their battles ended.
type Pair struct {
	Armies [2]Army
	Tally  *wins.Tally // by the types' names; nil until all its battles are fought
}

// PairUp takes all the types, with a cost of 0 for those that have none.
func (s *Study) PairUp(types []Type) error {
	for _, t := range types {
		if t.Cost == 0 {
			s.Unpriced = append(s.Unpriced, t.Name)
		} else {
			s.Types = append(s.Types, t)
		}
	}
	if err := s.check(); err != nil {
		return err
	}
	for i, a := range s.Types {
		for _, b := range s.Types[i+1:] {
			first, second := raise(a, b, s.Budget)
			s.Pairs = append(s.Pairs, Pair{Armies: [2]Army{first, second}})
		}
	}
	return nil
}

func (s *Study) check() error {
	const mostUnits, mostBattles = 1_000_000, 1_000_000_000
	if isPositive := s.Budget > 0; !isPositive || math.IsInf(s.Budget, 0) {
		return fmt.Errorf("--cost %v: it must be a number over 0", s.Budget)
	}
	if s.Battles < 1 || s.Battles > mostBattles {
		return fmt.Errorf("--battles %d: it must be from 1 to %d", s.Battles, mostBattles)
	}
	if len(s.Types) < 2 {
		return fmt.Errorf("a study of balance needs two unit_types with a cost, and this has %d: add types, or give each a cost, as in cost: 100", len(s.Types))
	}
	cheapest, dearest := s.Types[0], s.Types[0]
	for _, t := range s.Types {
		if t.Cost < cheapest.Cost {
			cheapest = t
		}
		if t.Cost > dearest.Cost {
			dearest = t
		}
	}
	if dearest.affordable(s.Budget) < 1 {
		return fmt.Errorf("one %q costs %s, which is over --cost %s: raise that", dearest.Name, amount(dearest.Cost), amount(s.Budget))
	}
	if cheapest.affordable(s.Budget) > mostUnits {
		return fmt.Errorf("--cost %s buys more than the limit of %d units of %q: lower it", amount(s.Budget), mostUnits, cheapest.Name)
	}
	return nil
}

// Fought counts the pairs that are finished.
func (s *Study) Fought() (pairs int) {
	for _, p := range s.Pairs {
		if p.Tally != nil {
			pairs++
		}
	}
	return pairs
}

// A cell is a finished pair as one of its types sees it.
type cell struct {
	own, enemy Army
	*wins.Tally
}

// cell takes two places among the types. It is nil on the diagonal, and for a pair that is not finished.
func (s *Study) cell(row, column int) *cell {
	if row == column {
		return nil
	}
	first, second := min(row, column), max(row, column)
	pairsOfEarlierTypes := first * (2*len(s.Types) - first - 1) / 2
	p := s.Pairs[pairsOfEarlierTypes+second-first-1]
	switch {
	case p.Tally == nil:
		return nil
	case row == first:
		return &cell{p.Armies[0], p.Armies[1], p.Tally}
	}
	return &cell{p.Armies[1], p.Armies[0], p.Tally}
}

// row lists a type's finished cells.
func (s *Study) row(row int) (cells []*cell) {
	for column := range s.Types {
		if c := s.cell(row, column); c != nil {
			cells = append(cells, c)
		}
	}
	return cells
}

func (c *cell) won() int  { return c.Wins[c.own.Name] }
func (c *cell) lost() int { return c.Wins[c.enemy.Name] }

// rate is of all the battles, so that one that nobody won counts for neither side.
func (c *cell) rate() wins.Rate { return wins.NewRate(c.own.Name, c.won(), c.Battles) }

// costLeft is the mean over all the battles, also those that were lost.
func (c *cell) costLeft() float64 {
	return float64(c.Survivors[c.own.Name]) * c.own.Cost / float64(c.Battles)
}

func (c *cell) beats() bool    { return c.rate().Lower > 0.5 }
func (c *cell) isBeaten() bool { return (&cell{c.enemy, c.own, c.Tally}).beats() }
