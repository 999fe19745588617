package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/quality"
	"github.com/throng/throng/internal/regress/runs"
)

// memory draws each column of memory that grows within a run.
func (p *page) memory() section {
	return titled("Memory", p.eachRow(func(row []subject) (figures []figure) {
		for _, check := range growingMemory(row) {
			c := newFrameChart("MB")
			for side, s := range row {
				run := s.middleRun(quality.ValuesOf(s.measured, check))
				if column := run.Column(check.MemoryColumn()); column != nil && run.FramesWith(column.Name) > 0 {
					c.explain(s.label, c.line(pointsOf(run, column, quality.MegabytesPerUnit(column)), colour(side), 1.3))
				}
			}
			figures = append(figures, p.draw(check.MemoryColumn()+" of "+labelsOf(row), c))
		}
		return figures
	}))
}

func growingMemory(row []subject) (checks []quality.Check) {
	const leastMegabytes = 1
	for _, s := range row {
		for _, growth := range quality.Median(s.measured).Values {
			grows := growth.Check.MemoryColumn() != "" && growth.Value >= leastMegabytes
			if grows && !slices.Contains(checks, growth.Check) {
				checks = append(checks, growth.Check)
			}
		}
	}
	return checks
}

// deviceTime draws the GPU's time where its check did not pass. Under a frame cap, the frames do not show it.
func (p *page) deviceTime() section {
	return titled("GPU time", p.eachRow(func(row []subject) []figure {
		if verdict := p.verdictOn(row[len(row)-1], quality.DeviceTime); verdict == "" || verdict == judge.Pass {
			return nil
		}
		c := newFrameChart("ms")
		for side, s := range row {
			run := s.middleRun(quality.ValuesOf(s.measured, quality.DeviceTime))
			if name := quality.DeviceTimeColumn(run); name != "" {
				c.explain(name+" of "+s.label, c.line(pointsOf(run, run.Column(name), 1), colour(side), 1))
			}
		}
		if len(c.legend) == 0 {
			return nil
		}
		const headroom = 1.1
		c.Y.Min, c.Y.Max = min(c.Y.Min, 0), headroom*c.Y.Max
		return []figure{p.draw("The GPU's time in "+labelsOf(row), c)}
	}))
}

// titled is no section if there are no charts.
func titled(title string, charts []figure) section {
	if len(charts) == 0 {
		return section{}
	}
	return section{Title: title, Charts: charts}
}

func pointsOf(run *runs.Run, column *runs.Column, scale float64) plotter.XYs {
	return thin(measuredPoints(run, column, scale))
}

func measuredPoints(run *runs.Run, column *runs.Column, scale float64) (points plotter.XYs) {
	for row, number := range run.Numbers() {
		if value := column.Values[row]; !math.IsNaN(value) {
			points = append(points, plotter.XY{X: number, Y: scale * value})
		}
	}
	return points
}
