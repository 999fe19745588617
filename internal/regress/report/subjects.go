package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/quality"
	"github.com/throng/throng/internal/regress/runs"
)

// A subject is the runs of one case from one path.
type subject struct {
	runs.Group
	label    string
	caseName string            // empty outside a sweep
	frames   []float64         // the times of all its runs' frames, sorted
	measured []quality.Figures // of each run
}

// findSubjects puts the same case from different paths side by side.
func (p *page) findSubjects() {
	for _, set := range p.sets {
		for _, g := range slices.DeleteFunc(slices.Clone(set.Groups), runs.Group.HasBatches) { // those have no frames
			g.Runs = slices.DeleteFunc(slices.Clone(g.Runs), (*runs.Run).EndedInWarmup)
			s := subject{Group: g, label: p.nameOf(set)}
			if set.Manifest != nil && len(p.sets) == 1 {
				s.label = g.Name
			} else if set.Manifest != nil {
				s.label = g.Name + " · " + s.label
			}
			if set.Manifest != nil {
				s.caseName = g.Name
			}
			for _, run := range g.Runs {
				s.frames, s.measured = append(s.frames, run.Column(run.Main).Values...), append(s.measured, quality.Measure(run))
			}
			slices.Sort(s.frames)
			at := len(p.subjects)
			for i, other := range p.subjects {
				if other.caseName == s.caseName {
					at = i + 1
				}
			}
			if len(s.frames) > 0 {
				p.subjects = slices.Insert(p.subjects, at, s)
			}
		}
	}
}

// nameOf is the last part of the path, unless another ends the same.
func (p *page) nameOf(set *runs.Set) string {
	name := filepath.Base(set.Path)
	if slices.ContainsFunc(p.sets, func(other *runs.Set) bool { return other != set && filepath.Base(other.Path) == name }) {
		return set.Path
	}
	return name
}

func (s subject) figure(statistic string) float64 {
	return metric.Metric{Statistic: statistic}.Of(s.frames)
}

// hasFrameTimes is false for samples and for a plain table, which cannot show a hitch.
func (s subject) hasFrameTimes() bool {
	return s.Runs[0].Main == metric.FrameColumn && s.Runs[0].SampledEvery == 0
}

func (s subject) hitchCount() (count int) {
	for _, f := range s.measured {
		count += int(f.HitchCount)
	}
	return count
}

func meanOf(run *runs.Run) float64 { return metric.Metric{}.Of(run.Column(run.Main).Values) }

// typical is the run to draw: one with as many hitches as the verdict speaks of.
func (s subject) typical() *runs.Run {
	var counts []float64
	for _, f := range s.measured {
		counts = append(counts, f.HitchCount)
	}
	return s.middleRun(counts)
}

// middleRun takes a value for each run. Of the runs with the middle value, it returns the one with the middle mean.
func (s subject) middleRun(values []float64) *runs.Run {
	middle := slices.Sorted(slices.Values(values))[len(values)/2]
	var alike []*runs.Run
	for i, run := range s.Runs {
		if cmp.Compare(values[i], middle) == 0 {
			alike = append(alike, run)
		}
	}
	slices.SortStableFunc(alike, func(a, b *runs.Run) int { return cmp.Compare(meanOf(a), meanOf(b)) })
	return alike[(len(alike)-1)/2]
}

// rows bring together what a few paths have of one case, such as old and new.
func (p *page) rows() (rows [][]subject) {
	for _, next := range p.subjects {
		last := len(rows) - 1
		if len(p.sets) <= maxOpen && last >= 0 && rows[last][0].caseName == next.caseName {
			rows[last] = append(rows[last], next)
		} else {
			rows = append(rows, []subject{next})
		}
	}
	return rows
}

// eachRow draws the cases that fail first, and never folds them.
func (p *page) eachRow(draw func(row []subject) []figure) (figures []figure) {
	var failing, others [][]subject
	for _, row := range p.rows() {
		if c := p.caseOf(row[len(row)-1]); c != nil && c.Verdict.Fails() {
			failing = append(failing, row)
		} else {
			others = append(others, row)
		}
	}
	rows := slices.Concat(failing, others)
	for i, row := range rows[:min(len(rows), max(maxTimelines, len(failing)))] {
		for _, f := range draw(row) {
			f.Folded = len(rows) > maxOpen && i >= len(failing)
			figures = append(figures, f)
		}
	}
	return figures
}

func labelsOf(row []subject) string {
	var labels []string
	for _, s := range row {
		labels = append(labels, s.label)
	}
	return strings.Join(labels, " and ")
}

// caseOf is nil for a subject that was not judged.
func (p *page) caseOf(s subject) *judge.Case {
	if p.verdict == nil {
		return nil
	}
	at := slices.IndexFunc(p.verdict.Cases, func(c *judge.Case) bool { return c.Name == s.Name })
	if at < 0 {
		return nil
	}
	return p.verdict.Cases[at]
}

// verdictOn is empty for a check that was not made.
func (p *page) verdictOn(s subject, check quality.Check) judge.Verdict {
	if c := p.caseOf(s); c != nil {
		if at := slices.IndexFunc(c.Checks, func(made judge.Check) bool { return made.Name == string(check) }); at >= 0 {
			return c.Checks[at].Verdict
		}
	}
	return ""
}
