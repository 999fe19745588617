package report

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/rank"
	"github.com/throng/throng/profiling/internal/runs"
)

const (
	hitchFactor  = 2    // times a run's median frame
	maxPoints    = 1500 // in a line; more would not be seen
	maxTimelines = 60
	maxOpen      = 6 // subjects whose timelines are shown at once, and whose histograms share a chart
)

var phaseNames = []string{"sim", "set", "pack", "record", "submit", "wait", "readback", "other"}

func (p *page) timelines() section {
	s := section{Title: "Frame time", Text: []string{
		fmt.Sprintf("A hitch is a frame that took over %d times its run's median. Of several runs, the one with the middle mean is shown.", hitchFactor),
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

func (p *page) timeline(s subject) figure {
	means, _ := s.Values(metric.First()[0]) // every run has them
	run := s.Runs[max(slices.Index(means, slices.Sorted(slices.Values(means))[(len(means)-1)/2]), 0)]
	times := run.Column(metric.FrameColumn).Values
	median, numbers := rank.Median(times), run.Column("frame")
	var points, hitches plotter.XYs
	for i, took := range times {
		point := plotter.XY{X: float64(i), Y: took}
		if numbers != nil {
			point.X = numbers.Values[i]
		}
		if points = append(points, point); took > hitchFactor*median {
			hitches = append(hitches, point)
		}
	}
	caption := s.label
	if len(s.Runs) > 1 {
		caption += ", " + filepath.Base(run.Path)
	}
	caption += fmt.Sprintf(": %d of %d frames hitch", len(hitches), len(times))
	if worst := slices.Index(times, slices.Max(times)); len(hitches) > 0 {
		caption += fmt.Sprintf("; the worst is frame %.0f, at %s ms%s", points[worst].X, metric.Format(times[worst]), blame(run, worst))
	}

	c := newChart("frame", "frame_ms")
	c.height = chartHeight * 3 / 4
	points = thin(points)
	c.explain("frame", c.line(points, blue, 0.8))
	c.explain("median", c.line(plotter.XYs{{X: points[0].X, Y: median}, {X: points[len(points)-1].X, Y: median}}, grey, 0.8))
	if len(hitches) > 0 {
		c.explain("hitch", c.dots(thin(hitches), red))
	} else if len(points) == 1 {
		c.dots(points, blue)
	}
	c.Y.Min = 0
	return p.draw(caption, c)
}

// blame names the phase that lay furthest over its median in a frame.
func blame(run *runs.Run, frame int) (text string) {
	most := 0.0
	for _, name := range phaseNames {
		if c := run.Column(name + "_ms"); c != nil && c.Err == nil && !math.IsNaN(c.Values[frame]) {
			if over := c.Values[frame] - rank.Median(c.Measured()); over > most {
				most, text = over, ", mostly in "+name
			}
		}
	}
	return text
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

func (p *page) phases() section {
	var names []string
	var bars [][]float64
	least, most := math.Inf(1), 0.0
	for _, s := range p.subjects {
		bar, total := make([]float64, len(phaseNames)), 0.0
		for i, name := range phaseNames {
			if values, err := s.Values(metric.Metric{Column: name + "_ms"}); err == nil {
				bar[i] = metric.Metric{}.Of(values)
				total += bar[i]
			}
		}
		if total > 0 {
			names, bars = append(names, s.label), append(bars, append(bar, total))
			least, most = min(least, total), max(most, total)
		}
	}
	if len(bars) == 0 {
		return section{}
	}
	c, inShares := newRows("ms in the mean frame", names), most > 10*least // or the short bars could not be read
	if inShares {
		c.X.Label.Text = "% of the mean frame"
	}
	for row, bar := range bars {
		at, scale := 0.0, 1.0
		if inShares {
			scale = 100 / bar[len(phaseNames)]
		}
		for i, name := range phaseNames {
			if part := c.across(row, at, at+scale*bar[i], colour(i), rowHeight*0.7); row == 0 {
				c.explain(name, part)
			}
			at += scale * bar[i]
		}
	}
	return section{Title: "Phases", Charts: []figure{p.draw("", c)}, Text: []string{"Submit, wait and readback are the cost of sync."}}
}

func (p *page) distributions() section {
	var names []string
	for _, s := range p.subjects {
		names = append(names, s.label)
	}
	c := newRows(metric.FrameColumn, names)
	for row, s := range p.subjects {
		for _, span := range []struct {
			from, to string
			width    vg.Length
		}{{"p1", "p99", 1}, {"p25", "p75", 7}} {
			if l := c.across(row, s.figure(span.from), s.figure(span.to), blue, span.width); row == 0 {
				c.explain(span.from+" to "+span.to, l)
			}
		}
		for i, statistic := range []string{"p50", "max"} {
			if dot := c.dots(plotter.XYs{{X: s.figure(statistic), Y: float64(-row)}}, colour(1+4*i)); row == 0 {
				c.explain(statistic, dot)
			}
		}
	}
	spanDecades(&c.X)
	s := section{Title: "Distributions", Text: []string{"These are of all the frames of all runs."}, Charts: []figure{p.draw("", c)}}
	if len(p.subjects) <= maxOpen {
		s.Charts = append(s.Charts, p.histograms())
	}
	return s
}

func (p *page) histograms() figure {
	const bins = 60
	from, to := math.Inf(1), 0.0
	for _, s := range p.subjects {
		from, to = min(from, s.frames[0]), max(to, s.figure("p99"))
	}
	width := cmp.Or(to-from, to, 1) / (bins - 1)
	c := newChart(metric.FrameColumn, "% of frames")
	for i, s := range p.subjects {
		steps := make(plotter.XYs, bins+1)
		for bin := range steps {
			steps[bin].X = from + float64(bin)*width
		}
		for _, took := range s.frames {
			if bin := (took - from) / width; bin < bins {
				steps[int(bin)].Y += 100 / float64(len(s.frames))
			}
		}
		l := c.line(steps, colour(i), 1.2)
		l.StepStyle = plotter.PostStep
		c.explain(strings.TrimSuffix(s.label, ".csv"), l)
	}
	return p.draw("Up to the 99th percentile", c)
}
