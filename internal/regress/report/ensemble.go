package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/runs"
)

// An ensemble is one case's runs that have counters, with each seed once. Its name is its label.
type ensemble struct {
	runs.Group
	caseName string // empty outside a sweep
	counters []string
}

// ensembles puts the same case from different paths side by side.
func (p *page) ensembles() (all []ensemble) {
	var caseNames []string
	for _, set := range p.sets {
		for _, g := range splitByStart(set, judge.PoolSeeds(set.Groups)) {
			e := ensemble{Group: g}
			if set.Manifest != nil {
				e.caseName = g.Name
			}
			if set.Manifest != nil && len(p.sets) > 1 {
				e.Name += " · " + p.nameOf(set)
			} else if set.Manifest == nil {
				e.Name = p.nameOf(set) + g.Name
			}
			e.Runs = slices.DeleteFunc(judge.Distinct(g.Runs), func(run *runs.Run) bool { return run.CounterNames() == nil })
			for _, run := range e.Runs {
				for _, name := range run.CounterNames() {
					placeIn(&e.counters, name)
				}
			}
			if len(e.Runs) > 0 {
				placeIn(&caseNames, e.caseName)
				all = append(all, e)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b ensemble) int {
		return slices.Index(caseNames, a.caseName) - slices.Index(caseNames, b.caseName)
	})
	return all
}

// splitByStart is for a folder that is no sweep, which may hold a run and its resumed part. Those are no two seeds.
// It names each group by what sets it apart.
func splitByStart(set *runs.Set, pools []runs.Group) (groups []runs.Group) {
	if set.Manifest != nil {
		return pools
	}
	byStart := map[float64][]*runs.Run{}
	earliest := firstFrame(pools[0].Runs)
	for _, run := range pools[0].Runs {
		start := earliest // for one that ended in its warm-up
		if run.Frames > 0 {
			start = slices.Min(run.Numbers())
		}
		byStart[start] = append(byStart[start], run)
	}
	for _, start := range slices.Sorted(maps.Keys(byStart)) {
		groups = append(groups, runs.Group{Case: cases.Case{Name: fmt.Sprintf(" from frame %.0f", start)}, Runs: byStart[start]})
	}
	if len(groups) == 1 {
		groups[0].Name = ""
	}
	return groups
}

// firstFrame is infinite if no run has any.
func firstFrame(all []*runs.Run) float64 {
	first := math.Inf(1)
	for _, run := range all {
		if run.Frames > 0 {
			first = min(first, slices.Min(run.Numbers()))
		}
	}
	return first
}

// size counts the runs, which are seeds if their summaries say that each has its own.
func (e ensemble) size() string {
	seeds := map[string]bool{}
	for _, run := range e.Runs {
		seeds[run.Setting(cases.SeedFlag)] = true
	}
	if len(seeds) == len(e.Runs) && !seeds[""] {
		return counted(len(e.Runs), "seed", "seeds")
	}
	return counted(len(e.Runs), "run", "runs")
}

// lastFrames has one for each run, in order.
func (e ensemble) lastFrames() (frames []float64) {
	for _, run := range e.Runs {
		if last, _ := run.LastFrame(); run.Frames == 0 {
			frames = append(frames, float64(last))
		} else {
			frames = append(frames, slices.Max(run.Numbers()))
		}
	}
	slices.Sort(frames)
	return frames
}

// endsApart reports whether some run goes on after another has ended.
func (e ensemble) endsApart() bool {
	frames := e.lastFrames()
	return frames[0] < frames[len(frames)-1]
}

// courses has each run's values of a counter, by frame. One that ended in its warm-up has only its last.
func (e ensemble) courses(counter string) (all []plotter.XYs) {
	for _, run := range e.Runs {
		var course plotter.XYs
		if column := run.Column(counter); column != nil && column.Err == nil {
			course = measuredPoints(run, column, 1)
			slices.SortFunc(course, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
		} else if value, found := run.Counters().Of(counter); found && run.Frames == 0 {
			frame, _ := run.LastFrame()
			course = plotter.XYs{{X: float64(frame), Y: float64(value)}}
		}
		if len(course) > 0 {
			all = append(all, course)
		}
	}
	return all
}

// A spread is that of a counter over the runs in one frame.
type spread struct{ frame, least, lowerQuartile, median, upperQuartile, most float64 }

// spreadsOf has one for each frame that any course has, once all have begun. A course that has ended keeps its
// last value: leaving it out would show only the survivors.
func spreadsOf(courses []plotter.XYs) (spreads []spread) {
	next, values := make([]int, len(courses)), make([]float64, len(courses))
	frame := math.Inf(-1)
	for _, course := range courses {
		frame = max(frame, course[0].X)
	}
	for len(courses) > 0 && !math.IsInf(frame, 1) {
		following := math.Inf(1)
		for i, course := range courses {
			for next[i] < len(course) && course[next[i]].X <= frame {
				next[i]++
			}
			values[i] = course[next[i]-1].Y
			if next[i] < len(course) {
				following = min(following, course[next[i]].X)
			}
		}
		spreads, frame = append(spreads, spreadOf(frame, values)), following
	}
	return spreads
}

func spreadOf(frame float64, values []float64) spread {
	slices.Sort(values)
	last := len(values) - 1
	quarter := last / 4
	return spread{frame, values[0], values[quarter], (values[last/2] + values[(last+1)/2]) / 2, values[last-quarter], values[last]}
}
