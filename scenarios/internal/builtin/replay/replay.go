// Package replay is the scenario that plays a recorded table. An entity spawns at its first row,
// holds still through gaps, and despawns in the frame after its last row.
package replay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// A Scenario plays a recording, for at most its number of frames.
type Scenario struct {
	common.Options
	*Recording

	played   int
	ids      []primitives.ID // by entity; zero until it spawns
	entities []uint32        // by slot

	// This frame's changes.
	leaving   []primitives.ID
	arriving  []sighting
	movers    []primitives.ID
	positions []mgl32.Vec3

	model model
}

// Size is that of the busiest frame.
func (s *Scenario) Size() *define.Size {
	var churn common.Churn
	alive, most := 0, 0
	spawned := make([]bool, s.Entities())
	for frame := range s.times {
		arriving, leaving := 0, 0
		for _, seen := range s.frame(frame) {
			if !spawned[seen.entity] {
				spawned[seen.entity], arriving = true, arriving+1
			}
			if int(s.lastFrame[seen.entity]) == frame {
				leaving++
			}
		}
		most, alive = max(most, alive+arriving), alive+arriving-leaving
		churn.Moved, churn.Spawned = max(churn.Moved, len(s.frame(frame))), max(churn.Spawned, arriving, leaving)
	}
	size := s.SizeOf(most, churn)
	size.HostBytes = 8*s.Entities() + 64*churn.Moved
	return size
}

// Start places the scene, which is empty until the first frame.
func (s *Scenario) Start(scene *primitives.Scene, _ *profiling.Recorder) error {
	s.ids = make([]primitives.ID, s.Entities())
	return scene.SetOrigin(s.origin)
}

// Simulate sorts the frame's rows into arrivals and moves.
func (s *Scenario) Simulate(frame int) error {
	s.leaving, s.arriving, s.movers, s.positions = s.leaving[:0], s.arriving[:0], s.movers[:0], s.positions[:0]
	if frame > 0 {
		for _, seen := range s.frame(frame - 1) {
			if int(s.lastFrame[seen.entity]) < frame {
				s.leaving = append(s.leaving, s.ids[seen.entity])
			}
		}
	}
	for _, seen := range s.frame(frame) {
		if id := s.ids[seen.entity]; id == (primitives.ID{}) {
			s.arriving = append(s.arriving, seen)
		} else {
			s.movers, s.positions = append(s.movers, id), append(s.positions, seen.position)
		}
	}
	s.played = frame + 1
	return nil
}

// Apply despawns first, so that arrivals can take the freed slots.
func (s *Scenario) Apply(scene *primitives.Scene) error {
	for _, id := range s.leaving {
		if err := scene.Despawn(id); err != nil {
			return err
		}
	}
	for _, seen := range s.arriving {
		id, err := s.Spawn(scene, primitives.Actor{Position: seen.position}, nil)
		if err != nil {
			return err
		}
		if int(id.Slot()) == len(s.entities) {
			s.entities = append(s.entities, 0)
		}
		s.ids[seen.entity], s.entities[id.Slot()] = id, seen.entity
	}
	return scene.SetPositions(s.movers, s.positions)
}

// Picture is all the ground that the recording covers.
func (s *Scenario) Picture() define.Picture {
	reach := mgl32.Vec2{float32(s.reach[0]), float32(s.reach[1])}
	return define.Picture{Low: reach.Mul(-1), High: reach}
}

// Label is a live actor's id as the file spells it.
func (s *Scenario) Label(id primitives.ID) string { return s.labels[s.entities[id.Slot()]] }

// A model is the latest sighting of each entity that has one still to come.
type model struct {
	latest    map[uint32]mgl32.Vec3
	ids       []primitives.ID
	positions []mgl32.Vec3
	entities  []uint32
}

// Expected goes by the table alone.
func (s *Scenario) Expected() ([]primitives.ID, []mgl32.Vec3) {
	m := &s.model
	if s.played == 0 {
		m.latest = map[uint32]mgl32.Vec3{}
		return nil, nil
	}
	for _, seen := range s.frame(s.played - 1) {
		m.latest[seen.entity] = seen.position
	}
	m.entities, m.ids, m.positions = m.entities[:0], m.ids[:0], m.positions[:0]
	for entity := range m.latest {
		if int(s.lastFrame[entity]) < s.played-1 {
			delete(m.latest, entity)
		} else {
			m.entities = append(m.entities, entity)
		}
	}
	slices.Sort(m.entities) // so that a failure names the same actor every time
	for _, entity := range m.entities {
		m.ids, m.positions = append(m.ids, s.ids[entity]), append(m.positions, m.latest[entity])
	}
	return m.ids, m.positions
}
