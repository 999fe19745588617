package move

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
)

// Extras are the changes besides moves.
type Extras struct {
	Rotated    int // actors that get a new rotation
	Animated   int // the first primitives, which all turn
	CustomData int // actors that get a new tint, and new wear on each of their primitives

	parts []primitives.PrimitiveID // in the order of spawning, as far as they are needed
	swing mgl32.Quat

	turnable, turned []primitives.ID
	rotations        []mgl32.Quat

	tint             *primitives.Field[primitives.ID, mgl32.Vec4]
	wear             *primitives.Field[primitives.PrimitiveID, float32]
	tintable, tinted []primitives.ID
	tints            []mgl32.Vec4
}

func (s *Scenario) startExtras(scene *primitives.Scene) error {
	if s.Rotated > 0 {
		s.turnable, s.rotations = slices.Clone(s.ids[:s.Actors-s.Static]), make([]mgl32.Quat, s.Rotated)
	}
	if s.CustomData == 0 {
		return nil
	}
	s.tintable, s.tints = slices.Clone(s.ids), make([]mgl32.Vec4, s.CustomData)
	var errs [2]error
	s.tint, errs[0] = primitives.NewActorField[mgl32.Vec4](scene, "tint")
	s.wear, errs[1] = primitives.NewPrimitiveField[float32](scene, "wear")
	return errors.Join(errs[:]...)
}

func (s *Scenario) simulateExtras(frame int) {
	// A quaternion need not have unit length, which spares trigonometry that varies by machine.
	s.swing = mgl32.Quat{W: 32, V: mgl32.Vec3{0, 0, float32(frame%64 + 1)}}
	if s.Rotated > 0 {
		s.turned = s.pick(s.turnable, s.Rotated)
	}
	for i := range s.rotations {
		s.rotations[i] = mgl32.Quat{W: side / 2, V: draw(s.random)}
	}
	if s.CustomData > 0 {
		s.tinted = s.pick(s.tintable, s.CustomData)
	}
	for i := range s.tints {
		s.tints[i] = mgl32.Vec4{s.random.Float32(), s.random.Float32(), s.random.Float32(), 1}
	}
}

func (s *Scenario) applyExtras(scene *primitives.Scene) error {
	for _, part := range s.parts[:s.Animated] {
		if err := scene.SetLocalRotation(part, s.swing); err != nil {
			return err
		}
	}
	for i, id := range s.tinted {
		if err := s.tint.Set(id, s.tints[i]); err != nil {
			return err
		}
		for _, part := range s.parts[int(id.Slot())*s.Primitives:][:s.Primitives] {
			if err := s.wear.Set(part, s.tints[i][0]); err != nil {
				return err
			}
		}
	}
	return scene.SetRotations(s.turned, s.rotations)
}

// Audit checks the custom data in a capture.
func (s *Scenario) Audit(c *capture.Capture) error {
	tints, err := capture.Elements[mgl32.Vec4](c, "tint")
	wear, failed := capture.Elements[float32](c, "wear")
	if err = errors.Join(err, failed); err != nil {
		return err
	}
	for _, id := range s.tintable {
		want, err := s.tint.Get(id)
		worn := wear[int(id.Slot())*s.Primitives:][:s.Primitives]
		if got := tints[id.Slot()]; err != nil || got != want || slices.ContainsFunc(worn, func(w float32) bool { return w != want[0] }) {
			return fmt.Errorf("%v has tint %v and wear %v on the device, but tint %v in the scene", id, got, worn, want)
		}
	}
	return nil
}
