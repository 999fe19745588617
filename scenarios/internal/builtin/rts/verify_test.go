package rts

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

func TestAMismatchNamesTheFrameAndUnit(t *testing.T) {
	var r reference
	r.frames[7%rules.FreedAfter].units = []rules.Unit{{ID: 40}, {ID: 41, Health: 5}, {ID: 42, Health: 5}}
	err := r.compare(7, []rules.Unit{{ID: 40}, {ID: 41, Health: 4}, {ID: 42}}, nil)
	if !errors.Is(err, define.ErrMismatch) || !strings.Contains(err.Error(), "in frame 7: unit 41, in slot 1") {
		t.Errorf("got %v", err)
	}
	if err := r.compare(7, r.frames[7%rules.FreedAfter].units, []rules.Kill{{Slot: 1, By: 2}}); !errors.Is(err, define.ErrMismatch) {
		t.Errorf("a kill that the host lacks: got %v", err)
	}
}

func TestFacingPointsAlongItsDirection(t *testing.T) {
	for degrees := range 360 {
		y, x := math.Sincos(float64(degrees) * math.Pi / 180)
		for _, length := range []float64{2 * rules.One, 8000 * rules.One} {
			got := facing(rules.Vec{X: int32(x * length), Y: int32(y * length)}.Direction().Pack()).Normalize().Rotate(mgl32.Vec3{1, 0, 0})
			if got.Sub(mgl32.Vec3{float32(x), float32(y), 0}).Len() > 0.003 {
				t.Fatalf("%d degrees: got %v", degrees, got)
			}
		}
	}
}
