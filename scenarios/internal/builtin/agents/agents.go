// Package agents is the scenario in which users' own shaders move the actors, and decide who lives.
package agents

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

type scenario struct {
	common.Options
	capacity  int
	space     space
	positions []mgl32.Vec3 // at the start; nil unless a table gives them
	grid      *grid.Grid   // may be nil
	counters  counters

	verify       bool
	turns, bears bool   // some pass turns primitives, or gives birth
	audited      *audit // the last
}

func (s *scenario) size() *define.Size {
	var options compute.Options
	_ = s.configure(&options) // it says why in its turn
	size := s.SizeOf(s.capacity, common.Churn{})
	if s.turns && s.Primitives == 1 { // any more have local transforms already
		common.AddColumn(size, layout.Local, 0)
	}
	size.AddBuffers(options.Buffers...)
	if s.bears {
		for _, row := range []*layout.Row{layout.BirthPlaces, layout.Births} {
			size.AddBuffers(compute.Buffer{Name: row.Name, Per: row.Per, Words: row.Element.Width()})
		}
	}
	size.Simulates, size.HostBytes = true, memory.Times(s.Actors, layout.Position.Bytes())
	if s.capacity > s.Actors {
		size.Advice = "lower --capacity"
	}
	return size
}

// start gives the scene an actor for each slot. The device frees those past the first.
func (s *scenario) start(scene *primitives.Scene, _ *profiling.Recorder) (err error) {
	if s.positions == nil {
		s.positions, err = s.space.scatter(s.Actors, s.Random())
	}
	for slot := 0; slot < s.capacity && err == nil; slot++ {
		actor := primitives.Actor{Owner: primitives.Device}
		if slot < len(s.positions) {
			actor.Position = s.positions[slot]
		}
		_, err = s.Spawn(scene, actor, nil)
	}
	s.positions = nil
	return err
}

func (s *scenario) configure(options *compute.Options) error {
	options.Agents = &compute.Agents{Alive: s.Actors, Seed: s.Seed}
	s.space.addTo(options.Agents)
	s.counters.addTo(options)
	if s.grid == nil {
		return nil
	}
	err := s.grid.AddTo(options)
	if s.verify {
		s.addProbe(options)
	}
	return err
}

func isFinite(p mgl32.Vec3) bool { return p.Sub(p) == mgl32.Vec3{} }

func (s *scenario) finish(_ context.Context, final *compute.Snapshot) (define.Result, error) {
	result, lost := s.counters.result(), 0
	for _, position := range final.All() {
		if !isFinite(position) {
			lost++
		}
	}
	if lost > 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%d actor(s) ended at NaN or infinity: a pass may divide by zero, or normalize a zero vector", lost))
	}
	return result, nil
}
