package rts

import (
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Match takes the orders and spawns of whoever steers, between two frames.
func (s *Scenario) Match() *match.Match { return s.match }

// A Unit is a living one.
type Unit struct {
	ID       int     `json:"id"`
	Faction  string  `json:"faction"`
	Type     string  `json:"type"`
	Health   int     `json:"health"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Squad    string  `json:"squad,omitempty"`
	State    string  `json:"state"`            // marching, fighting, holding or resting
	Cooldown float64 `json:"cooldown"`         // the seconds until it can fire; 0 if it can in the next frame
	Target   *int    `json:"target,omitempty"` // the ID of the enemy that it fires at or goes for
}

func stateOf(flags rules.Flags) string {
	switch {
	case flags.Has(rules.Firing):
		return "fighting"
	case flags.Has(rules.Marching | rules.Pursuing), flags.Has(rules.Hunting) && flags.Has(rules.Moving):
		return "marching"
	case flags.Has(rules.Holding):
		return "holding"
	}
	return "resting"
}

// LivingUnits waits for the frames in flight.
func (s *Scenario) LivingUnits() ([]Unit, error) {
	units, err := s.readUnits(s.ctx)
	living := []Unit{}
	for slot := range units {
		if units[slot].Health > 0 {
			living = append(living, s.describe(units, uint32(slot)))
		}
	}
	return living, err
}

func (s *Scenario) describe(units []rules.Unit, slot uint32) Unit {
	u, b := &units[slot], s.plan.Battle
	at := pointOf(u.Position)
	described := Unit{
		ID: int(u.ID), Faction: b.Factions[u.Faction].Name, Type: b.Types[u.Type].Name, Health: int(u.Health), X: at.X, Y: at.Y,
		Squad: s.match.SquadOf(slot), State: stateOf(u.Flags),
		Cooldown: float64(max(int(u.ReadyAt)-s.match.Next(), 0)) / s.plan.Setup.TickHz,
	}
	if u.Flags.Has(rules.Firing|rules.Pursuing) && units[u.Target].Health > 0 {
		described.Target = new(int(units[u.Target].ID))
	}
	return described
}

// TakeEvents returns those since the last call, and waits for the frames in flight.
func (s *Scenario) TakeEvents() (events []Event, err error) {
	err = s.pipeline.Flush(s.ctx)
	events, s.journal.events = append([]Event{}, s.journal.events...), nil
	return events, err
}

// Standing waits for the frames in flight.
func (s *Scenario) Standing() (match.Outcome, error) {
	err := s.pipeline.Flush(s.ctx)
	return s.match.Outcome(), err
}
