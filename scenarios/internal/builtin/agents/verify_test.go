package agents

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

func TestAWrongBirthOrDeathIsFound(t *testing.T) {
	const free, first, second primitives.State = 0x102, 0x103, 0x203
	// Slot 0 dies, 1 has a child, and 2 does both.
	last := &audit{
		states: []primitives.State{first, first, first, free}, fates: []layout.FateBits{{Dying: 0b101, Bearing: 0b110}},
		positions: make([]mgl32.Vec3, 4), birthPlaces: []mgl32.Vec3{{}, {1}, {2}, {}},
	}
	right := func() *audit {
		return &audit{
			states: []primitives.State{second, first, second, free}, fates: []layout.FateBits{{Newborn: 0b101}},
			probes: []probe{{Position: mgl32.Vec3{1}}, {}, {Position: mgl32.Vec3{2}}, {}}, positions: make([]mgl32.Vec3, 4),
		}
	}
	box := &space{size: mgl32.Vec3{4, 4}, wraps: true}
	check := func(a *audit) bool { return a.checkFollows(last) == nil && a.checkLiving(3, box) == nil }
	if !check(right()) {
		t.Fatal("the right frame was refused")
	}
	for name, spoil := range map[string]func(*audit){
		"the dead live on":       func(a *audit) { a.states[0] = first },
		"a child is in no slot":  func(a *audit) { a.states[0] = free },
		"there is one too many":  func(a *audit) { a.states[3] = second },
		"a child is not newborn": func(a *audit) { a.fates[0].Newborn = 0b001 },
		"a child is elsewhere":   func(a *audit) { a.probes[2].Position[0] = 1 },
		"one has left the box":   func(a *audit) { a.positions[1][0] = 4 },
	} {
		wrong := right()
		if spoil(wrong); check(wrong) {
			t.Errorf("%s: it passed", name)
		}
	}
}
