package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"github.com/throng/throng/profiling/internal/cause"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
)

const (
	maxPoints    = 1500 // in a line; more would not be seen
	maxTimelines = 60
	maxOpen      = 6    // subjects whose timelines are shown at once, and whose histograms share a chart
	maxHitches   = 1000 // in a list
	openRows     = 12   // a longer list is folded
)

func (p *page) timelines() section {
	s := section{Title: "Frame time", Text: []string{fmt.Sprintf(
		"A hitch is a frame that took over %v times the median of the %d frames on either side, or over %v times where those are steady. Of several runs, the one with the middle mean is shown.",
		cause.HitchFactor, cause.Nearby, cause.SteadyFactor),
	}}
	if len(p.subjects) > maxTimelines {
		s.Text = append(s.Text, fmt.Sprintf("These are the first %d of %d. To see another, report on its folder.", maxTimelines, len(p.subjects)))
	}
	for _, subject := range p.subjects[:min(len(p.subjects), maxTimelines)] {
		f := p.timeline(subject)
		f.Folded = len(p.subjects) > maxOpen
		s.Charts = append(s.Charts, f)
	}
	return s
}

// typical is the run with the middle mean.
func (s subject) typical() *runs.Run {
	means, err := s.Values(metric.Metric{Column: s.Runs[0].Main})
	if err != nil {
		return s.Runs[0]
	}
	return s.Runs[slices.Index(means, slices.Sorted(slices.Values(means))[(len(means)-1)/2])]
}

func (p *page) timeline(s subject) figure {
	run := s.typical()
	hitches, usual := cause.Hitches(run)
	var points, medians, marks plotter.XYs
	times := run.Column(run.Main).Values
	for i, number := range run.Numbers() {
		points, medians = append(points, plotter.XY{X: number, Y: times[i]}), append(medians, plotter.XY{X: number, Y: usual[i]})
	}
	for _, h := range hitches {
		marks = append(marks, plotter.XY{X: h.Frame, Y: h.Took})
	}
	c := newChart("frame", run.Main)
	c.height = chartHeight * 3 / 4
	c.explain("frame", c.line(thin(points), blue, 0.8))
	c.explain("nearby median", c.line(thin(medians), grey, 0.8))
	if len(hitches) > 0 {
		c.explain("hitch", c.dots(thin(marks), red))
	} else if len(points) == 1 {
		c.dots(points, blue)
	}
	c.Y.Min = min(c.Y.Min, 0)
	caption := s.label
	if len(s.Runs) > 1 {
		caption += ", " + filepath.Base(run.Path)
	}
	f := p.draw(fmt.Sprintf("%s: %d of %d frames hitch%s", caption, len(hitches), len(times), tally(hitches)), c)
	f.List = listHitches(hitches, run.Main)
	return f
}

// tally counts the hitches by what is to blame.
func tally(hitches []cause.Hitch) string {
	counts := map[string]int{}
	for _, h := range hitches {
		if h.Column != "" {
			counts[h.Column]++
		}
	}
	var text strings.Builder
	for _, column := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		fmt.Fprintf(&text, ", %d for %s", counts[column], column)
	}
	return strings.Replace(text.String(), ",", ":", 1)
}

func listHitches(hitches []cause.Hitch, column string) *list {
	if len(hitches) == 0 {
		return nil
	}
	l := &list{Title: "Each hitch", Open: len(hitches) <= openRows, Rows: [][]string{{"frame", column, "nearby", "cause"}}}
	if len(hitches) > maxHitches {
		slices.SortStableFunc(hitches, func(a, b cause.Hitch) int { return cmp.Compare(b.Took, a.Took) })
		l.Title, hitches = fmt.Sprintf("The worst %d", maxHitches), hitches[:maxHitches]
	}
	for _, h := range hitches {
		l.Rows = append(l.Rows, []string{fmt.Sprintf("%.0f", h.Frame), metric.Format(h.Took), metric.Format(h.Usual), h.Cause})
	}
	return l
}

// thin sorts points by x, and keeps the lowest and the highest of each stretch, so that no hitch is lost.
func thin(points plotter.XYs) (kept plotter.XYs) {
	byX := func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) }
	byY := func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) }
	if slices.SortFunc(points, byX); len(points) <= maxPoints {
		return points
	}
	for stretch := range slices.Chunk(points, 2*len(points)/maxPoints+1) {
		kept = append(kept, slices.MinFunc(stretch, byY), slices.MaxFunc(stretch, byY))
	}
	slices.SortFunc(kept, byX)
	return kept
}
