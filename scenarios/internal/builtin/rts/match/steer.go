package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

type squadName struct {
	faction int
	name    string
}

// Next is the frame to come.
func (m *Match) Next() int { return m.frame + 1 }

func (m *Match) factionNamed(name string) (int, error) {
	var names []string
	for _, f := range m.Plan.Battle.Factions {
		names = append(names, f.Name)
	}
	if at := slices.Index(names, name); at >= 0 {
		return at, nil
	}
	return 0, fmt.Errorf("there is no faction %q, only %q", name, names)
}

func (m *Match) checkToCome(frame int) error {
	if frame < m.Next() {
		return fmt.Errorf("frame %d has been played, and the next is %d", frame, m.Next())
	}
	return nil
}

// Order replaces any for the same frame and squad. A bad one changes nothing. One that names units needs no faction, and skips those that are dead.
func (m *Match) Order(factionName string, o file.Order) (warnings []string, err error) {
	if err := cmp.Or(m.checkToCome(o.Frame), o.Check(), m.checkIDs(o)); err != nil {
		return nil, err
	}
	if factionName == "" && o.Units == nil {
		return nil, errors.New("the order is for nobody: name a faction or units")
	}
	named := m.roster.slotsOf(o.Units)
	if factionName == "" {
		if len(named) == 0 {
			return nil, nil
		}
		factionName = m.Plan.Battle.Factions[m.Who(named[0]).Faction].Name
	}
	faction, err := m.factionNamed(factionName)
	if err != nil {
		return nil, err
	}
	if err := m.checkSides(faction, o, named); err != nil {
		return nil, err
	}
	o.Units = slices.Clone(o.Units)
	if o.Attack != nil {
		o.Attack = new(*o.Attack)
	}
	c := newCommand(m.Plan.Layout, faction, o)

	next := m.schedule
	troops := m.troopsOf(c, named)
	if err := checkGoals(m.Ground, c, troops); err != nil {
		return nil, err
	}
	if err := next.checkReach(m.Ground, c, troops); err != nil {
		return nil, err
	}
	next.commands = c.addedTo(next.commands)
	return m.adopt(next, m.demandWith(c, next))
}

func (m *Match) checkIDs(o file.Order) error {
	ids := o.Units
	if o.Attack != nil {
		ids = append(slices.Clip(ids), *o.Attack)
	}
	for _, id := range ids {
		if id < 0 || id >= len(m.roster.byID) {
			return fmt.Errorf("no unit has had the ID %d: %d have been given out", id, len(m.roster.byID))
		}
	}
	return nil
}

func (m *Match) checkSides(faction int, o file.Order, named []uint32) error {
	factions := m.Plan.Battle.Factions
	hasSquad := slices.ContainsFunc(factions[faction].Spawns, func(s file.Spawn) bool { return s.Squad == o.Squad })
	if o.Squad != "" && !hasSquad && !m.squads[squadName{faction, o.Squad}] {
		return fmt.Errorf("%q has no squad %q", factions[faction].Name, o.Squad)
	}
	for _, slot := range named {
		if who := m.Who(slot); int(who.Faction) != faction {
			return fmt.Errorf("unit %d is of %q, and the order is for %q", who.ID, factions[who.Faction].Name, factions[faction].Name)
		}
	}
	if o.Attack == nil {
		return nil
	}
	if slot := m.roster.slotOf(*o.Attack); slot != rules.Nobody && m.teams[m.Who(slot).Faction] == m.teams[faction] {
		return fmt.Errorf("unit %d is no enemy of %q", *o.Attack, factions[faction].Name)
	}
	return nil
}

// troopsOf has all that could come to follow a command.
func (m *Match) troopsOf(c *command, named []uint32) (troops []troop) {
	if !c.namesUnits() {
		troops = m.schedule.troops(m.Ground)
		for _, g := range m.groups.list {
			troops = append(troops, g.troops...)
		}
	}
	listed := map[uint32]bool{}
	for _, slot := range named {
		if group := m.roster.slots[slot].group; !listed[group] {
			listed[group], troops = true, append(troops, m.groups.list[group].troops...)
		}
	}
	return troops
}

// Spawn is Order for a reinforcement.
func (m *Match) Spawn(factionName string, spawn file.Spawn) (warnings []string, err error) {
	faction, err := m.factionNamed(factionName)
	if err := cmp.Or(m.checkToCome(spawn.Frame), err); err != nil {
		return nil, err
	}
	if err := cmp.Or(m.Plan.Battle.CheckSpawn(faction, spawn), m.checkRoom(spawn)); err != nil {
		return nil, err
	}
	next := m.schedule
	w := next.addSpawn(m.Plan.Layout, faction, spawn)
	commands := slices.DeleteFunc(slices.Concat(m.groups.standing, next.commands), (*command).namesUnits)
	if err := next.settle(m.Ground, w, commands); err != nil {
		return nil, err
	}
	warnings, err = m.adopt(next, m.demandOf(next))
	if err != nil {
		return nil, err
	}
	m.toCome[faction] += spawn.Count
	if m.squads == nil {
		m.squads = map[squadName]bool{}
	}
	m.squads[squadName{faction, spawn.Squad}] = true
	return warnings, nil
}

func (m *Match) checkRoom(spawn file.Spawn) error {
	room, arriving := m.Plan.Room.Units-m.Slots()+len(m.roster.free), spawn.Count
	for _, w := range m.schedule.waves {
		room -= w.Count()
		if w.Frame == spawn.Frame {
			arriving += w.Count()
		}
	}
	room = min(room, m.Plan.Setup.Spare)
	if spawn.Count > room {
		return fmt.Errorf("there is room for %d more units, and not for %d", room, spawn.Count)
	}
	if arriving > m.Plan.Room.LaterUnits {
		return fmt.Errorf("at most %d units can arrive in one frame", m.Plan.Room.LaterUnits)
	}
	return nil
}

var errNotSteered = errors.New("the battle was not opened to be steered")

// adopt takes a schedule if there is room for all that it needs, and returns its new warnings.
func (m *Match) adopt(next schedule, needs demand) (warnings []string, err error) {
	if m.Plan.Setup.Spare == 0 {
		return nil, errNotSteered
	}
	if err := needs.within(m.Plan.Room); err != nil {
		return nil, err
	}
	warnings = next.warnings[len(m.schedule.warnings):]
	m.schedule, m.booked = next, &needs
	return warnings, nil
}
