package report

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/quality"
)

// compare judges two sets as `throng compare` does, and goes on where that would ask for --allow-different.
func (p *page) compare() (*judge.Result, error) {
	if p.hasBatches() {
		return nil, errors.New("a batch of battles has no frames to judge")
	}
	c := judge.Comparison{Rule: judge.RuleFor(judge.DefaultThreshold), Metrics: p.metrics}
	if r, err := c.Compare(p.sets[0], p.sets[1]); err == nil {
		return r, nil
	}
	c.AllowDifferent = true
	return c.Compare(p.sets[0], p.sets[1])
}

func (p *page) comparison() section {
	if len(p.sets) != 2 {
		return section{}
	}
	s, r := section{Title: "Old against new"}, p.verdict
	if p.incomparable != nil {
		s.Verdict = &banner{"They cannot be compared: " + p.incomparable.Error() + ".", unsureTone}
		return s
	}
	diagnoses := r.Diagnoses()
	gravity := func(d judge.Diagnosis) int { return slices.Index(judge.Verdicts, d.Verdict) }
	slices.SortStableFunc(diagnoses, func(a, b judge.Diagnosis) int { return gravity(b) - gravity(a) })
	for _, d := range diagnoses {
		if check := quality.Check(d.Check); check == quality.Hitches || check == quality.Freezes {
			d.Advice = seeEachHitch // in place of the advice to make this page
		}
		s.Causes = append(s.Causes, d.Lines())
	}
	newHitches := p.newHitches()
	s.Verdict, s.Causes = p.banner(len(newHitches) > 0), append(s.Causes, newHitches...)
	s.Notes, s.Table, s.Method = slices.Concat(r.AllNotes(), r.Devices()), r.Table(), r.Method()

	var names []string
	var checks []judge.Check
	for _, c := range r.Cases {
		for _, check := range c.Checks {
			if !check.Exact && check.Kind == judge.TimedCheck && check.Change != nil {
				names, checks = append(names, c.Name+" "+check.Name), append(checks, check)
			}
		}
	}
	if len(checks) > 0 {
		s.Charts = []figure{p.draw("", intervals(r.Rule, names, checks))}
	}
	return s
}

const seeEachHitch = "see each long frame and its cause below, under Frame time"

const goodTone, unsureTone, badTone = "good", "unsure", "bad"

func (p *page) banner(hasNewHitches bool) *banner {
	verdict, sides := p.verdict.Verdict, "From "+p.sets[0].Path+" to "+p.sets[1].Path
	text := sides + ", the verdict is: " + string(verdict) + "."
	switch {
	case verdict.Fails():
		return &banner{text, badTone}
	case verdict != judge.Pass:
		return &banner{text, unsureTone}
	case hasNewHitches:
		return &banner{sides + ", no check fails, but only the candidate hitches.", unsureTone}
	}
	return &banner{text, goodTone}
}

// newHitches explains each case where only the candidate hitches, and no check fails for that.
func (p *page) newHitches() (causes [][]string) {
	for _, row := range p.rows() {
		if len(row) != 2 || row[0].hitchCount() > 0 || row[1].hitchCount() == 0 || !row[0].hasFrameTimes() {
			continue
		}
		candidate := row[1]
		hitches, freezes := p.verdictOn(candidate, quality.Hitches), p.verdictOn(candidate, quality.Freezes)
		var why string
		switch worst := judge.Worse(hitches, freezes); {
		case worst.Fails():
			continue
		case worst == judge.Accepted:
			why = "the accept file allows that"
		case worst == "":
			why = "hitches were not checked: `--metric default` adds that to the named metrics"
		default:
			why = "that is too little, or in too few runs, to fail"
		}
		found := fmt.Sprintf("%s in %s, none before", counted(candidate.hitchCount(), "hitch", "hitches"), counted(len(candidate.Runs), "run", "runs"))
		causes = append(causes, []string{candidate.label + "  hitches", found, why, "next: " + seeEachHitch})
	}
	return causes
}

func intervals(rule judge.Rule, names []string, checks []judge.Check) *chart {
	c := newRows("change in %, with its bounds", names)
	c.line(plotter.XYs{{Y: c.Y.Min}, {Y: c.Y.Max}}, grey, 0.8)
	for row, check := range checks {
		m, _ := metric.Parse(check.Name) // for a rate, worse is to the left
		at, y := 100*rule.Threshold*m.Sign(), float64(-row)
		threshold := c.line(plotter.XYs{{X: at, Y: y - 0.5}, {X: at, Y: y + 0.5}}, grey, 0.8)
		threshold.Dashes = []vg.Length{3, 2}
		c.explain("threshold", threshold)
		shade := cmp.Or(map[judge.Verdict]color.Color{judge.Pass: green, judge.Regression: red}[check.Verdict], grey)
		c.across(row, 100**cmp.Or(check.Lower, check.Change), 100**cmp.Or(check.Upper, check.Change), shade, 1.5)
		dot := c.dots(plotter.XYs{{X: 100 * *check.Change, Y: float64(-row)}}, shade)
		c.explain(string(check.Verdict), dot)
	}
	c.X.Min, c.X.Max = min(c.X.Min, -100*rule.UpperBound), max(c.X.Max, 100*rule.UpperBound)
	return c
}
