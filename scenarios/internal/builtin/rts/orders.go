package rts

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
)

// orders are those that stand, as the rules read them.
type orders struct {
	ground   *ground
	squads   []squad
	given    []command // the last for each faction and each squad, the newest last
	tags     map[image.Point]uint16
	fields   *fieldPool
	standing []standing // by squad
	legs     []leg
}

// A squad keeps together. Units without one make one for each area.
type squad struct {
	faction int
	name    string
	area    image.Rectangle

	sizes   uint32 // a bit for each that it has had
	squares int64  // the sum of its units' squared radii
}

// join adds a spawn to its squad, and returns that.
func (o *orders) join(b *Battle, w *wave, s Spawn) uint32 {
	key := squad{faction: w.faction, name: s.Squad}
	if s.Squad == "" {
		key.area = w.area
	}
	at := slices.IndexFunc(o.squads, func(other squad) bool { other.sizes, other.squares = 0, 0; return other == key })
	if at < 0 {
		at, o.squads = len(o.squads), append(o.squads, key)
	}
	t := b.typeIndex(s.Type)
	o.squads[at].sizes |= 1 << o.ground.kinds[t].Size
	o.squads[at].squares += int64(s.Count) * int64(toFixed(b.Types[t].Radius)) * int64(toFixed(b.Types[t].Radius))
	return uint32(at)
}

// withCommand leaves the given ones as they were. A squad's own order goes before its faction's of the same frame.
func withCommand(given []command, c command) []command {
	given = slices.DeleteFunc(slices.Clone(given), func(old command) bool {
		return c.isFor(old.faction, old.Squad) && (old.Squad == c.Squad || old.Frame < c.Frame)
	})
	return append(given, c)
}

// commandOf is the zero one for a squad that has had none.
func commandOf(given []command, s squad) (last command, ok bool) {
	for _, c := range given {
		if c.isFor(s.faction, s.name) && (!ok || c.Squad != "") {
			last, ok = c, true
		}
	}
	return last, ok
}

// needs lists the fields that the squads follow, and counts their legs.
func (o *orders) needs() (keys []fieldKey, legs int) {
	for _, s := range o.squads {
		c, _ := commandOf(o.given, s)
		legs += len(c.goals) * len(o.ground.sizes)
		for i, size := range o.ground.sizes {
			for _, goal := range c.goals {
				if key := keyOf(size, goal); s.sizes>>i&1 != 0 && size.footprint > 0 && !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
	}
	return keys, legs
}

// rebuild comes after new orders or units. It makes the fields that are missing.
func (o *orders) rebuild(ctx context.Context) error {
	keys, _ := o.needs()
	if err := o.fields.hold(ctx, keys); err != nil {
		return err
	}
	o.standing, o.legs = o.standing[:0], o.legs[:0]
	squares := map[image.Point]int64{} // of all that end at a goal
	for _, s := range o.squads {
		if c, _ := commandOf(o.given, s); len(c.goals) > 0 {
			squares[c.goals[len(c.goals)-1]] += s.squares
		}
	}
	for _, s := range o.squads {
		order := standing{FirstLeg: uint32(len(o.legs))}
		if c, ok := commandOf(o.given, s); ok {
			order.Ordered, order.Legs = uint32(c.Frame)+1, uint32(len(c.goals))
			order.Flags = [...]state{Attack: marching, Move: marching | ignoring, Hold: holding}[c.Mode]
			for _, size := range o.ground.sizes {
				o.addLegs(size, c.goals, squares)
			}
		}
		o.standing = append(o.standing, order)
	}
	return nil
}

func (o *orders) addLegs(size size, goals []image.Point, squares map[image.Point]int64) {
	const packing = 0.6 // the share of a crowd's ground that its units cover
	for i, goal := range goals {
		key := keyOf(size, goal)
		l := leg{Goal: vecOf(key.goal).pack(), Field: o.fields.offsetOf(key), Axis: vecOf(goal.Sub(goals[max(i-1, 0)])).scale(one, 1).direction().pack()}
		if i == len(goals)-1 {
			o.tags[goal] = cmp.Or(o.tags[goal], uint16(len(o.tags)%0xffff+1))
			l.Tag = uint32(o.tags[goal]) | uint32(min(8*math.Sqrt(float64(squares[goal])/packing)/one, math.MaxUint16))<<16
		}
		o.legs = append(o.legs, l)
	}
}

// A demand is the most that a schedule needs at once, and all the fields that it ever needs.
type demand struct{ squads, legs, fields, distinctFields int }

// rehearse goes through what is to come, on a copy.
func (o *orders) rehearse(s *schedule) (d demand) {
	trial, all := orders{ground: o.ground, squads: slices.Clone(o.squads), given: o.given}, map[fieldKey]bool{}
	for waves, commands := s.waves, s.commands; len(waves)+len(commands) > 0; {
		frame := nextFrame(waves, commands)
		for ; len(waves) > 0 && waves[0].frame == frame; waves = waves[1:] {
			for _, spawn := range waves[0].spawns {
				trial.join(s.battle, waves[0], spawn)
			}
		}
		for ; len(commands) > 0 && commands[0].Frame == frame; commands = commands[1:] {
			trial.given = withCommand(trial.given, commands[0])
		}
		keys, legs := trial.needs()
		for _, key := range keys {
			all[key] = true
		}
		d = demand{len(trial.squads), max(d.legs, legs), max(d.fields, len(keys)), len(all)}
	}
	return d
}

func nextFrame(waves []*wave, commands []command) int {
	if len(commands) == 0 || len(waves) > 0 && waves[0].frame < commands[0].Frame {
		return waves[0].frame
	}
	return commands[0].Frame
}

func (d demand) within(room demand) error {
	switch {
	case d.fields > room.fields:
		return fmt.Errorf("the orders need %d flow fields at once, one for each goal and size of unit, and --field-memory has room for %d: raise it, or use fewer waypoints", d.fields, room.fields)
	case d.squads > room.squads:
		return fmt.Errorf("there would be more than the limit of %d squads and areas", room.squads)
	case d.legs > room.legs:
		return fmt.Errorf("the squads would have more than the limit of %d waypoints together", room.legs)
	}
	return nil
}
