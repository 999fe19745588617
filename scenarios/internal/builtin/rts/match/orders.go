package match

import (
	"image"
	"math"

	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A formation keeps its lanes together: a squad, those of an area who have none, or the units that one order names.
type formation struct {
	order *command
	squad string
	area  image.Rectangle
}

func formationOf(g *group) formation {
	if g.order.namesUnits() {
		return formation{order: g.order}
	}
	return formation{g.order, g.squad, g.area}
}

// layOutOrders puts the standing orders as the rules read them. The pool must hold their fields.
func (m *Match) layOutOrders(closeUp bool) {
	o := &m.Orders
	o.Groups, o.Legs, o.Fields = o.Groups[:0], o.Legs[:0], m.pool.fields
	crowdRadii := m.crowdRadii()
	formations := map[formation]uint32{}
	for i := range m.groups.list {
		g := &m.groups.list[i]
		laid := rules.Group{Low: rules.Vec{X: math.MaxInt32, Y: math.MaxInt32}, FirstLeg: uint32(len(o.Legs)), Quarry: rules.Nobody}
		if closeUp {
			laid.ClosesUp = 1
		}
		if g.order != nil {
			if _, has := formations[formationOf(g)]; !has {
				formations[formationOf(g)] = uint32(i)
			}
			laid.Formation = formations[formationOf(g)]
			m.layOutOrder(&laid, g, crowdRadii)
		}
		o.Groups = append(o.Groups, laid)
	}
}

func (m *Match) layOutOrder(laid *rules.Group, g *group, crowdRadii map[ground.Goal]int32) {
	laid.Ordered, laid.Flags = uint32(g.order.Frame)+1, g.order.flags()
	if m.Plan.Types[g.unitType].Speed == 0 {
		laid.Flags = rules.Holding
	}
	if g.order.Attack != nil {
		laid.Quarry = m.roster.slotOf(*g.order.Attack)
	}
	route := m.groups.route(g)
	laid.Legs = uint32(len(route))
	var axis rules.Packed
	for i, key := range route {
		end, field := key.goal.Position(), rules.NoField
		if at, has := m.pool.places[key]; has {
			end, field = m.pool.entries[at].end, uint32(at)
		}
		if i > 0 && key.goal.Position() != route[i-1].goal.Position() {
			axis = key.goal.Position().Sub(route[i-1].goal.Position()).Direction().Pack()
		}
		leg := rules.Leg{Goal: end.Scale(1, rules.One/2).Pack(), Field: field, Axis: axis}
		if i == len(route)-1 && !key.isHunt {
			laid.Tag = key.goal.Tag()
			leg.Tag, leg.CrowdRadius = laid.Tag, crowdRadii[key.goal]
		}
		m.Orders.Legs = append(m.Orders.Legs, leg)
	}
}

// crowdRadii are those of the discs that all who end at each goal will fill.
func (m *Match) crowdRadii() map[ground.Goal]int32 {
	const packing = 0.6 // the share of a crowd's ground that its units cover
	squares := map[ground.Goal]int64{}
	for _, g := range m.groups.list {
		if g.order != nil && len(g.order.goals) > 0 {
			radius := int64(m.Plan.Types[g.unitType].Radius)
			squares[g.order.goals[len(g.order.goals)-1]] += int64(g.members) * radius * radius
		}
	}
	radii := map[ground.Goal]int32{}
	for goal, sum := range squares {
		radii[goal] = int32(math.Sqrt(float64(sum) / packing))
	}
	return radii
}

// A Route is a standing order's waypoints.
type Route struct {
	Faction   int
	Waypoints []rules.Vec
}

// Routes has one for each group that is sent somewhere.
func (m *Match) Routes() (routes []Route) {
	for _, g := range m.groups.list {
		if g.order == nil || len(g.order.goals) == 0 {
			continue
		}
		route := Route{Faction: g.faction}
		for _, goal := range g.order.goals {
			route.Waypoints = append(route.Waypoints, goal.Position())
		}
		routes = append(routes, route)
	}
	return routes
}
