package model

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/formats/gltf"
)

// A Pose is a moment of an animation. The zero value is the model at rest.
type Pose struct {
	animation *Animation
	time      gltf.Time
	animated  bool
}

func (p Pose) check() error {
	switch {
	case !p.animated:
		return nil
	case p.animation == nil || p.animation.clip == nil:
		return errors.New("the pose has no animation: get one from Model.Animation")
	case math.IsNaN(p.time.Seconds) || math.IsInf(p.time.Seconds, 0):
		return fmt.Errorf("the pose's time %v is %w", p.time.Seconds, primitives.ErrNotFinite)
	}
	return nil
}

// SetPose sets what the pose's animation drives, and puts back to rest what another one drove before. All else stays
// as it is, such as a turret that you aim. Nodes whose primitives were removed are passed over.
func (c *Copy) SetPose(pose Pose) error {
	if !c.exists() {
		return errNoCopy
	}
	if err := pose.check(); err != nil {
		return err
	}
	if pose.animated && pose.animation.model != c.model {
		return errors.New("the pose is of another model than the copy")
	}
	if !c.scene.Alive(c.actor) {
		return fmt.Errorf("the copy's %v is gone: %w", c.actor, primitives.ErrStaleID)
	}
	if c.showing != nil && c.showing != pose.animation {
		if err := c.show(c.showing.clip, &c.showing.clip.AtRest); err != nil {
			return err
		}
	}
	c.showing = nil
	if !pose.animated {
		return nil
	}
	err := c.show(pose.animation.clip, pose.animation.sampleAt(pose.time))
	if !errors.Is(err, primitives.ErrStatic) { // which has set nothing
		c.showing = pose.animation
	}
	return err
}

func (c *Copy) show(clip *gltf.Clip, sample *gltf.Sample) error {
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if err := c.setPath(c.primitives[channel.Part], channel.Path, sample.Values[i]); isFault(err) {
			return err
		}
	}
	for i, part := range clip.Posed {
		if err := c.setLook(c.primitives[part], sample.Looks[i]); isFault(err) {
			return err
		}
	}
	return nil
}

func isFault(err error) bool { return err != nil && !errors.Is(err, primitives.ErrStaleID) }

func (c *Copy) setPath(id primitives.PrimitiveID, path gltf.Path, value mgl32.Vec4) error {
	switch path {
	case gltf.Translation:
		return c.scene.SetLocalPosition(id, value.Vec3())
	case gltf.Rotation:
		return c.scene.SetLocalRotation(id, value.Quat())
	default:
		return c.scene.SetLocalScale(id, value.Vec3())
	}
}

func (c *Copy) setLook(id primitives.PrimitiveID, look gltf.Look) error {
	if err := c.scene.SetBounds(id, look.Bounds); err != nil {
		return err
	}
	return c.scene.SetHidden(id, look.Hidden)
}
