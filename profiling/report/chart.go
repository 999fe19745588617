package report

import (
	"cmp"
	"fmt"
	"html/template"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/throng/throng/internal/cells"
)

const (
	chartWidth  = 720
	chartHeight = 230
	rowHeight   = 15
	legendWidth = 120
)

// palette is Okabe and Ito's, which most colour-blind readers can tell apart, with grey for its black.
var palette = []color.Color{
	rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x56b4e9), rgb(0xd55e00), rgb(0xf0e442), rgb(0x999999),
}

var blue, green, red, grey, faint = palette[0], palette[2], palette[5], palette[7], rgb(0xe4e7ea)

func rgb(v uint32) color.Color { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

func colour(i int) color.Color { return palette[i%len(palette)] }

var sans = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}

// A chart is a plot whose legend stands beside it, and not on its data.
type chart struct {
	*plot.Plot
	legend    plot.Legend
	hasLegend bool
	height    vg.Length
}

func newChart(x, y string) *chart {
	c := &chart{Plot: plot.New(), legend: plot.NewLegend(), height: chartHeight}
	c.X.Label.Text, c.Y.Label.Text = short(x), short(y)
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans, sans, 4
	}
	c.legend.TextStyle.Font, c.legend.Top, c.legend.Left, c.legend.Padding = sans, true, true, 3
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	c.Add(grid)
	return c
}

// newRows is a chart with a row for each name. The first is at the top, where y is 0; the next is at -1.
func newRows(x string, names []string) *chart {
	c := newChart(x, "")
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: float64(-i), Label: short(name)})
	}
	c.Y.Tick.Marker, c.Y.Tick.Length, c.Y.Width = ticks, 0, 0
	c.Y.Min, c.Y.Max, c.height = 0.4-float64(len(names)), 0.6, vg.Length(50+rowHeight*max(len(names), 2))
	return c
}

// short keeps both ends of a long name, so that labels leave room for the chart.
func short(name string) string {
	const most = 64
	letters := []rune(cells.Printable(name))
	if len(letters) > most {
		letters = slices.Concat(letters[:most/3], []rune("…"), letters[len(letters)-2*most/3:])
	}
	return string(letters)
}

func (c *chart) explain(name string, sample ...plot.Thumbnailer) {
	c.legend.Add(short(name), sample...)
	c.hasLegend = true
}

func (c *chart) line(points plotter.XYs, shade color.Color, width vg.Length) *plotter.Line {
	l := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: shade, Width: width}}
	c.Add(l)
	return l
}

func (c *chart) across(row int, from, to float64, shade color.Color, width vg.Length) *plotter.Line {
	return c.line(plotter.XYs{{X: from, Y: float64(-row)}, {X: to, Y: float64(-row)}}, shade, width)
}

func (c *chart) dots(points plotter.XYs, shade color.Color) *plotter.Scatter {
	s := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: shade, Radius: 2.5, Shape: draw.CircleGlyph{}}}
	c.Add(s)
	return s
}

// spanDecades makes an axis logarithmic if its data is positive and wide. It comes after the data.
func spanDecades(axis *plot.Axis) {
	const wide, vast = 8, 1e15
	if axis.Min <= 0 || axis.Max < wide*axis.Min || axis.Max > vast*axis.Min {
		return
	}
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, axis.Min/1.1, axis.Max*1.1
	var ticks plot.ConstantTicks
	steps := []float64{1, 2, 5}
	if axis.Max > 1000*axis.Min {
		steps = steps[:1]
	}
	for decade := math.Floor(math.Log10(axis.Min)); decade <= math.Log10(axis.Max); decade++ {
		for _, step := range steps {
			if v := step * math.Pow(10, decade); v >= axis.Min && v <= axis.Max {
				ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'f', max(0, -int(decade)), 64)})
			}
		}
	}
	axis.Tick.Marker = ticks
}

// draw puts panels side by side, with the first one's legend. It keeps its first error for the end. The
// plotting library escapes the text in its SVG.
func (p *page) draw(caption string, panels ...*chart) figure {
	c := panels[0]
	defer func() {
		if cause := recover(); cause != nil { // as the library does on a range that it cannot divide
			p.err = cmp.Or(p.err, fmt.Errorf("cannot draw the chart %q: %v", cmp.Or(caption, c.X.Label.Text), cause))
		}
	}()
	height, margin := c.height, vg.Length(12)
	if c.hasLegend {
		size := c.legend.Rectangle(draw.Canvas{}).Size()
		height, margin = max(height, size.Y+6), max(1.15*size.X+16, legendWidth) // a browser may have only a wider font
	}
	svg := vgsvg.New(chartWidth, height)
	canvas := draw.Crop(draw.New(svg), 0, 0, 0, -6)
	tiles := draw.Tiles{Cols: len(panels), Rows: 1, PadX: 16}
	for i, panel := range panels {
		panel.Draw(tiles.At(draw.Crop(canvas, 0, -margin, 0, 0), i, 0))
	}
	c.legend.Draw(draw.Crop(canvas, chartWidth-margin+12, 0, 0, 0))
	var text strings.Builder
	_, err := svg.WriteTo(&text)
	p.err = cmp.Or(p.err, err)
	_, inside, _ := strings.Cut(text.String(), "<svg")
	return figure{Caption: caption, SVG: template.HTML(`<svg role="img"` + inside)}
}
