package drawing

import (
	"fmt"
	"image"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A legend's measures, in pixels at a scale of 1.
const (
	fontSize   = 13
	lineHeight = 20
	margin     = 6
	entryGap   = 14

	iconWidth = 14
	iconRise  = 5 // from the text's baseline to an icon's middle
	iconGap   = 5 // between the icons and their text

	IconRadius     = 5
	MinLegendWidth = 320
)

// A Legend is lines of texts with icons, in white on black. A letter that its font lacks is a box.
type Legend struct {
	face       font.Face
	scale      int
	entries    []entry
	lineIsFull bool
}

type entry struct {
	icons      []Icon
	text       string
	indent     int // to the text
	width      int
	startsLine bool
	at         image.Point // the left end of its baseline
}

// An Icon draws itself round a point.
type Icon func(c Canvas, at Point)

// NewLegend returns an empty one, whose measures are so many times the usual.
func NewLegend(scale int) (*Legend, error) {
	face, err := newFace(float64(scale * fontSize))
	if err != nil {
		return nil, fmt.Errorf("the legend's font: %w", err)
	}
	return &Legend{face: face, scale: scale}, nil
}

func newFace(size float64) (font.Face, error) {
	const pixelsAsPoints = 72 // dots per inch
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: pixelsAsPoints, Hinting: font.HintingFull})
}

// LastFrame is the number of the frame that a picture shows once so many are played.
func LastFrame(played int) string {
	if played == 0 {
		return "-"
	}
	return strconv.Itoa(played - 1)
}

// Measure is a text's width in pixels.
func (l *Legend) Measure(text string) int { return font.MeasureString(l.face, text).Ceil() }

// Add gives a text so many pixels of room. Equal room in every picture keeps a GIF's legend still.
func (l *Legend) Add(text string, room int, icons ...Icon) {
	e := entry{icons: icons, text: text, startsLine: l.lineIsFull}
	if len(icons) > 0 {
		e.indent = l.scale * (len(icons)*iconWidth + iconGap)
	}
	e.width = e.indent + room
	l.entries = append(l.entries, e)
	l.lineIsFull = false
}

// BreakLine has the next entry start a line.
func (l *Legend) BreakLine() { l.lineIsFull = true }

// NeededWidth is the least at which no entry is cut off.
func (l *Legend) NeededWidth() (width int) {
	for _, e := range l.entries {
		width = max(width, e.width)
	}
	return width + 2*l.scale*margin
}

// LayOutUnder places the entries in lines, and returns the legend's bounds.
func (l *Legend) LayOutUnder(field image.Rectangle, minWidth int) image.Rectangle {
	width := max(field.Dx(), minWidth)
	left, height := l.scale*margin, l.scale*lineHeight
	at := image.Pt(left, field.Max.Y+height)
	for i := range l.entries {
		e := &l.entries[i]
		overflows := at.X+e.width > width
		if at.X > left && (overflows || e.startsLine) {
			at = image.Pt(left, at.Y+height)
		}
		e.at = at
		at.X += e.width + l.scale*entryGap
	}
	return image.Rect(0, field.Max.Y, width, at.Y+height/2)
}

// Draw comes after LayOutUnder.
func (l *Legend) Draw(c Canvas) {
	pen := font.Drawer{Dst: c.Paletted, Src: image.NewUniform(c.Palette[WhiteShade]), Face: l.face}
	for _, e := range l.entries {
		for i, drawIcon := range e.icons {
			drawIcon(c, MiddleOf(e.at.X+l.scale*(i*iconWidth+iconWidth/2), e.at.Y-l.scale*iconRise))
		}
		pen.Dot = fixed.P(e.at.X+e.indent, e.at.Y)
		pen.DrawString(e.text)
	}
}
