package judge

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/rank"
	"github.com/throng/throng/internal/regress/runs"
)

// Spread is a table of each metric over the runs of each case, whatever their seeds.
func Spread(groups []runs.Group) [][]string {
	rows := [][]string{{"case", "metric", "median", "least", "most", "runs"}}
	for _, g := range PoolSeeds(groups) {
		for _, m := range metric.First(g.Metrics) {
			row := []string{g.Name, m.String(), "", "", "", strconv.Itoa(len(g.Runs))}
			if values, _ := g.Values(m); len(values) > 0 { // what was not measured stays empty
				row[2], row[3], row[4] = metric.Format(rank.Median(values)), metric.Format(slices.Min(values)), metric.Format(slices.Max(values))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// contestAlpha is on each side, for an interval of 95%.
const contestAlpha = 0.025

// A Contest is among cases that differ only along one axis.
type Contest struct {
	cases.Case // any of them
	Axis       string
	Entrants   []Entrant // the best first; at least two
	Auto       *Entrant  // it picks among the other upload strategies, so it does not compete
}

// An Entrant is a value of the axis, with the contest's metric for each of its runs.
type Entrant struct {
	Name   string
	Values []float64
}

// A Series is the contests of a sweep along one axis. It has at least one.
type Series []Contest

// Contests has a series for each axis but the seed, with that of the upload first. They go by each case's first metric.
func Contests(groups []runs.Group) (all []Series) {
	axes := []string{cases.UploadFlag}
	pools := PoolSeeds(groups)
	for _, g := range pools {
		for _, f := range g.Flags {
			if f.Axis && !slices.Contains(axes, f.Name) {
				axes = append(axes, f.Name)
			}
		}
	}
	if len(WinRates(groups)) > 0 { // then a winner is a battle's, and the other axes are its rules
		axes = axes[:1]
	}
	for _, axis := range axes {
		if series := contestsAlong(axis, pools); len(series) > 0 {
			all = append(all, series)
		}
	}
	return all
}

// Axis is the flag whose values compete.
func (s Series) Axis() string { return s[0].Axis }

func contestsAlong(axis string, groups []runs.Group) (series Series) {
	for _, g := range groups {
		values, _ := g.Values(metric.First(g.Metrics)[0])
		name := g.Without(axis)
		if len(values) == 0 || name == g.Name || g.Block == "" || changesCounters(axis, g, groups) {
			continue
		}
		at := slices.IndexFunc(series, func(c Contest) bool { return c.Title() == name })
		if at < 0 {
			at, series = len(series), append(series, Contest{Case: g.Case, Axis: axis})
		}
		if e := (Entrant{g.Value(axis), values}); axis == cases.UploadFlag && e.Name == cases.AutoUpload {
			series[at].Auto = &e
		} else {
			series[at].Entrants = append(series[at].Entrants, e)
		}
	}
	for i, c := range series {
		if len(c.Entrants) == 1 && c.Auto != nil { // then it is the only rival there is
			c.Entrants, c.Auto = append(c.Entrants, *c.Auto), nil
		}
		slices.SortStableFunc(c.Entrants, func(a, b Entrant) int { return cmp.Compare(c.worse(a, b).Estimate(), 0) })
		series[i] = c
	}
	return slices.DeleteFunc(series, func(c Contest) bool { return len(c.Entrants) < 2 })
}

// Title is the name that the cases share.
func (c Contest) Title() string { return c.Without(c.Axis) }

// Winner is the best value.
func (c Contest) Winner() string { return c.Entrants[0].Name }

// worse is by how much one entrant is worse than another, as a log ratio.
func (c Contest) worse(e, than Entrant) rank.Shift {
	if c.Metrics[0].HigherIsBetter {
		e, than = than, e
	}
	return rank.Unpaired(rank.Logs(than.Values), rank.Logs(e.Values))
}

func (c Contest) behind(e Entrant) rank.Shift { return c.worse(e, c.Entrants[0]) }

// Clear reports whether every other value is surely worse.
func (c Contest) Clear() bool {
	return !slices.ContainsFunc(c.Entrants[1:], func(e Entrant) bool { return c.behind(e).Lower(contestAlpha) <= 0 })
}

// Lead is how many times worse the next value is.
func (c Contest) Lead() string { return times(c.behind(c.Entrants[1]).Estimate()) + "×" }

func times(shift float64) string {
	if share := asShare(shift); share != nil {
		return strconv.FormatFloat(1+*share, 'f', 2, 64)
	}
	return "∞"
}

func (c Contest) margin(e Entrant) string {
	shift := c.behind(e)
	if math.IsInf(shift.Lower(contestAlpha), 0) {
		return times(shift.Estimate()) + "×"
	}
	return fmt.Sprintf("%s× (%s to %s)", times(shift.Estimate()), times(shift.Lower(contestAlpha)), times(shift.Upper(contestAlpha)))
}

// Table has a row for each contest.
func (s Series) Table() [][]string {
	rows := [][]string{{"case", "winner", "median", "next", "takes (95% interval)", "lead", "auto takes"}}
	for _, c := range s {
		lead, auto := "unsure", ""
		if c.Clear() {
			lead = "clear"
		}
		if c.Auto != nil {
			auto = c.margin(*c.Auto)
		}
		best, next := c.Entrants[0], c.Entrants[1]
		rows = append(rows, []string{c.Title(), best.Name, metric.Format(rank.Median(best.Values)), next.Name, c.margin(next), lead, auto})
	}
	for i := 0; i < len(rows) && s.Axis() != cases.UploadFlag; i++ {
		rows[i] = rows[i][:len(rows[i])-1]
	}
	return rows
}

// Winners are the values that win anywhere, those that win most often first.
func (s Series) Winners() (names []string) {
	for _, c := range s {
		if !slices.Contains(names, c.Winner()) {
			names = append(names, c.Winner())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(s.wonBy(b)) - len(s.wonBy(a)) })
	return names
}

func (s Series) wonBy(name string) Series {
	return slices.DeleteFunc(slices.Clone(s), func(c Contest) bool { return c.Winner() != name })
}

// Answer sums the table up.
func (s Series) Answer() []string {
	var parts []string
	unsure := false
	for _, name := range s.Winners() {
		won := s.wonBy(name)
		count := len(won)
		clearly := len(slices.DeleteFunc(won, func(c Contest) bool { return !c.Clear() }))
		parts, unsure = append(parts, fmt.Sprintf("%s in %d of %d (%d clearly)", name, count, len(s), clearly)), unsure || clearly < count
	}
	answer := []string{"The winner is " + strings.Join(parts, ", then ") + "."}
	if s.Axis() != cases.UploadFlag {
		answer[0] = "Along " + s.Axis() + ", t" + answer[0][1:]
	}
	if unsure {
		answer = append(answer, fmt.Sprintf("An unsure lead may be noise. Run the sweep again with a larger --repeat to add runs; an interval needs %d.", rank.FewestPerSide(contestAlpha)))
	}
	return answer
}
