package match

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

const latency = int(rules.FreedAfter)

// A Match is one battle. For each frame in turn, call Begin, have the rules play it with the Changes, and tell the match the results.
type Match struct {
	Plan   *Plan
	Ground *ground.Ground
	Seed   uint32 // as the rules take it
	Orders rules.Orders
	Changes
	Score

	frame    int // the last that was begun
	random   *rand.Rand
	schedule schedule
	groups   *groups
	pool     fieldPool
	roster   roster
	teams    []uint32           // by faction
	squads   map[squadName]bool // all that there have been or will be, if it is steered
	booked   *demand            // no less than is still to come; nil until it is steered
	recent   [latency + 1]results
	activity
}

// Changes are what the rules must be told before a frame. The lists hold until the next.
type Changes struct {
	Leaving   []rules.Kill // their slots are freed
	Arrivals  []rules.Arrival
	Transfers []rules.Transfer
	Fresh     bool  // the orders are laid out anew, and all units must enlist
	NewFields []int // places in the orders' fields
	Census    bool  // the match wants to hear where all stand after this frame
	Resting   bool  // nothing can change, so the frame need not be played
}

// Start places the units of frame 0, and leaves them in the Changes. Those must reach the rules before Begin.
func (p *Plan) Start(ctx context.Context, seed uint64) (m *Match, err error) {
	const golden = 0x9e3779b97f4a7c15
	m = &Match{
		Plan: p, Ground: p.Ground, Seed: uint32(seed * golden >> 32), frame: -1,
		random: rand.New(rand.NewPCG(seed, 0)), schedule: p.script, groups: newGroups(p.Layout), pool: p.pool.clone(),
	}
	if m.Ground == nil {
		m.Ground = p.Build(m.random)
		m.schedule, err = p.script.settled(ctx, m.Ground)
		if err != nil {
			return nil, err
		}
	}
	for faction := range p.Battle.Factions {
		m.teams = append(m.teams, p.Battle.TeamOf(faction))
	}
	m.Score = newScore(p.Battle)
	m.lastCensus = -p.censusPeriod()
	if err := m.prepare(ctx, 0, nil); err != nil {
		return nil, err
	}
	for _, a := range m.Arrivals {
		m.countArrival(m.Who(a.Slot))
	}
	return m, nil
}

// Begin works out a frame's Changes. It must have been told the results of all but the last three frames.
func (m *Match) Begin(ctx context.Context, frame int) error {
	m.frame = frame
	m.Changes = Changes{Arrivals: m.Arrivals[:0], Transfers: m.Transfers[:0]}
	if frame == 0 {
		m.Arrivals = nil // which may be large
	}
	var census []rules.Vec
	if frame >= latency {
		census = m.digest(frame - latency)
	}
	if err := m.prepare(ctx, frame, census); err != nil {
		return err
	}
	m.resultsOf(frame).begin(m)
	m.planRest(frame)
	return nil
}

// digest acts on a frame's results, and returns its census if it had one.
func (m *Match) digest(frame int) []rules.Vec {
	r := m.resultsOf(frame)
	m.Leaving = r.kills
	for _, k := range r.kills {
		m.groups.leave(m.roster.slots[k.Slot].group)
		m.roster.release(k.Slot)
	}
	if r.busy {
		m.lastBusy = max(m.lastBusy, frame)
	}
	m.hasGaps = m.hasGaps || len(r.kills) > 0
	if !r.hasCensus {
		return nil
	}
	return r.census
}

// prepare takes a frame's waves and orders from the schedule, and lays the orders out if anything has changed them.
func (m *Match) prepare(ctx context.Context, frame int, census []rules.Vec) error {
	waves, commands := m.schedule.take(frame)
	for i := range waves {
		if err := m.recruit(&waves[i]); err != nil {
			return err
		}
	}
	for _, c := range commands {
		m.obey(c)
	}
	m.settleTransfers()
	isOrdered := frame == 0 || len(waves)+len(commands) > 0
	if isOrdered || len(m.Leaving) > 0 {
		isOrdered = m.dropQuarries(frame) || isOrdered
	}
	closesUp := !isOrdered && census == nil && m.closesUp(frame)
	m.Fresh = isOrdered || closesUp || census != nil
	if !m.Fresh {
		return nil
	}

	keys, _ := m.groups.needs()
	if err := m.pool.hold(ctx, m.Ground, keys); err != nil {
		return err
	}
	if census != nil {
		if err := m.aimHunts(ctx, keys, census); err != nil {
			return err
		}
	}
	m.layOutOrders(closesUp)
	m.NewFields, m.pool.unsent = m.pool.unsent, nil
	m.noteOrders(frame, keys, isOrdered, closesUp)
	return nil
}

