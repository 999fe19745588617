package match

import (
	"image"
	"maps"
	"slices"

	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
)

// A group is units of one type that follow one order. It lasts while any of them has a slot.
type group struct {
	groupKey
	members int
	order   *command // nil if it has had none
	troops  []troop  // one for each region that they came in at
}

type groupKey struct {
	faction, unitType int
	squad             string
	area              image.Rectangle // parts those who have no squad
	namedBy           *command        // the order that took them out of another group
}

func keyOf(w *wave, p ground.Party) groupKey {
	key := groupKey{faction: w.Faction, unitType: p.Type, squad: p.Squad}
	if p.Squad == "" {
		key.area = w.Area
	}
	return key
}

// groups say who follows which order.
type groups struct {
	layout   *ground.Layout
	list     []group
	index    map[groupKey]uint32
	free     []uint32
	standing []*command // for the reinforcements of factions and squads, the newest last
}

func newGroups(l *ground.Layout) *groups { return &groups{layout: l, index: map[groupKey]uint32{}} }

func (g *groups) clone() *groups {
	return &groups{g.layout, slices.Clone(g.list), maps.Clone(g.index), slices.Clone(g.free), slices.Clone(g.standing)}
}

// join adds members to a group, which it makes if need be.
func (g *groups) join(key groupKey, members int, troops ...troop) uint32 {
	at, exists := g.index[key]
	if !exists {
		at = g.add(key)
	}
	joined := &g.list[at]
	joined.members += members
	for _, t := range troops {
		isKnown := slices.ContainsFunc(joined.troops, func(known troop) bool { return known.region == t.region && known.sizeRegion == t.sizeRegion })
		if !isKnown {
			joined.troops = append(slices.Clip(joined.troops), t)
		}
	}
	return at
}

func (g *groups) add(key groupKey) uint32 {
	added := group{groupKey: key, order: key.namedBy}
	for _, c := range g.standing {
		if key.namedBy == nil && c.covers(key.faction, key.squad) && c.replaces(added.order) {
			added.order = c
		}
	}
	at := uint32(len(g.list))
	if last := len(g.free) - 1; last >= 0 {
		at, g.free = g.free[last], g.free[:last]
	} else {
		g.list = append(g.list, group{})
	}
	g.list[at], g.index[key] = added, at
	return at
}

func (g *groups) leave(at uint32) {
	left := &g.list[at]
	left.members--
	if left.members == 0 {
		delete(g.index, left.groupKey)
		*left, g.free = group{}, append(g.free, at)
	}
}

// give takes an order for a faction or a squad.
func (g *groups) give(c *command) {
	g.standing = slices.DeleteFunc(g.standing, func(old *command) bool { return c.covers(old.faction, old.Squad) && c.replaces(old) })
	g.standing = append(g.standing, c)
	for i := range g.list {
		if to := &g.list[i]; to.members > 0 && c.covers(to.faction, to.squad) && c.replaces(to.order) {
			to.order = c
		}
	}
}

// split adds one member to the group that a named unit goes to, and leaves the caller to take it out of its own.
func (g *groups) split(from uint32, c *command) uint32 {
	key := g.list[from].groupKey
	key.namedBy = c
	return g.join(key, 1, g.list[from].troops...)
}

// route lists the fields that a group follows, one for each leg. One that is flown has none.
func (g *groups) route(of *group) (keys []fieldKey) {
	t := g.layout.Types[of.unitType]
	if of.order == nil || t.Speed == 0 {
		return nil
	}
	if of.order.Hunts() {
		return []fieldKey{huntKey(g.layout, of)}
	}
	for _, goal := range of.order.goals {
		keys = append(keys, fieldKey{size: t.Size, goal: goal})
	}
	return keys
}

// needs lists the distinct fields of all routes, and counts their legs.
func (g *groups) needs() (keys []fieldKey, legs int) {
	listed := map[fieldKey]bool{}
	for i := range g.list {
		for _, key := range g.route(&g.list[i]) {
			legs++
			if !listed[key] && !key.isFlown(g.layout) {
				listed[key], keys = true, append(keys, key)
			}
		}
	}
	return keys, legs
}
