// Package match is the host's part in one battle, whoever runs the rules. It brings in units, gives them their slots and orders,
// makes the flow fields, and says how the battle ended.
//
// A frame's results may come up to three frames late. So a match acts on them only after [rules.FreedAfter] frames, and never
// sooner: that is why a seed gives the same battle on the host and on a device, alone or among thousands.
package match

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
)

// A Setup is all that decides a battle, but its seed.
type Setup struct {
	Battle     *file.Battle
	Map        *terrain.Map // nil to generate one
	TickHz     float64
	FieldBytes int
	Spare      int  // room for units, if the battle is steered
	Restless   bool // a user's pass may steer units, so the battle is never at rest
}

// A Plan starts matches, from any goroutine.
type Plan struct {
	Setup Setup
	*ground.Layout
	Room  Room
	Hunts bool // whether any order can

	// Once a given map is shared.
	Ground *ground.Ground
	Fields []terrain.Field // that every match has, in its first places

	script    schedule
	pool      fieldPool
	shareable []fieldKey // none if they do not all fit at once
}

// Room is the most that a match holds at once.
type Room struct {
	Units, LaterUnits int // the second leaves out the file's own of frame 0
	Groups, Legs      int
	Fields            int
}

// What a steered battle has room for, beyond its file's own.
const spareGroups, spareLegs, spareFields = 8192, 1 << 16, 1024

// NewPlan takes a battle that has been checked. It does no long work.
func NewPlan(setup Setup) (*Plan, error) {
	layout, err := ground.LayOut(setup.Battle, setup.Map, setup.TickHz)
	if err != nil {
		return nil, err
	}
	p := &Plan{Setup: setup, Layout: layout, script: newSchedule(layout)}
	p.Hunts = setup.Spare > 0 || slices.ContainsFunc(p.script.commands, func(c *command) bool { return c.Hunts() })

	needs := rehearse(newGroups(layout), p.script, nil)
	first, all := setup.Battle.Units()
	p.Room = Room{Units: all + setup.Spare, LaterUnits: all - first + setup.Spare, Groups: needs.groups, Legs: needs.legs, Fields: len(needs.everyField)}
	if setup.Spare > 0 {
		p.Room.Groups += spareGroups
		p.Room.Legs += spareLegs
		p.Room.Fields += spareFields
	}
	p.Room.Fields = min(p.Room.Fields, setup.FieldBytes/(4*terrain.FieldWords(layout.Size)))
	p.pool = newFieldPool(p.Room.Fields)
	if p.Room.Fields >= len(needs.everyField) {
		p.shareable = slices.DeleteFunc(needs.everyField, func(key fieldKey) bool { return key.isHunt })
	}
	return p, needs.within(p.Room)
}

// Share does once what is the same for every seed. That is nothing on generated terrain.
func (p *Plan) Share(ctx context.Context) (err error) {
	if p.Given == nil {
		return nil
	}
	p.Ground = p.Build(nil)
	p.script, err = p.script.settled(ctx, p.Ground)
	if err != nil {
		return err
	}
	if err := p.pool.hold(ctx, p.Ground, p.shareable); err != nil {
		return err
	}
	p.pool.shared, p.pool.unsent = len(p.pool.fields), nil
	p.Fields = p.pool.fields
	return nil
}

func (d demand) within(room Room) error {
	switch {
	case d.fields > room.Fields:
		return fmt.Errorf("the orders need %d flow fields at once, one for each goal and size of unit and each type that hunts, and --field-memory has room for %d: raise it, or use fewer waypoints", d.fields, room.Fields)
	case d.groups > room.Groups:
		return fmt.Errorf("there would be more than the limit of %d groups at once: one for each type in each squad, area and order that names units", room.Groups)
	case d.legs > room.Legs:
		return fmt.Errorf("the groups would have more than the limit of %d waypoints together", room.Legs)
	}
	return nil
}
