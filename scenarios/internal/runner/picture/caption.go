package picture

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// A caption is what one picture's legend has to say.
type caption struct {
	played int
	headcount
	notes  []string
	ranges []string // of x and y, if the view follows the actors
}

// An entry is one text of a legend.
type entry struct {
	text       string // empty if only other pictures have something to say here
	icon       icon
	value      uint32 // whose colour a swatch has
	startsLine bool
}

type icon int

const (
	noIcon icon = iota
	swatch
	goalRing
)

// An outline is what any picture of a film mentions. All have the same entries, in the same order.
type outline struct {
	subject   *define.Picture
	unnamed   [colours]tally
	notes     int
	outOfView bool
}

func outlineOf(subject *define.Picture, shots []Shot) outline {
	o := outline{subject: subject}
	for _, shot := range shots {
		for colour, t := range shot.caption.unnamed {
			o.unnamed[colour].add(t)
		}
		o.notes = max(o.notes, len(shot.caption.notes))
		o.outOfView = o.outOfView || shot.caption.outOfView > 0
	}
	return o
}

func (o *outline) entries(c *caption) (all []entry) {
	for _, line := range [][]entry{o.counts(c), o.colours(c)} {
		if len(line) > 0 {
			line[0].startsLine = true
		}
		all = append(all, line...)
	}
	return all
}

func (o *outline) counts(c *caption) []entry {
	line := []entry{{text: "frame " + drawing.LastFrame(c.played)}, {text: fmt.Sprint("alive ", c.alive)}}
	if o.outOfView {
		line = append(line, entry{text: fmt.Sprint("out of view ", c.outOfView)})
	}
	notes := make([]entry, o.notes)
	for i, note := range c.notes {
		notes[i].text = presentable(note)
	}
	line = append(line, notes...)
	for _, text := range c.ranges {
		line = append(line, entry{text: text})
	}
	return line
}

func (o *outline) colours(c *caption) (line []entry) {
	add := func(value uint32, name string, count int) {
		line = append(line, entry{text: fmt.Sprintf("%s: %d", name, count), icon: swatch, value: value})
	}
	for value, name := range o.subject.Legend {
		if name != "" {
			add(uint32(value), presentable(name), c.named[value])
		}
	}
	for colour, ever := range o.unnamed {
		if ever.count > 0 && o.subject.Colors != "" {
			add(ever.least, presentable(o.subject.Colors)+" "+ever.values(), c.unnamed[colour].count)
		}
	}
	if len(o.subject.Goals) > 0 {
		line = append(line, entry{text: "goal", icon: goalRing})
	}
	return line
}

func (t tally) values() string {
	switch t.most - t.least {
	case 0:
		return fmt.Sprint(t.least)
	case colours:
		return fmt.Sprintf("%d, %d", t.least, t.most)
	}
	return fmt.Sprintf("%d, …, %d", t.least, t.most)
}

// presentable keeps a user's text on one line. A long one loses its middle, as its end may be a number.
func presentable(text string) string {
	const keptAtEachEnd = 24
	letters := []rune(cells.Printable(text))
	if len(letters) > 2*keptAtEachEnd+1 {
		letters = slices.Replace(letters, keptAtEachEnd, len(letters)-keptAtEachEnd, '…')
	}
	return string(letters)
}

// describeRanges says where the view is, as nothing else would show that it pans or zooms.
func describeRanges(view drawing.Projection) []string {
	const digitsOfASide = 2
	width, height := float64(view.Field.Dx())/view.Zoom, float64(view.Field.Dy())/view.Zoom
	decimals := max(digitsOfASide-int(math.Ceil(math.Log10(min(width, height)))), 0)
	describe := func(axis string, low, side float64) string {
		return fmt.Sprintf("%s %s to %s", axis, formatCoordinate(low, decimals), formatCoordinate(low+side, decimals))
	}
	return []string{describe("x", view.Low.X, width), describe("y", view.Low.Y, height)}
}

func formatCoordinate(v float64, decimals int) string {
	const longest, digitsIfLonger = 12, 4
	if math.Abs(v) <= math.Pow10(-decimals)/2 {
		v = 0 // and not -0
	}
	if text := strconv.FormatFloat(v, 'f', decimals, 64); len(text) <= longest {
		return text
	}
	return strconv.FormatFloat(v, 'g', digitsIfLonger, 64)
}
