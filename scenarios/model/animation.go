package model

import (
	"fmt"
	"slices"

	"github.com/throng/throng/scenarios/internal/formats/gltf"
)

// An Animation is one of a model's, or several that play at once. Its fields describe it, and changing them changes nothing.
type Animation struct {
	Duration   float64  // in seconds, from 0 to its last keyframe
	Channels   int      // of the file's, those that have an effect
	Transforms int      // how many positions, rotations and scales a pose sets
	Bounds     int      // and of how many primitives it sets the bounds and visibility
	Warnings   []string // on what is left out

	model *Model
	clip  *gltf.Clip

	// Copies that are in step share a sample.
	sample    gltf.Sample
	sampledAt gltf.Time
}

// Animation takes an index or a name. Several play at once, and with none all that were read do. Where
// two drive the same thing, the first keeps it. Keep the result: it is not cheap to make.
func (m *Model) Animation(names ...string) (*Animation, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	indexes, err := m.findAnimations(names)
	if err != nil {
		return nil, err
	}
	clip := m.file.Mix(indexes)
	a := &Animation{Duration: clip.Duration, Channels: clip.Played, Transforms: len(clip.Channels), Bounds: len(clip.Posed), model: m, clip: clip}
	if clip.Overruled > 0 {
		a.Warnings = []string{fmt.Sprintf("%d channel(s) are left out, as an earlier animation drives the same thing: choose one, from %s", clip.Overruled, m.file.AnimationNames())}
	}
	clip.Sample(a.sampledAt, &a.sample)
	return a, nil
}

func (m *Model) findAnimations(names []string) (indexes []int, err error) {
	if len(names) == 0 {
		return m.file.Loaded, nil
	}
	for _, name := range names {
		index, err := m.file.FindAnimation(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(m.file.Loaded, index) {
			return nil, fmt.Errorf("the animation %q was not read: leave out Options.Animation", name)
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// Loop is the pose so many seconds in, where each of the file's animations starts again after its own length.
func (a *Animation) Loop(seconds float64) Pose {
	return a.poseAt(gltf.Time{Seconds: seconds, Loops: true})
}

// Once is the pose so many seconds in, where the last one holds from the end on.
func (a *Animation) Once(seconds float64) Pose { return a.poseAt(gltf.Time{Seconds: seconds}) }

// poseAt does the sampling now, so that it counts towards the caller's phase.
func (a *Animation) poseAt(time gltf.Time) Pose {
	p := Pose{a, time, true}
	if p.check() == nil {
		a.sampleAt(time)
	}
	return p
}

func (a *Animation) sampleAt(time gltf.Time) *gltf.Sample {
	if time != a.sampledAt {
		a.clip.Sample(time, &a.sample)
		a.sampledAt = time
	}
	return &a.sample
}
