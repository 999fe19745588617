package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/plotter"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/rank"
	"github.com/throng/throng/internal/regress/runs"
)

// A family is the cases that one chart of curves shows.
type family struct {
	along, by string // the axes: of x, and of the curves
	title     string
	sweep     string // its name, if there are other paths
	groups    []runs.Group
}

func number(value string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(value, "%")), 64)
	return v, err == nil && v >= 0 && v < 1e18
}

// families has some for each axis that is a number. The curves are the upload strategies, or else the
// values of the last other axis. Seeds count together.
func families(set *runs.Set) (all []*family) {
	for _, g := range judge.PoolSeeds(set.Groups) {
		axes := axesOf(set, g.Case)
		for _, along := range axes {
			if _, ok := number(g.Value(along)); !ok || len(g.Runs) == 0 {
				continue
			}
			f := &family{along: along}
			for _, other := range axes {
				if other != along && f.by != cases.UploadFlag {
					f.by = other
				}
			}
			if f.title = g.Without(along, f.by); strings.HasSuffix(g.Value(along), "%") {
				f.along += " (%)" // so that counts and shares never lie on one axis
			}
			at := slices.IndexFunc(all, func(other *family) bool { return other.title == f.title && other.along == f.along })
			if at < 0 {
				at, all = len(all), append(all, f)
			}
			all[at].groups = append(all[at].groups, g)
		}
	}
	return all
}

// scaling puts the same family from different sweeps side by side.
func (p *page) scaling() section {
	var rows [][]*family
	for _, set := range p.sets {
		if set.Manifest == nil {
			continue
		}
		for _, f := range families(set) {
			if len(p.sets) > 1 {
				f.sweep = p.nameOf(set)
			}
			at := slices.IndexFunc(rows, func(row []*family) bool { return row[0].isLike(f) })
			if at < 0 {
				at, rows = len(rows), append(rows, nil)
			}
			rows[at] = append(rows[at], f)
		}
	}
	var figures []figure
	for _, row := range rows[:min(len(rows), maxTimelines)] {
		if panels := scalingPanels(row); len(panels) > 0 {
			figures = append(figures, p.draw(row[0].title, panels...))
		}
	}
	s := titled("Scaling", figures)
	s.Text = []string{"A point is the median of a case's runs, and its bar spans them."}
	return s
}

func (f *family) metric() metric.Metric { return f.groups[0].Metrics[0] }

func (f *family) isLike(other *family) bool {
	return f.title == other.title && f.along == other.along && f.by == other.by && f.metric() == other.metric()
}

func scalingPanels(row []*family) (panels []*chart) {
	var names []string // of the curves, so that each has one colour in all panels
	for _, f := range row {
		for _, g := range f.groups {
			placeIn(&names, g.Value(f.by))
		}
	}
	for _, f := range row {
		if c := f.chart(names); c != nil {
			panels = append(panels, c)
		}
	}
	if len(panels) == 0 {
		return nil
	}
	shareScales(panels)
	for _, c := range panels {
		spanDecades(&c.X)
		if isLogarithmic := spanDecades(&c.Y); !isLogarithmic {
			c.Y.Min = 0
		}
	}
	return panels
}

// chart is nil if no curve has two points.
func (f *family) chart(names []string) *chart {
	m := f.metric()
	c := newChart(f.along, m.String())
	c.title = f.sweep
	curves := make([]plotter.XYs, len(names))
	for _, g := range f.groups {
		values, err := g.Values(m)
		if err != nil {
			continue
		}
		curve := slices.Index(names, g.Value(f.by))
		x, _ := number(g.Value(strings.TrimSuffix(f.along, " (%)")))
		curves[curve] = append(curves[curve], plotter.XY{X: x, Y: rank.Median(values)})
		c.line(plotter.XYs{{X: x, Y: slices.Min(values)}, {X: x, Y: slices.Max(values)}}, colour(curve), 1)
	}
	if !slices.ContainsFunc(curves, func(points plotter.XYs) bool { return len(points) > 1 }) {
		return nil
	}
	for i, points := range curves {
		if len(points) == 0 {
			continue
		}
		l, dots := c.line(thin(points), colour(i), 1.3), c.dots(points, colour(i))
		if l.Dashes = dashes(i); f.by != "" {
			c.explain(f.by+"="+names[i], l, dots)
		}
	}
	isFraction := func(at plotter.XY) bool { return at.X != math.Round(at.X) }
	c.X.Tick.Marker = roundTicks{whole: !slices.ContainsFunc(slices.Concat(curves...), isFraction)}
	return c
}
