package picture

import (
	"fmt"
	"image"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/throng/throng/internal/cells"
)

// The legend's measures, in pixels.
const (
	fontSize       = 13
	lineHeight     = 20
	margin         = 6
	entryGap       = 14
	minLegendWidth = 320

	iconRadius = 5
	iconWidth  = 14
	iconRise   = 5 // from the text's baseline to an icon's middle
	iconGap    = 5 // between the icons and their text
)

const (
	maxListedTypes = 24
	maxNameLength  = 24
	widestCount    = "0000000"
)

// A legend says what the colours and shapes stand for. Its layout is the same in every frame.
type legend struct {
	face    font.Face
	entries []entry
}

type entry struct {
	icons      []icon
	text       string
	width      int
	startsLine bool
	at         image.Point // the left end of its baseline
}

// An icon draws itself round a point.
type icon func(c canvas, at Point)

var east = Point{X: 1}

func newLegend(b Battle, shapes []shape) (*legend, error) {
	face, err := newFace()
	if err != nil {
		return nil, fmt.Errorf("the legend's font: %w", err)
	}
	l := &legend{face: face}
	l.addCounts(b)
	firstType := len(l.entries)
	l.addTypes(b, shapes)
	firstSign := len(l.entries)
	l.add("goal", "", markerIcon(legendGoalStyle))
	l.add("waypoint", "", markerIcon(waypointStyle))
	l.add("wounded", "", woundedIcon)
	l.add("shot", "", shotIcon)
	l.entries[firstType].startsLine = true
	l.entries[firstSign].startsLine = true
	return l, nil
}

func newFace() (font.Face, error) {
	const pixelsAsPoints = 72 // dots per inch
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: pixelsAsPoints, Hinting: font.HintingFull})
}

func (l *legend) addCounts(b Battle) {
	lastFrame := "-"
	if b.Frames > 0 {
		lastFrame = strconv.Itoa(b.Frames - 1)
	}
	l.add("frame", lastFrame)
	alive := make([]int, len(b.Factions))
	for i := range b.Units {
		alive[b.Units[i].Faction]++
	}
	for faction, name := range b.Factions {
		l.add(name, strconv.Itoa(alive[faction]), shapeIcon(disc, factionShade(faction)))
	}
}

// addTypes shows each type as every faction has it.
func (l *legend) addTypes(b Battle, shapes []shape) {
	listed := min(len(b.Types), maxListedTypes)
	for i, t := range b.Types[:listed] {
		var icons []icon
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
func (l *legend) add(name, count string, icons ...icon) {
	name = fmt.Sprintf("%.*s", maxNameLength, cells.Printable(name))
	e := entry{icons: icons, text: name}
	widestText := name
	if count != "" {
		e.text += " " + count
		widestText += " " + widestCount
	}
	e.width = e.indent() + font.MeasureString(l.face, widestText).Ceil()
	l.entries = append(l.entries, e)
}

// indent is where the text starts.
func (e entry) indent() int {
	if len(e.icons) == 0 {
		return 0
	}
	return len(e.icons)*iconWidth + iconGap
}

// layOutUnder places the entries in lines, and returns the legend's bounds.
func (l *legend) layOutUnder(field image.Rectangle) image.Rectangle {
	width := max(field.Dx(), minLegendWidth)
	at := image.Pt(margin, field.Max.Y+lineHeight)
	for i := range l.entries {
		e := &l.entries[i]
		overflows := at.X+e.width > width
		if at.X > margin && (overflows || e.startsLine) {
			at = image.Pt(margin, at.Y+lineHeight)
		}
		e.at = at
		at.X += e.width + entryGap
	}
	return image.Rect(0, field.Max.Y, width, at.Y+lineHeight/2)
}

func (l *legend) draw(c canvas) {
	pen := font.Drawer{Dst: c.Paletted, Src: image.NewUniform(c.Palette[whiteShade]), Face: l.face}
	for _, e := range l.entries {
		for i, drawIcon := range e.icons {
			drawIcon(c, middleOf(e.at.X+i*iconWidth+iconWidth/2, e.at.Y-iconRise))
		}
		pen.Dot = fixed.P(e.at.X+e.indent(), e.at.Y)
		pen.DrawString(e.text)
	}
}

func shapeIcon(s shape, ink shade) icon {
	return func(c canvas, at Point) { c.stamp(s, at, east, iconRadius, ink) }
}

func markerIcon(style markerStyle) icon {
	return func(c canvas, at Point) {
		style.draw(c, marker{pixel: image.Pt(int(at.X), int(at.Y)), factions: []int{0}})
	}
}

func woundedIcon(c canvas, at Point) {
	const lost = 0.5
	c.stamp(box, at, east, iconRadius, factionShade(0))
	c.stamp(rearOf(box, lost), at, east, iconRadius, woundShade(0))
}

func shotIcon(c canvas, at Point) {
	c.line(Point{at.X - iconRadius, at.Y}, Point{at.X + iconRadius, at.Y}, shotShade)
}
