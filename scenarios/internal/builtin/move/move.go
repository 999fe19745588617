// Package move is the scenario in which some distinct actors get new positions in every frame.
package move

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

const (
	side        = 1000 // of the centred cube in which positions are drawn
	rebaseShift = 64   // along x, there and back in turn
)

// A Scenario moves actors at random. No count is larger than what it is drawn from.
type Scenario struct {
	common.Options
	Moved       int  // of the actors that are neither static nor attached
	Clustered   bool // those that change are neighbours in the buffer
	Reused      int  // actors, drawn at random, that start in a slot that another has left
	Static      int  // the last actors
	Attached    int  // those before them
	RebaseEvery int  // frames; 0 is never
	Extras

	random    *rand.Rand
	ids       []primitives.ID // the movable ones are shuffled as frames go by, unless clustered
	movers    []primitives.ID
	positions []mgl32.Vec3
	shift     mgl32.Vec3

	model struct {
		ids       []primitives.ID
		positions []mgl32.Vec3
	}
}

// Size follows from the settings.
func (s *Scenario) Size() *define.Size {
	size := s.SizeOf(s.Actors, common.Churn{Moved: s.Moved, Turned: s.Animated})
	size.HostBytes = 8*s.Actors + 12*s.Moved + memory.Times(16, s.Animated)
	if s.Rotated > 0 {
		common.AddColumn(size, layout.Rotation, s.Rotated)
		size.HostBytes += 8*s.Actors + 16*s.Rotated
	}
	if s.Attached > 0 {
		s.addAttachments(size)
	}
	if s.CustomData > 0 {
		size.AddColumn("tint", primitives.Actors, 16, s.CustomData)
		size.AddColumn("wear", primitives.Primitives, 4, memory.Times(s.CustomData, s.Primitives))
		size.HostBytes += 8*s.Actors + 16*s.CustomData + 16*size.Primitives
	}
	return size
}

// Start spawns the actors.
func (s *Scenario) Start(scene *primitives.Scene, _ *profiling.Recorder) error {
	s.random = s.Random()
	s.ids, s.positions = make([]primitives.ID, s.Actors), make([]mgl32.Vec3, s.Moved)
	reuse, toReuse := rand.New(rand.NewPCG(s.Seed, 1)), s.Reused // its own numbers, so that the moves stay the same
	for i := range s.ids {
		actor, parts := primitives.Actor{Position: s.drawStart(s.random, i)}, &s.parts
		if i >= s.Actors-s.Static {
			actor.Mobility = primitives.Static
		}
		if len(s.parts) < s.Animated {
			actor.Mobility = primitives.Animated
		} else if s.CustomData == 0 {
			parts = nil
		}
		if toReuse > 0 && reuse.IntN(s.Actors-i) < toReuse {
			if err := s.spawnAndDespawn(scene, actor); err != nil {
				return err
			}
			toReuse--
		}
		var err error
		if s.ids[i], err = s.Spawn(scene, actor, parts); err != nil {
			return err
		}
	}
	if err := s.attach(scene); err != nil {
		return err
	}
	return s.startExtras(scene)
}

// spawnAndDespawn leaves slots that the next actor and its primitives will take.
func (s *Scenario) spawnAndDespawn(scene *primitives.Scene, actor primitives.Actor) error {
	id, err := s.Spawn(scene, actor, nil)
	if err != nil {
		return err
	}
	return scene.Despawn(id)
}

func draw(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(side)
}

// pick returns so many distinct IDs of a list, which it may shuffle.
func (s *Scenario) pick(ids []primitives.ID, count int) []primitives.ID {
	if s.Clustered {
		return ids[s.random.IntN(len(ids)-count+1):][:count]
	}
	for i := range count { // the start of a Fisher-Yates shuffle
		j := i + s.random.IntN(len(ids)-i)
		ids[i], ids[j] = ids[j], ids[i]
	}
	return ids[:count]
}

// Simulate draws the movers and their positions.
func (s *Scenario) Simulate(frame int) error {
	s.movers = s.pick(s.ids[:s.firstPassenger()], s.Moved)
	for i := range s.positions {
		s.positions[i] = draw(s.random)
	}
	s.shift = mgl32.Vec3{}
	if s.RebaseEvery > 0 && (frame+1)%s.RebaseEvery == 0 {
		s.shift[0] = float32(rebaseShift * (1 - frame/s.RebaseEvery%2*2))
	}
	s.simulateExtras(frame)
	return nil
}

// Apply moves them.
func (s *Scenario) Apply(scene *primitives.Scene) error {
	if err := scene.SetPositions(s.movers, s.positions); err != nil {
		return err
	}
	return s.applyExtras(scene)
}

// Shift is how far this frame moves the origin.
func (s *Scenario) Shift() mgl32.Vec3 { return s.shift }

// Expected keeps every position in a plain array, where an actor's slot is its place in the order
// of spawning.
func (s *Scenario) Expected() ([]primitives.ID, []mgl32.Vec3) {
	model := &s.model
	if model.ids == nil {
		model.ids = slices.Clone(s.ids)
		random := s.Random()
		for i := range s.Actors {
			model.positions = append(model.positions, s.drawStart(random, i))
		}
	}
	for i, id := range s.movers {
		model.positions[id.Slot()] = s.positions[i]
	}
	if s.shift != (mgl32.Vec3{}) {
		for i, position := range model.positions {
			if !s.isPassenger(i) {
				model.positions[i] = position.Sub(s.shift)
			}
		}
	}
	return model.ids, model.positions
}
