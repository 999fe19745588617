package drawing

import (
	"image/color"
	"math"
)

// A Shade is an index in the palette.
type Shade = uint8

const greys = 16

// A palette starts with greys for the edges of text, and then the scenery.
const (
	BlackShade     Shade = 0
	WhiteShade     Shade = greys - 1
	GroundShade    Shade = greys
	RockShade      Shade = greys + 1
	FirstFreeShade Shade = greys + 2
)

var (
	groundColour = color.RGBA{0x14, 0x18, 0x1d, 0xff}
	rockColour   = color.RGBA{0x59, 0x62, 0x6b, 0xff}
)

// NewPalette has a picture's own colours from [FirstFreeShade] on.
func NewPalette(own ...color.Color) color.Palette {
	var p color.Palette
	for grey := range greys {
		level := uint8(grey * math.MaxUint8 / (greys - 1))
		p = append(p, color.RGBA{level, level, level, math.MaxUint8})
	}
	p = append(p, groundColour, rockColour)
	return append(p, own...)
}
