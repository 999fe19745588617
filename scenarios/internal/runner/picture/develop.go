package picture

import (
	"image"

	"github.com/throng/throng/scenarios/internal/drawing"
)

// Develop turns shots into pictures, and uses them up. All get one size, and each entry of their legends one place.
func (c *Camera) Develop(shots []Shot) ([]*image.Paletted, error) {
	pictures := make([]*image.Paletted, len(shots))
	if c.subject.Draw != nil {
		for i, shot := range shots {
			pictures[i] = shot.field
		}
		return pictures, nil
	}
	legends, err := c.legendsOf(shots)
	if err != nil {
		return nil, err
	}
	for i, legend := range legends {
		pictures[i] = withLegend(shots[i].field, legend)
		shots[i].field = nil // or a film would be in memory twice
	}
	return pictures, nil
}

// legendsOf gives each entry the room that its widest text needs.
func (c *Camera) legendsOf(shots []Shot) ([]*drawing.Legend, error) {
	film := outlineOf(&c.subject, shots)
	scale := scaleOf(image.Rect(0, 0, c.view.Side, c.view.Side))
	legends := make([]*drawing.Legend, len(shots))
	var room []int
	for i, shot := range shots {
		legend, err := drawing.NewLegend(scale)
		if err != nil {
			return nil, err
		}
		for place, e := range film.entries(shot.caption) {
			if i == 0 {
				room = append(room, 0)
			}
			room[place] = max(room[place], legend.Measure(e.text+" ")) // the space keeps it off the right edge
		}
		legends[i] = legend
	}
	for i, legend := range legends {
		for place, e := range film.entries(shots[i].caption) {
			if e.startsLine {
				legend.BreakLine()
			}
			legend.Add(e.text, room[place], e.icons(scale)...)
		}
	}
	return legends, nil
}

func (e entry) icons(scale int) []drawing.Icon {
	radius := float64(scale * drawing.IconRadius)
	switch e.icon {
	case swatch:
		return []drawing.Icon{func(c drawing.Canvas, at drawing.Point) {
			c.Stamp(drawing.Disc, at, drawing.East, radius, dotShade(e.value))
		}}
	case goalRing:
		return []drawing.Icon{func(c drawing.Canvas, at drawing.Point) { drawGoal(c, at, radius) }}
	}
	return nil
}

func withLegend(field *image.Paletted, legend *drawing.Legend) *image.Paletted {
	bounds := legend.LayOutUnder(field.Rect, max(legend.NeededWidth(), scaleOf(field.Rect)*drawing.MinLegendWidth))
	whole := drawing.Canvas{Paletted: image.NewPaletted(field.Rect.Union(bounds), palette)}
	for y := range field.Rect.Dy() {
		copy(whole.Pix[y*whole.Stride:], field.Pix[y*field.Stride:][:field.Stride])
	}
	legend.Draw(whole.Part(bounds))
	return whole.Paletted
}
