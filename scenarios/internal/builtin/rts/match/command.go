package match

import (
	"slices"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A command is a faction's order, with its places found. It never changes.
type command struct {
	file.Order
	faction int
	goals   []ground.Goal
}

func newCommand(l *ground.Layout, faction int, o file.Order) *command {
	c := &command{Order: o, faction: faction}
	for _, p := range o.Route() {
		c.goals = append(c.goals, l.GoalOf(p))
	}
	return c
}

func (c *command) namesUnits() bool { return c.Units != nil }

// covers is also true of every squad from which it could name units.
func (c *command) covers(faction int, squad string) bool {
	return c.faction == faction && (c.Squad == "" || c.Squad == squad)
}

func (c *command) narrowness() int {
	switch {
	case c.namesUnits():
		return 2
	case c.Squad != "":
		return 1
	}
	return 0
}

// replaces lets the narrower of two orders for one frame stand, whichever came first.
func (c *command) replaces(old *command) bool {
	return old == nil || old.Frame < c.Frame || old.narrowness() <= c.narrowness()
}

// addedTo returns a new list, by frame. The command comes last in its frame, and ousts one for the same squad or faction there.
func (c *command) addedTo(list []*command) []*command {
	at := len(list)
	for at > 0 && list[at-1].Frame > c.Frame {
		at--
	}
	added := slices.Concat(list[:at], []*command{c}, list[at:])
	if c.namesUnits() {
		return added
	}
	return slices.DeleteFunc(added, func(old *command) bool {
		return old != c && !old.namesUnits() && old.faction == c.faction && old.Frame == c.Frame && old.Squad == c.Squad
	})
}

// legs is the most that a group has which follows it. A hunt has one.
func (c *command) legs() int { return max(len(c.goals), 1) }

// withoutQuarry is what stands once the unit to attack is gone.
func (c *command) withoutQuarry(frame int) *command {
	rest := *c
	rest.Attack, rest.Frame = nil, frame
	return &rest
}

func (c *command) flags() rules.Flags {
	switch {
	case c.Hunts():
		return rules.Hunting
	case c.Mode == file.Hold:
		return rules.Holding
	case len(c.goals) == 0:
		return 0
	case c.Mode == file.Move:
		return rules.Marching | rules.HoldsFire
	}
	return rules.Marching
}
