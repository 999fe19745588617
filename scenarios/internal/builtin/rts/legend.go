package rts

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/throng/throng/internal/cells"
)

// A hue goes to a faction that has its name.
type hue struct {
	names []string
	rgb   uint32
}

var hues = []hue{
	{[]string{"red"}, 0xff5a45}, {[]string{"blue"}, 0x4aa3ff}, {[]string{"green"}, 0x5fd068}, {[]string{"yellow", "gold"}, 0xffd23f},
	{[]string{"purple", "violet"}, 0xc77dff}, {[]string{"cyan", "teal"}, 0x3fe0d0}, {[]string{"orange"}, 0xff9f40}, {[]string{"white"}, 0xf0f0f0},
	{[]string{"pink", "magenta"}, 0xff7fc4}, {[]string{"grey", "gray", "black"}, 0x9aa0a6}, {[]string{"brown"}, 0xb5835a},
}

// The palette has greys for text, and then each hue at full health and less.
const (
	greys, healthShades = 16, 3

	textShade                         = greys - 1
	groundShade, rockShade, shotShade = greys, greys + 1, greys + 2
	firstHue                          = greys + 3
)

var palette = func() (p color.Palette) {
	dimmed := func(rgb uint32, share float64) color.Color {
		return color.RGBA{uint8(float64(rgb>>16) * share), uint8(float64(rgb>>8&0xff) * share), uint8(float64(rgb&0xff) * share), 0xff}
	}
	for grey := range greys {
		p = append(p, dimmed(0xe8e8e8, float64(grey)/textShade))
	}
	p = append(p, dimmed(0x14181d, 1), dimmed(0x59626b, 1), dimmed(0xfff3b0, 1))
	for _, h := range hues {
		p = append(p, dimmed(h.rgb, 1), dimmed(h.rgb, 0.68), dimmed(h.rgb, 0.42))
	}
	return p
}()

// A shape says whether it covers a point, in radii ahead of its middle and to one side.
type shape func(ahead, aside float64) bool

func disc(ahead, aside float64) bool { return math.Hypot(ahead, aside) <= 1 }

var (
	groundShapes = []shape{
		func(ahead, aside float64) bool { return math.Abs(ahead) <= 0.9 && aside <= 0.8 },
		disc,
		func(ahead, aside float64) bool {
			return min(math.Abs(ahead), aside) <= 0.35 && max(math.Abs(ahead), aside) <= 1.1
		},
		func(ahead, aside float64) bool { return math.Abs(ahead)+aside <= 1.15 },
		func(ahead, aside float64) bool { return disc(ahead, aside) && !disc(2*ahead, 2*aside) },
	}
	airShapes = []shape{
		func(ahead, aside float64) bool { return ahead >= -1 && aside <= (1.4-ahead)/2.2 },
		func(ahead, aside float64) bool {
			return aside <= 1.2 && ahead <= 1.2-1.2*aside && ahead >= 0.2-1.2*aside
		},
	}
)

// A legend gives factions their colours and types their shapes, and says so under the map.
type legend struct {
	hues    []int   // by faction
	shapes  []shape // by type
	entries []entry
	face    font.Face
}

type entry struct {
	text  string
	shape shape // nil for text alone
	shade uint8
	width int // it stays the same from frame to frame
	at    image.Point
}

const lineHeight, markWidth, minLegendWidth = 20, 18, 320

func newLegend(b *Battle, living []unit, frames int) (*legend, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	l := &legend{hues: huesOf(b.Factions)}
	if l.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72, Hinting: font.HintingFull}); err != nil {
		return nil, err
	}
	var alive [MaxFactions]int
	for _, u := range living {
		alive[u.Kind.faction()]++
	}
	if frames == 0 {
		l.add("frame", "-", nil, 0)
	} else {
		l.add("frame", fmt.Sprint(frames-1), nil, 0)
	}
	for i, f := range b.Factions {
		l.add(f.Name, fmt.Sprint(alive[i]), disc, l.shadeOf(uint32(i), 1))
	}
	const maxListed = 24
	var onGround, inAir int
	for i, t := range b.Types {
		if t.Flying {
			l.shapes, inAir = append(l.shapes, airShapes[inAir%len(airShapes)]), inAir+1
		} else {
			l.shapes, onGround = append(l.shapes, groundShapes[onGround%len(groundShapes)]), onGround+1
		}
		if i < maxListed {
			l.add(t.Name, "", l.shapes[i], textShade)
		}
	}
	l.add("wounded", "", disc, l.shadeOf(0, 0))
	l.add("shot", "", func(ahead, aside float64) bool { return aside < 0.15 && math.Abs(ahead) < 1.2 }, shotShade)
	return l, nil
}

// huesOf serves the factions that are named for a colour first.
func huesOf(factions []Faction) []int {
	chosen := slices.Repeat([]int{-1}, len(factions))
	for i, f := range factions {
		for word := range strings.FieldsFuncSeq(strings.ToLower(f.Name), func(c rune) bool { return !unicode.IsLetter(c) }) {
			if at := slices.IndexFunc(hues, func(h hue) bool { return slices.Contains(h.names, word) }); chosen[i] < 0 && !slices.Contains(chosen, at) {
				chosen[i] = at
			}
		}
	}
	for i, next := 0, 0; i < len(chosen); i++ {
		for ; chosen[i] < 0; next++ {
			if !slices.Contains(chosen, next) {
				chosen[i] = next
			}
		}
	}
	return chosen
}

func (l *legend) shadeOf(faction uint32, health float64) uint8 {
	return uint8(firstHue + healthShades*l.hues[faction] + min(int((1-health)*healthShades), healthShades-1))
}

func (l *legend) add(name, count string, s shape, shade uint8) {
	name = fmt.Sprintf("%.24s", cells.Printable(name))
	e := entry{text: name + " " + count, shape: s, shade: shade, width: font.MeasureString(l.face, name+"    ").Ceil()}
	if count != "" {
		e.width += font.MeasureString(l.face, "000000").Ceil()
	}
	if s != nil {
		e.width += markWidth
	}
	l.entries = append(l.entries, e)
}

// under lays the entries out in lines, and returns the whole picture's bounds.
func (l *legend) under(field image.Rectangle) image.Rectangle {
	const margin = 6
	width, at := max(field.Dx(), minLegendWidth), image.Pt(margin, field.Dy()+lineHeight)
	for i := range l.entries {
		if at.X > margin && at.X+l.entries[i].width > width {
			at = image.Pt(margin, at.Y+lineHeight)
		}
		l.entries[i].at = at
		at.X += l.entries[i].width
	}
	return image.Rect(0, 0, width, at.Y+lineHeight/2)
}

func (l *legend) draw(c *canvas) {
	for _, e := range l.entries {
		if e.shape != nil {
			c.stamp(c.Rect, e.shape, float64(e.at.X+7), float64(e.at.Y)-4.5, 5, vec{X: one}, e.shade)
			e.at.X += markWidth
		}
		(&font.Drawer{Dst: c.Paletted, Src: image.NewUniform(palette[textShade]), Face: l.face, Dot: fixed.P(e.at.X, e.at.Y)}).DrawString(e.text)
	}
}
