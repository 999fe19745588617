package match

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Hunters follow flow fields that lead to the enemy. Those are made from a census: where every unit stood at the end of some frame.

const anyEnemy = -1

func huntKey(l *ground.Layout, g *group) fieldKey {
	key := fieldKey{size: l.Types[g.unitType].Size, isHunt: true, team: l.Battle.TeamOf(g.faction), unitType: g.unitType, quarry: anyEnemy}
	if g.order.Attack != nil {
		key.quarry = *g.order.Attack
	}
	return key
}

// censusPeriod is a second. It is more on a large map, where the fields cost more and the enemy is further off.
func (p *Plan) censusPeriod() int {
	const cellsForAFrame = 4
	return max(int(math.Round(p.Setup.TickHz)), max(p.Size.X, p.Size.Y)/cellsForAFrame, int(rules.FreedAfter))
}

// aimHunts makes the fields among these that are for hunts.
func (m *Match) aimHunts(ctx context.Context, keys []fieldKey, census []rules.Vec) error {
	var router terrain.Router
	for _, key := range keys {
		if !key.isHunt {
			continue
		}
		field, err := router.Flow(ctx, m.Ground.Sizes[key.size].Map, terrain.Goal{Cells: m.huntingGrounds(key, census)})
		if err != nil {
			return err
		}
		m.pool.put(key, field, rules.Vec{})
	}
	return nil
}

// huntingGrounds are the cells of the prey. For one that the hunters cannot walk to, they are the nearest from which it can be hit.
func (m *Match) huntingGrounds(key fieldKey, census []rules.Vec) (cells []image.Point) {
	size := m.Ground.Sizes[key.size]
	regions := m.huntersRegions(key, census)
	for slot, position := range census {
		if position == rules.Dead || !m.isPrey(key, m.roster.slots[slot].Identity) {
			continue
		}
		cell := size.CellOf(position)
		own := size.Regions.Of(cell)
		cells = append(cells, cell)
		for _, region := range regions {
			if region != own {
				cells = append(cells, m.firingCells(key, region, position, m.roster.slots[slot].Type)...)
			}
		}
	}
	return cells
}

func (m *Match) isPrey(key fieldKey, who Identity) bool {
	if key.quarry != anyEnemy && key.quarry != int(who.ID) {
		return false
	}
	return m.teams[who.Faction] != key.team && m.Plan.Damage[key.unitType*len(m.Plan.Types)+int(who.Type)] > 0
}

func (m *Match) huntersRegions(key fieldKey, census []rules.Vec) (regions []terrain.Region) {
	size := m.Ground.Sizes[key.size]
	for slot, position := range census {
		who := m.roster.slots[slot].Identity
		if position == rules.Dead || int(who.Type) != key.unitType || m.teams[who.Faction] != key.team {
			continue
		}
		if region := size.Regions.Of(size.CellOf(position)); region != terrain.NoRegion && !slices.Contains(regions, region) {
			regions = append(regions, region)
		}
	}
	return regions
}

// firingCells are those of a region that are nearest an enemy, if it is in range from there.
func (m *Match) firingCells(key fieldKey, region terrain.Region, enemy rules.Vec, enemyType uint32) []image.Point {
	size, t := m.Ground.Sizes[key.size], m.Plan.Types[key.unitType]
	leeway := rules.One/2 - (t.Radius - t.Inset) // from a cell's middle towards a wall
	reach := t.Range + t.Radius + m.Plan.Types[enemyType].Radius + leeway
	cell := size.CellOf(enemy)
	box := image.Rectangle{cell, cell}.Inset(-int(reach/rules.One) - 2)
	return slices.DeleteFunc(size.Regions.Nearest(terrain.MiddleOf(cell), box, region), func(from image.Point) bool {
		offset := rules.VecOf(terrain.MiddleOf(from)).Scale(rules.One/2, 1).Plus(t.Inset).Sub(enemy)
		return int64(offset.X)*int64(offset.X)+int64(offset.Y)*int64(offset.Y) > int64(reach)*int64(reach)
	})
}
