package rts

import (
	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/builtin/rts/device"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/sizing"
)

// Bytes on the host for a unit, in lists that grow: in the match and the scene, and in the host's rules.
const bookedBytes, simulatedBytes = 330, 200

// groundBytes is the host's memory for one battle's corners and fields, and for making one more.
func groundBytes(plan *match.Plan) int {
	words := plan.Room.Fields*terrain.FieldWords(plan.Size) + len(plan.Footprints)*terrain.CornerWords(plan.Size)
	return 4*words + terrain.SearchBytes*plan.Size.X*plan.Size.Y
}

// size has room for every unit that ever comes.
func (s *Scenario) size(options common.Options) *define.Size {
	all, later := s.plan.Room.Units, s.plan.Room.LaterUnits
	churn := common.Churn{Spawned: later}
	if !s.onDevice {
		churn.Moved, churn.Turned = all, primitivesOfAUnit*all
	}
	size := options.SizeOf(all, churn)
	size.AddColumn("faction", primitives.Actors, 4, later)
	size.HostBytes = bookedBytes*all + groundBytes(s.plan)
	if !s.onDevice || s.verifies {
		size.HostBytes += simulatedBytes * all
	}
	if !s.onDevice {
		return size
	}
	arenas := device.ForScene(s.plan, nil, s.hooks())
	var sorting compute.Options
	_ = arenas.Grid().AddTo(&sorting) // configure says why
	size.AddBuffers(append(sorting.Buffers, arenas.UnitBuffers()...)...)
	size.Simulates = true
	size.Buffers = append(size.Buffers, sizing.Buffer{
		Name: "rts_fields", Count: s.plan.Room.Fields, Bytes: 4 * terrain.FieldWords(s.plan.Size), Of: "flow fields", Storage: sizing.Preloaded,
		Advice: "lower --field-memory, or use --motion host",
	}, sizing.Buffer{
		Name: "rts_corners", Count: len(s.plan.Footprints), Bytes: 4 * terrain.CornerWords(s.plan.Size), Of: "sizes of unit", Storage: sizing.Preloaded,
		Advice: "use fewer radii, a smaller map or --motion host",
	})
	return size
}
