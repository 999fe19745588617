package report

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	fewestForQuartiles = 5
	maxStretches       = 350 // in a band's outline
	courseWidth        = 1.3
)

// counterChart has no legend if no run has the counter's column.
func counterChart(counter string, overlay []ensemble) *chart {
	c := newFrameChart(counter)
	spreads := make([][]spread, len(overlay))
	for i, e := range overlay { // every band lies under every line
		spreads[i] = spreadsOf(e.courses(counter))
		if len(spreads[i]) == 0 {
			continue
		}
		samples := []plot.Thumbnailer{&plotter.Line{LineStyle: draw.LineStyle{Color: colour(i), Width: courseWidth}}}
		if len(e.Runs) == 1 {
			c.explain(e.Name, samples...)
			continue
		}
		whole := c.band(outline(spreads[i], func(s spread) (float64, float64) { return s.least, s.most }), colour(i))
		if len(e.Runs) >= fewestForQuartiles {
			c.band(outline(spreads[i], func(s spread) (float64, float64) { return s.lowerQuartile, s.upperQuartile }), colour(i))
		}
		c.explain(e.Name+", "+e.size(), append(samples, whole)...)
	}
	for i, e := range overlay {
		c.medians(spreads[i], e.lastFrames()[0], colour(i))
	}
	return c
}

func (c *chart) medians(spreads []spread, firstEnd float64, shade color.Color) {
	var solid, dashed plotter.XYs
	for _, s := range spreads {
		if s.frame <= firstEnd {
			solid = append(solid, plotter.XY{X: s.frame, Y: s.median})
		}
		if s.frame >= firstEnd {
			dashed = append(dashed, plotter.XY{X: s.frame, Y: s.median})
		}
	}
	if len(spreads) == 1 {
		c.dots(append(solid, dashed...), shade)
	}
	if len(solid) > 1 {
		c.line(thinToItsEnds(solid), shade, courseWidth)
	}
	if len(dashed) > 1 {
		c.line(thinToItsEnds(dashed), shade, courseWidth).Dashes = []vg.Length{4, 2}
	}
}

func thinToItsEnds(points plotter.XYs) plotter.XYs {
	last := len(points) - 1
	return slices.Concat(points[:1], thin(points[1:last]), points[last:])
}

// outline goes out along the lower bounds and back along the upper. It keeps the extremes of each stretch, so no peak is lost.
func outline(spreads []spread, bounds func(spread) (lower, upper float64)) plotter.XYs {
	var out, back plotter.XYs
	for stretch := range slices.Chunk(spreads, len(spreads)/maxStretches+1) {
		least, most := bounds(stretch[0])
		for _, s := range stretch {
			lower, upper := bounds(s)
			least, most = min(least, lower), max(most, upper)
		}
		for _, frame := range slices.Compact([]float64{stretch[0].frame, stretch[len(stretch)-1].frame}) {
			out, back = append(out, plotter.XY{X: frame, Y: least}), append(back, plotter.XY{X: frame, Y: most})
		}
	}
	slices.Reverse(back)
	return append(out, back...)
}

// band lets what lies under it show through.
func (c *chart) band(outline plotter.XYs, shade color.Color) *plotter.Polygon {
	const opacity = 0x28
	fill, _ := color.NRGBAModel.Convert(shade).(color.NRGBA)
	fill.A = opacity
	polygon := &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: fill}
	c.Add(polygon)
	return polygon
}

// runningChart steps down after each run's last frame.
func runningChart(overlay []ensemble) *chart {
	c := newFrameChart("runs")
	for i, e := range overlay {
		ends := e.lastFrames()
		steps := plotter.XYs{{X: min(firstFrame(e.Runs), ends[0]), Y: float64(len(ends))}}
		for ended, frame := range ends {
			going := float64(len(ends) - ended)
			steps = append(steps, plotter.XY{X: frame, Y: going})
			if frame == ends[len(ends)-1] {
				break
			}
			steps = append(steps, plotter.XY{X: frame, Y: going - 1})
		}
		c.explain(e.Name+", "+e.size(), c.line(steps, colour(i), courseWidth))
	}
	return c
}