func (m *Match) recruit(w *wave) error {
	recruits, err := m.Ground.Place(&w.Wave, m.random)
	if err != nil {
		return err
	}
	models := make([]rules.Unit, len(w.Parties))
	for i, t := range w.troops(m.Ground) {
		models[i] = m.newUnit(w, t.unitType, m.groups.join(keyOf(w, w.Parties[i]), w.Parties[i].Count, t))
	}
	m.Arrivals = slices.Grow(m.Arrivals, len(recruits))
	for _, r := range recruits {
		a := rules.Arrival{Unit: models[r.Party]}
		a.Unit.Position = r.Site
		a.Unit.ID, a.Slot = m.roster.enrol(a.Unit.Faction, a.Unit.Type, a.Unit.Group)
		m.Arrivals = append(m.Arrivals, a)
	}
	return nil
}

// newUnit faces the map's other half.
func (m *Match) newUnit(w *wave, unitType int, group uint32) rules.Unit {
	facing := rules.Vec{X: rules.One}
	if w.Area.Min.X+w.Area.Max.X > m.Plan.Size.X*rules.One {
		facing.X = -rules.One
	}
	u := rules.Unit{
		Health: int32(m.Plan.Battle.Types[unitType].Health), Flags: rules.MustLook,
		Type: uint32(unitType), Faction: uint32(w.Faction), Layer: m.Plan.LayerOf(w.Faction, unitType),
		Radius: m.Plan.Types[unitType].Radius, Heading: facing.Pack(), Aim: facing.Pack(), Group: group, Target: rules.Nobody, Closest: rules.Farthest, StillSince: uint32(w.Frame),
	}
	if m.Plan.Types[unitType].Speed == 0 {
		u.Flags |= rules.Holding
	}
	return u
}

func (m *Match) obey(c *command) {
	if !c.namesUnits() {
		m.groups.give(c)
		return
	}
	for _, slot := range m.roster.slotsOf(c.Units) {
		member := &m.roster.slots[slot]
		from := member.group
		member.group = m.groups.split(from, c)
		m.groups.leave(from)
		m.Transfers = append(m.Transfers, rules.Transfer{Slot: slot})
	}
}

// settleTransfers lists a unit that is named twice in a frame once, or the device could take its transfers in either order.
func (m *Match) settleTransfers() {
	slices.SortFunc(m.Transfers, func(a, b rules.Transfer) int { return int(a.Slot) - int(b.Slot) })
	m.Transfers = slices.CompactFunc(m.Transfers, func(a, b rules.Transfer) bool { return a.Slot == b.Slot })
	for i := range m.Transfers {
		m.Transfers[i].Group = m.roster.slots[m.Transfers[i].Slot].group
	}
}

// dropQuarries ends the orders to attack a unit that is gone, before another takes its slot. It reports whether there were any.
func (m *Match) dropQuarries(frame int) (dropped bool) {
	for i := range m.groups.list {
		g := &m.groups.list[i]
		if g.order != nil && g.order.Attack != nil && m.roster.slotOf(*g.order.Attack) == rules.Nobody {
			g.order, dropped = g.order.withoutQuarry(frame), true
		}
	}
	return dropped
}

// Slots counts those that have ever been in use.
func (m *Match) Slots() int { return len(m.roster.slots) }

// Who is in a slot.
func (m *Match) Who(slot uint32) Identity { return m.roster.slots[slot].Identity }

// SquadOf is that of the unit in a slot.
func (m *Match) SquadOf(slot uint32) string { return m.groups.list[m.roster.slots[slot].group].squad }

// Warnings are of orders that some units cannot follow.
func (m *Match) Warnings() []string { return m.schedule.warnings }
