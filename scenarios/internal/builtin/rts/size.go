package rts

import (
	"image"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

// Size has room for every unit that ever comes.
func (s *Scenario) Size() *define.Size {
	const booked, simulated = 280, 100 // bytes for a unit, in lists that grow
	first, all := s.Battle.Units()
	churn := common.Churn{Spawned: all - first}
	if !s.OnDevice {
		churn.Moved, churn.Turned = all, Primitives*all
	}
	size := s.SizeOf(all, churn)
	size.AddColumn("faction", primitives.Actors, 4, all-first)
	if size.HostBytes = booked * all; !s.OnDevice || s.Verify {
		size.HostBytes += simulated * all
	}
	g, err := layOut(s.Battle, s.Map, s.TickHz)
	if err != nil {
		return size // Build says why
	}
	fields := define.BufferSize{
		Name: "rts_fields", Count: s.Battle.goals(), Bytes: 4 * terrain.FieldWords(g.Size), Of: "distinct goals", Storage: define.Preloaded,
		Advice: "use fewer goals, a smaller map or --motion host",
	}
	if size.HostBytes += fields.Count*fields.Bytes + (terrain.SearchBytes+1)*g.Size.X*g.Size.Y; !s.OnDevice {
		return size
	}
	var options compute.Options
	_ = g.grid().AddTo(&options) // Configure says why
	size.AddBuffers(append(options.Buffers, s.unitBuffers(first, all)...)...)
	size.Buffers = append(size.Buffers, fields)
	return size
}

// goals counts the middle as one of its own.
func (b *Battle) goals() int {
	var goals []image.Point
	for _, f := range b.Factions {
		for _, o := range f.Orders {
			goal := image.Pt(-1, -1)
			if o.Goal != nil {
				goal = goalOf(o)
			}
			if !slices.Contains(goals, goal) {
				goals = append(goals, goal)
			}
		}
	}
	return len(goals)
}
