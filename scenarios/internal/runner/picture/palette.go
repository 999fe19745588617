package picture

import (
	"image/color"

	"github.com/throng/throng/scenarios/internal/drawing"
)

const colours = 8 // of actors

const (
	thinRockShade = drawing.FirstFreeShade // for a pixel of which less than half is rock
	firstDotShade = thinRockShade + 1
)

var palette = drawing.NewPalette(
	rgb(0x3a424a),
	rgb(0xff5a45), rgb(0x4aa3ff), rgb(0x5fd068), rgb(0xffd23f), rgb(0xc77dff), rgb(0x3fe0d0), rgb(0xff9f40), rgb(0xf0f0f0),
)

func rgb(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

func dotShade(value uint32) drawing.Shade { return firstDotShade + drawing.Shade(value%colours) }
