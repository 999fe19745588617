//go:build linux

package main

import (
	"encoding/csv"
	"image"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// A plain model of examples/cpp.
const (
	paradeFrames, selectionFrame = 60, 50
	turretTop, trailerTop        = 1.8, 1.2
	trailerBehind                = 3.6
)

var paradeCamera = mgl64.Perspective(0.7, 16.0/9, 1, 400).Mul4(
	mgl64.LookAtV(mgl64.Vec3{0, -90 * math.Cos(0.9), 90 * math.Sin(0.9)}, mgl64.Vec3{}, mgl64.Vec3{0, 0, 1}))

type tank struct {
	radius, startAngle, speed float64
	hue                       string
}

func paradeTanks() (tanks []tank) {
	for ring := range 12 {
		radius, speed, hue := 10+5.5*float64(ring), 6.0, "red"
		if ring%2 == 1 {
			speed, hue = -6, "blue"
		}
		count := int(radius*0.6 + 0.25)
		for i := range count {
			tanks = append(tanks, tank{radius, 2 * math.Pi * float64(i) / float64(count), speed, hue})
		}
	}
	return tanks
}

// seen is where a point of the tank's is in a frame's picture, which runs from -1 to 1 each way.
func (t tank) seen(frame int, ahead, up float64) mgl64.Vec2 {
	sin, cos := math.Sincos(t.startAngle + t.speed*float64(frame)/60/t.radius)
	ahead *= math.Copysign(1, t.speed)
	return mgl64.TransformCoordinate(mgl64.Vec3{t.radius*cos - ahead*sin, t.radius*sin + ahead*cos, up}, paradeCamera).Vec2()
}

func fromMiddle(p mgl64.Vec2) float64 { return max(math.Abs(p[0]), math.Abs(p[1])) }

// hues has two for a tank that was near the edge of the selection.
func (t tank) hues() []string {
	const selected, boundsReach = 0.4, 0.15
	switch reach := fromMiddle(t.seen(selectionFrame, 0, 0)); {
	case reach < selected:
		return []string{"yellow"}
	case reach < selected+boundsReach:
		return []string{"yellow", t.hue}
	}
	return []string{t.hue}
}

func hueAt(picture image.Image, p mgl64.Vec2) string {
	size := picture.Bounds().Size()
	r, g, b, _ := picture.At(int((1+p[0])/2*float64(size.X)), int((1-p[1])/2*float64(size.Y))).RGBA()
	switch {
	case min(r, g, b) > math.MaxUint16/2:
		return "white"
	case r > 2*b && g > 2*b:
		return "yellow"
	case r > 2*g:
		return "red"
	case b > 2*r:
		return "blue"
	}
	return "ground"
}

func checkParade(t *testing.T, picturePath, csvPath string) {
	picture, err := png.Decode(strings.NewReader(read(t, picturePath)))
	must(t, err)
	tanks, found := paradeTanks(), map[string]int{}
	for i, tank := range tanks {
		if trailer := tank.seen(paradeFrames-1, -trailerBehind, trailerTop); fromMiddle(trailer) < 0.99 && hueAt(picture, trailer) != "white" {
			t.Errorf("tank %d has no trailer at %v", i, trailer)
		}
		turret := tank.seen(paradeFrames-1, 0, turretTop)
		if fromMiddle(turret) > 0.99 {
			continue
		}
		hue := hueAt(picture, turret)
		found[hue]++
		if !slices.Contains(tank.hues(), hue) {
			t.Errorf("tank %d at %v is %s, not %v", i, turret, hue, tank.hues())
		}
	}
	if min(found["red"], found["blue"], found["yellow"]) < 10 || hueAt(picture, mgl64.Vec2{}) != "ground" {
		t.Errorf("the picture has %v, and its middle is %s", found, hueAt(picture, mgl64.Vec2{}))
	}

	rows, err := csv.NewReader(strings.NewReader(read(t, csvPath))).ReadAll()
	must(t, err)
	last := func(column string) int {
		n, err := strconv.Atoi(rows[len(rows)-1][slices.Index(rows[0], column)])
		must(t, err)
		return n
	}
	inView := found["red"] + found["blue"] + found["yellow"]
	isCulled := last("visible") > 2*inView && last("visible") < last("primitives")
	if len(rows) != 1+paradeFrames || last("moved") != len(tanks) || last("submits") != 0 || !isCulled {
		t.Errorf("of %d rows the last is\n%v\n%v", len(rows)-1, rows[0], rows[len(rows)-1])
	}
}
