// Package move is the scenario in which some distinct actors get new positions in every frame.
package move

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/cast"
)

// side is that of the centred cube in which positions are drawn.
const side = 1000

// A Scenario moves actors at random.
type Scenario struct {
	cast.Options
	Moved     int  // at most Actors
	Clustered bool // the movers are neighbours in the buffer

	random    *rand.Rand
	ids       []primitives.ID // shuffled as frames go by, unless clustered
	movers    []primitives.ID
	positions []mgl32.Vec3

	model struct {
		ids       []primitives.ID
		positions []mgl32.Vec3
	}
}

// Start spawns the actors.
func (s *Scenario) Start(scene *primitives.Scene, _ *profiling.Recorder) error {
	s.random = s.Random()
	s.ids, s.positions = make([]primitives.ID, s.Actors), make([]mgl32.Vec3, s.Moved)
	for i := range s.ids {
		var err error
		if s.ids[i], err = s.Spawn(scene, primitives.Actor{Position: draw(s.random)}); err != nil {
			return err
		}
	}
	return nil
}

func draw(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(side)
}

// Simulate draws the movers and their positions.
func (s *Scenario) Simulate(int) error {
	first := 0
	if s.Clustered {
		first = s.random.IntN(s.Actors - s.Moved + 1)
	} else {
		for i := range s.Moved { // the start of a Fisher-Yates shuffle
			j := i + s.random.IntN(s.Actors-i)
			s.ids[i], s.ids[j] = s.ids[j], s.ids[i]
		}
	}
	s.movers = s.ids[first : first+s.Moved]
	for i := range s.positions {
		s.positions[i] = draw(s.random)
	}
	return nil
}

// Apply moves them.
func (s *Scenario) Apply(scene *primitives.Scene) error {
	return scene.SetPositions(s.movers, s.positions)
}

// Expected keeps every position in a plain array, where an actor's slot is its place in the order
// of spawning.
func (s *Scenario) Expected() ([]primitives.ID, []mgl32.Vec3) {
	model := &s.model
	if model.ids == nil {
		model.ids = slices.Clone(s.ids)
		random := s.Random()
		for range s.Actors {
			model.positions = append(model.positions, draw(random))
		}
	}
	for i, id := range s.movers {
		model.positions[id.Slot()] = s.positions[i]
	}
	return model.ids, model.positions
}
