package match

import (
	"fmt"
	"image"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
)

// A troop is units of one type that came in at one place, which is all that it takes to know where they can go.
type troop struct {
	faction, unitType int
	squad             string
	area              image.Rectangle
	region            terrain.Region
	sizeRegion        terrain.Region // on the map as its size finds it
}

func (w *wave) troops(g *ground.Ground) (troops []troop) {
	for _, p := range w.Parties {
		size := g.SizeOf(p.Type)
		troops = append(troops, troop{w.Faction, p.Type, p.Squad, w.Area, w.Region, size.Regions.Of(size.CellOf(w.site))})
	}
	return troops
}

func (s *schedule) troops(g *ground.Ground) (troops []troop) {
	for i := range s.waves {
		troops = append(troops, s.waves[i].troops(g)...)
	}
	return troops
}

func (t troop) walksFor(g *ground.Ground, c *command) bool {
	return c.covers(t.faction, t.squad) && g.SizeOf(t.unitType).Footprint > 0
}

func anyWalks(g *ground.Ground, c *command, troops []troop) bool {
	return slices.ContainsFunc(troops, func(t troop) bool { return t.walksFor(g, c) })
}

func checkGoals(g *ground.Ground, c *command, troops []troop) error {
	walks := anyWalks(g, c, troops)
	for _, goal := range c.goals {
		if err := g.CheckGoal(goal, walks); err != nil {
			return err
		}
	}
	return nil
}

// checkReach refuses a goal that is walled off, and warns of one that is only too narrow a way.
func (s *schedule) checkReach(g *ground.Ground, c *command, troops []troop) error {
	for _, goal := range c.goals {
		region := g.RegionOf(goal)
		for _, t := range troops {
			if !t.walksFor(g, c) {
				continue
			}
			if t.region != region && t.region != terrain.NoRegion {
				return fmt.Errorf("the goal %v is unreachable from its area, %v", goal, ground.CellsOf(t.area))
			}
			s.warnOfWidth(g, goal, t)
		}
	}
	return nil
}

func (s *schedule) warnOfWidth(g *ground.Ground, goal ground.Goal, t troop) {
	size := g.SizeOf(t.unitType)
	isReached := func(cell image.Point) bool { return size.Regions.Of(cell) == t.sizeRegion }
	if size.Footprint == 1 || slices.ContainsFunc(g.DestinationOf(goal, size).Cells, isReached) {
		return
	}
	warning := fmt.Sprintf("the goal %v is out of the reach of %q in %q: they need a way %d cells wide, and will not go there",
		goal, g.Battle.Types[t.unitType].Name, g.Battle.Factions[t.faction].Name, size.Footprint)
	if !slices.Contains(s.warnings, warning) {
		s.warnings = append(slices.Clip(s.warnings), warning)
	}
}
