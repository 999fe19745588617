package picture

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"
)

// A hue is a faction's colour.
type hue struct {
	names                 []string // a faction with one of these words in its name gets it
	angle                 float64  // on the colour wheel, in degrees
	saturation, lightness float64
}

// hues are handed out in this order. The last three have little colour to tint, so they go only by name.
var hues = []hue{
	{[]string{"red"}, 4, 1, 0.62},
	{[]string{"blue"}, 214, 1, 0.62},
	{[]string{"green"}, 125, 0.62, 0.55},
	{[]string{"yellow", "gold"}, 54, 1, 0.56},
	{[]string{"purple", "violet"}, 268, 1, 0.68},
	{[]string{"cyan", "teal"}, 176, 0.8, 0.52},
	{[]string{"orange"}, 30, 1, 0.55},
	{[]string{"pink", "magenta"}, 318, 1, 0.64},
	{[]string{"white"}, 45, 0.2, 0.94},
	{[]string{"grey", "gray", "black"}, 213, 0.1, 0.63},
	{[]string{"brown"}, 27, 0.38, 0.53},
}

// chooseHues gives each faction another. It serves those that are named for a colour first.
func chooseHues(factions []string) []hue {
	free := slices.Clone(hues)
	chosen := make([]hue, len(factions))
	take := func(faction, at int) {
		chosen[faction] = free[at]
		free = slices.Delete(free, at, at+1)
	}
	var unnamed []int
	for faction, name := range factions {
		if at := namedHue(free, name); at >= 0 {
			take(faction, at)
		} else {
			unnamed = append(unnamed, faction)
		}
	}
	for _, faction := range unnamed {
		take(faction, 0)
	}
	return chosen
}

// namedHue finds the first hue that a name mentions, or returns -1.
func namedHue(among []hue, name string) int {
	isSeparator := func(c rune) bool { return !unicode.IsLetter(c) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), isSeparator) {
		at := slices.IndexFunc(among, func(h hue) bool { return slices.Contains(h.names, word) })
		if at >= 0 {
			return at
		}
	}
	return -1
}

const fullTurn = 360 // degrees

func (h hue) degreesFrom(other hue) float64 {
	return math.Abs(math.Remainder(h.angle-other.angle, fullTurn))
}

// brighterWay is 1 or -1: the way round the wheel from the nearest primary to yellow, cyan or magenta.
func (h hue) brighterWay() float64 {
	const betweenPrimaries = fullTurn / 3
	return math.Copysign(1, math.Remainder(h.angle, betweenPrimaries))
}

// rgb is the usual conversion from HSL.
func (h hue) rgb() color.RGBA {
	const red, green, blue = 0, 120, 240 // angles
	const sextant = fullTurn / 6
	halfChroma := h.saturation * min(h.lightness, 1-h.lightness)
	channel := func(primary float64) uint8 {
		sextants := h.degreesFrom(hue{angle: primary}) / sextant
		presence := min(max(2-sextants, 0), 1) // full within one sextant of the primary, and gone at two
		level := h.lightness + halfChroma*(2*presence-1)
		return uint8(math.Round(level * math.MaxUint8))
	}
	return color.RGBA{channel(red), channel(green), channel(blue), math.MaxUint8}
}
