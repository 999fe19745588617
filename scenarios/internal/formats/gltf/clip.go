package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// A Clip is some of a model's animations, played at once. Where several drive the same thing, the first keeps it.
type Clip struct {
	Channels  []Channel // those that drive parts; no two have the same part and path
	Posed     []int     // the parts whose bounds or visibility change
	Played    int       // how many of the file's channels have an effect
	Overruled int       // and how many are left out
	Duration  float64   // of the longest animation
	AtRest    Sample

	model    *Model
	ofShapes []Channel // those that drive bones and morph weights
	shapes   []*shape
}

// A Time is a moment of a clip. Each of its animations loops over its own length, or else holds its last pose.
type Time struct {
	Seconds float64
	Loops   bool
}

// A Sample is a clip at some time.
type Sample struct {
	Values []mgl32.Vec4 // for each of the Channels; a rotation is x, y, z and w
	Looks  []Look       // for each of the Posed
}

// A Look is what a pose makes of a part's mesh.
type Look struct {
	Bounds primitives.Sphere
	Hidden bool // by KHR_node_visibility
}

// Mix takes the indexes of animations that were read.
func (m *Model) Mix(animations []int) *Clip {
	clip, driven := &Clip{model: m}, map[target]bool{}
	for _, index := range animations {
		a := &m.Animations[index]
		clip.Duration = max(clip.Duration, a.duration)
		for _, c := range a.channels {
			if !driven[c.target()] {
				driven[c.target()] = true
				clip.add(c)
			} else if c.isFirstOfItsSource() {
				clip.Overruled++
			}
		}
	}
	clip.findShapes()
	for _, c := range clip.Channels {
		clip.AtRest.Values = append(clip.AtRest.Values, m.Parts[c.Part].get(c.Path))
	}
	for _, part := range clip.Posed {
		clip.AtRest.Looks = append(clip.AtRest.Looks, m.Parts[part].Look)
	}
	return clip
}

func (clip *Clip) add(c Channel) {
	if c.isFirstOfItsSource() {
		clip.Played++
	}
	if c.Part != None {
		clip.Channels = append(clip.Channels, c)
	}
	if c.shape != nil || c.bone != None {
		clip.ofShapes = append(clip.ofShapes, c)
	}
}

// findShapes lists those that the clip can change.
func (clip *Clip) findShapes() {
	moves, blinks := clip.drivenBones()
	morphs := map[*shape]bool{}
	for _, c := range clip.ofShapes {
		morphs[c.shape] = true
	}
	for _, s := range clip.model.shapes {
		follows := slices.ContainsFunc(s.joints, func(j joint) bool { return moves[j.bone] }) || s.joints != nil && moves[s.bone]
		if follows || blinks[s.bone] || morphs[s] {
			clip.shapes, clip.Posed = append(clip.shapes, s), append(clip.Posed, s.parts...)
		}
	}
}

// drivenBones says of each bone whether the clip can move it, and whether it can hide it.
func (clip *Clip) drivenBones() (moves, blinks []bool) {
	bones := clip.model.bones
	moves, blinks = make([]bool, len(bones)), make([]bool, len(bones))
	for _, c := range clip.ofShapes {
		if c.Path == visible {
			blinks[c.bone] = true
		} else if c.bone != None {
			moves[c.bone] = true
		}
	}
	for i, b := range bones {
		if b.parent != None {
			moves[i], blinks[i] = moves[i] || moves[b.parent], blinks[i] || blinks[b.parent]
		}
	}
	return moves, blinks
}

// Sample reuses the memory of the last one. It works in the model's own, so only one of a model's clips may do it at a time.
func (clip *Clip) Sample(at Time, into *Sample) {
	into.Values, into.Looks = into.Values[:0], into.Looks[:0]
	for i := range clip.Channels {
		into.Values = append(into.Values, clip.Channels[i].at(at))
	}
	if len(clip.shapes) == 0 {
		return
	}
	bones := clip.model.bones
	for i := range bones {
		bones[i].now = bones[i].rest
	}
	for _, s := range clip.shapes {
		copy(s.weights, s.restWeights)
	}
	for i := range clip.ofShapes {
		if c := &clip.ofShapes[i]; c.shape != nil {
			c.shape.weights[c.weight] = float64(c.at(at).X())
		} else {
			bones[c.bone].now.set(c.Path, c.at(at))
		}
	}
	place(bones)
	for _, s := range clip.shapes {
		bounds, _ := s.bounds(bones)
		for range s.parts {
			into.Looks = append(into.Looks, Look{bounds, !bones[s.bone].shown})
		}
	}
}
