// Package model is the scenario in which each actor is a copy of a glTF model.
package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/model"
)

type scenario struct {
	*model.Model
	grid
	animation *model.Animation
	tickHz    float64

	scene     *primitives.Scene
	ids       []primitives.ID
	positions []mgl32.Vec3
	first     *model.Copy
	playing   []*model.Copy // none if the animation changes nothing
	pose      model.Pose
}

func (s *scenario) isAnimated() bool { return s.animation.Transforms+s.animation.Bounds > 0 }

func (s *scenario) size() *define.Size {
	const bytesForAnActor, bytesForACopy, bytesForAPart = 20, 72, 8
	driven := memory.Times(s.actors, s.animation.Transforms)
	prefab := common.Prefab{Primitives: len(s.Parts)}
	if slices.ContainsFunc(s.Parts, func(part model.Part) bool { return part.Hidden }) {
		prefab.Hidden = 1
	}
	// Even a lone primitive has a local transform, so one always counts as turned.
	size := prefab.SizeOf(s.actors, common.Churn{Turned: min(max(driven, 1), memory.Times(s.actors, len(s.Parts)))})
	size.Advice = "lower --actors"
	size.HostBytes = memory.Times(s.actors, bytesForAnActor)
	if s.isAnimated() {
		size.HostBytes += memory.Times(s.actors, bytesForACopy+bytesForAPart*len(s.Parts))
	}
	return size
}

func (s *scenario) start(scene *primitives.Scene, _ *profiling.Recorder) error {
	mobility := primitives.Static
	if s.isAnimated() || slices.ContainsFunc(s.Parts, collapsed) {
		mobility = primitives.Movable
	}
	s.scene, s.ids, s.positions = scene, make([]primitives.ID, s.actors), make([]mgl32.Vec3, s.actors)
	for i := range s.ids {
		s.positions[i] = s.place(i)
		spawned, err := s.Spawn(scene, primitives.Actor{Position: s.positions[i], Mobility: mobility})
		if err != nil {
			return err
		}
		s.ids[i], s.first = spawned.Actor(), cmp.Or(s.first, spawned)
		if s.isAnimated() {
			s.playing = append(s.playing, spawned)
		}
	}
	return nil
}

// collapsed says that a part's scale is zero, which only a copy that is not static has exactly.
func collapsed(part model.Part) bool { return part.Scale == mgl32.Vec3{} }

func (s *scenario) configure(options *compute.Options) error {
	if options.Culling != nil && s.Meshes > layout.MaxMeshes {
		return fmt.Errorf("--cull writes draws for at most %d meshes, and the model has %d", layout.MaxMeshes, s.Meshes)
	}
	return nil
}

// simulate samples each channel once, as all copies are in step. A frame shows the time at its end.
func (s *scenario) simulate(frame int) error {
	s.pose = s.animation.Loop(float64(frame+1) / s.tickHz)
	return nil
}

func (s *scenario) apply(*primitives.Scene) error {
	for _, playing := range s.playing {
		if err := playing.SetPose(s.pose); err != nil {
			return err
		}
	}
	return nil
}

// partAt relies on a new scene giving out slots in order.
func (s *scenario) partAt(slot int) *model.Part { return &s.Parts[slot%len(s.Parts)] }

func (s *scenario) node(id primitives.PrimitiveID) (index int, hasMesh bool) {
	part := s.partAt(int(id.Slot()))
	return part.Node, part.Mesh >= 0
}

func (s *scenario) expected() ([]primitives.ID, []mgl32.Vec3) { return s.ids, s.positions }
