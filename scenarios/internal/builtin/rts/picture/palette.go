package picture

import (
	"image/color"

	"github.com/throng/throng/scenarios/internal/drawing"
)

// After the shades of every picture, the palette has that of shots, and then each faction's tints and its wound.
const (
	shotShade = drawing.FirstFreeShade

	firstFactionShade = int(shotShade) + 1
	shadesPerFaction  = len(tints) + 1
)

var shotColour = color.RGBA{0xff, 0xf3, 0xb0, 0xff}

// A tint changes a faction's hue for one type.
type tint struct {
	lighten float64 // the share of the way to white, or if negative to black
	turn    float64 // towards brighter hues, as a share of the faction's leeway
	ofWhite float64 // the lightness for a white faction, which can be neither lightened nor turned
}

// tints go to the types in turn, so the first are the furthest apart. Their count shares no factor with that of
// either list of shapes, so a type that repeats a tint usually has another shape.
var tints = [...]tint{
	{lighten: 0, turn: 0, ofWhite: 0.94},
	{lighten: -0.42, turn: 0, ofWhite: 0.5},
	{lighten: 0.62, turn: 0, ofWhite: 0.76},
	{lighten: 0.28, turn: 1, ofWhite: 0.34},
	{lighten: -0.2, turn: -1, ofWhite: 0.85},
	{lighten: 0.42, turn: -1, ofWhite: 0.63},
	{lighten: -0.52, turn: 1, ofWhite: 0.42},
}

func (t tint) of(h hue, leeway float64) hue {
	const minWhiteLightness = 0.9
	h.angle += t.turn * leeway * h.brighterWay()
	switch {
	case h.lightness >= minWhiteLightness:
		h.lightness = t.ofWhite
	case t.lighten > 0:
		h.lightness += t.lighten * (1 - h.lightness)
	default:
		h.lightness += t.lighten * h.lightness
	}
	return h
}

// leeway is how many degrees a faction's tints may turn, and still be much nearer to its hue than to any other's.
func leeway(chosen []hue, faction int) float64 {
	const maxDegrees, shareOfGap = 26, 0.2
	degrees := float64(maxDegrees)
	for other, h := range chosen {
		if other != faction {
			degrees = min(degrees, shareOfGap*h.degreesFrom(chosen[faction]))
		}
	}
	return degrees
}

// woundOf is darker than any tint, and lighter than the ground.
func woundOf(h hue) hue {
	const lightness, keptSaturation = 0.23, 0.4
	h.lightness = lightness
	h.saturation *= keptSaturation
	return h
}

func newPalette(factions []string) color.Palette {
	p := drawing.NewPalette(shotColour)
	chosen := chooseHues(factions)
	for faction, h := range chosen {
		for _, t := range tints {
			p = append(p, t.of(h, leeway(chosen, faction)).rgb())
		}
		p = append(p, woundOf(h).rgb())
	}
	return p
}

func factionShade(faction int) drawing.Shade {
	return drawing.Shade(firstFactionShade + faction*shadesPerFaction)
}

func unitShade(faction, unitType int) drawing.Shade {
	return factionShade(faction) + drawing.Shade(unitType%len(tints))
}

func woundShade(faction int) drawing.Shade { return factionShade(faction) + drawing.Shade(len(tints)) }
