package picture

import (
	"fmt"
	"image"
	"strconv"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/scenarios/internal/drawing"
)

const (
	maxListedTypes = 24
	maxNameLength  = 24
	widestCount    = "0000000"
)

// A legend says what the colours and shapes stand for. Its layout is the same in every frame.
type legend struct{ *drawing.Legend }

func newLegend(b Battle, shapes []drawing.Shape) (*legend, error) {
	empty, err := drawing.NewLegend(1)
	if err != nil {
		return nil, err
	}
	l := &legend{empty}
	l.addCounts(b)
	l.BreakLine()
	l.addTypes(b, shapes)
	l.BreakLine()
	l.add("goal", "", markerIcon(legendGoalStyle))
	l.add("waypoint", "", markerIcon(waypointStyle))
	l.add("wounded", "", woundedIcon)
	l.add("shot", "", shotIcon)
	return l, nil
}

func (l *legend) addCounts(b Battle) {
	l.add("frame", drawing.LastFrame(b.Frames))
	alive := make([]int, len(b.Factions))
	for i := range b.Units {
		alive[b.Units[i].Faction]++
	}
	for faction, name := range b.Factions {
		l.add(name, strconv.Itoa(alive[faction]), shapeIcon(drawing.Disc, factionShade(faction)))
	}
}

// addTypes shows each type as every faction has it.
func (l *legend) addTypes(b Battle, shapes []drawing.Shape) {
	listed := min(len(b.Types), maxListedTypes)
	for i, t := range b.Types[:listed] {
		var icons []drawing.Icon
		for faction := range b.Factions {
			icons = append(icons, shapeIcon(shapes[i], unitShade(faction, i)))
		}
		l.add(t.Name, "", icons...)
	}
	if unlisted := len(b.Types) - listed; unlisted > 0 {
		l.add(fmt.Sprintf("and %d more", unlisted), "")
	}
}

// add leaves the same room for any count, unless that is empty.
func (l *legend) add(name, count string, icons ...drawing.Icon) {
	name = fmt.Sprintf("%.*s", maxNameLength, cells.Printable(name))
	text, widestText := name, name
	if count != "" {
		text += " " + count
		widestText += " " + widestCount
	}
	l.Add(text, l.Measure(widestText), icons...)
}

func shapeIcon(s drawing.Shape, ink drawing.Shade) drawing.Icon {
	return func(c drawing.Canvas, at Point) { c.Stamp(s, at, drawing.East, drawing.IconRadius, ink) }
}

func markerIcon(style markerStyle) drawing.Icon {
	return func(c drawing.Canvas, at Point) {
		style.draw(c, marker{pixel: image.Pt(int(at.X), int(at.Y)), factions: []int{0}})
	}
}

func woundedIcon(c drawing.Canvas, at Point) {
	const lost = 0.5
	c.Stamp(box, at, drawing.East, drawing.IconRadius, factionShade(0))
	c.Stamp(rearOf(box, lost), at, drawing.East, drawing.IconRadius, woundShade(0))
}

func shotIcon(c drawing.Canvas, at Point) {
	c.Line(Point{X: at.X - drawing.IconRadius, Y: at.Y}, Point{X: at.X + drawing.IconRadius, Y: at.Y}, shotShade)
}
