package rts

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A reference keeps the host's results until the device's have come.
type reference struct {
	frames [rules.FreedAfter]struct { // going round
		units []rules.Unit
		kills []rules.Kill
	}
	ids       []primitives.ID
	positions []mgl32.Vec3
}

// expected runs the host's rules beside the device's.
func (s *Scenario) expected() ([]primitives.ID, []mgl32.Vec3) {
	r := &s.reference
	if s.onDevice && s.frame() >= 0 {
		kept := &r.frames[s.frame()%len(r.frames)]
		s.match.Play(s.world)
		kept.units, kept.kills = append(kept.units[:0], s.world.Units...), append(kept.kills[:0], s.world.Kills...)
	}
	r.ids, r.positions = r.ids[:0], r.positions[:0]
	for slot, id := range s.actors.ids {
		if id != (primitives.ID{}) {
			r.ids, r.positions = append(r.ids, id), append(r.positions, worldPosition(s.world.Units[slot].Position))
		}
	}
	return r.ids, r.positions
}

func (r *reference) compare(frame int, units []rules.Unit, kills []rules.Kill) error {
	want := &r.frames[frame%len(r.frames)]
	if len(units) != len(want.units) {
		return fmt.Errorf("%w in frame %d: the device has %d slots, but the host has %d", define.ErrMismatch, frame, len(units), len(want.units))
	}
	for slot, u := range want.units {
		if units[slot] != u {
			return fmt.Errorf("%w in frame %d: unit %d, in slot %d, is\n  %+v on the device, but\n  %+v on the host", define.ErrMismatch, frame, u.ID, slot, units[slot], u)
		}
	}
	if !slices.Equal(kills, want.kills) {
		return fmt.Errorf("%w in frame %d: by slot, the kills are %v on the device, but %v on the host", define.ErrMismatch, frame, kills, want.kills)
	}
	return nil
}

// audit checks where the hulls and turrets point.
func (s *Scenario) audit(c *capture.Capture) error {
	type local struct {
		_        mgl32.Vec3
		rotation mgl32.Vec4
		_        mgl32.Vec3
	}
	locals, err := capture.Elements[local](c, "local")
	if err != nil {
		return err
	}
	for slot, u := range s.world.Units {
		for part, direction := range [primitivesOfAUnit]rules.Packed{u.Heading, u.Turret()} {
			if u.Health <= 0 {
				break
			}
			if got := locals[s.actors.parts[slot][part].Slot()].rotation.Quat(); got != facing(direction) {
				return fmt.Errorf("primitive %d of unit %d has the rotation %v on the device, but %v on the host", part, u.ID, got, facing(direction))
			}
		}
	}
	return nil
}
