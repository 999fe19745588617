package battle

import (
	"fmt"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

// A Mode says what units do about enemies on their way.
type Mode string

// The modes. The empty one is Attack.
const (
	Attack Mode = "attack" // go for those in sight, and then march on
	Move   Mode = "move"   // march on, and hold their fire until they arrive
	Hold   Mode = "hold"   // stand and fight, and give way to no one
	Hunt   Mode = "hunt"   // seek them out, anywhere on the map
)

// An Order holds from the next frame on, for some units, a squad, or else a whole faction.
type Order struct {
	Faction   string // may be left out beside Units
	Squad     string
	Units     []int        // IDs, of which the dead are skipped. Nil names none, so the order is for the squad or faction; an empty list orders nobody.
	Waypoints [][2]float64 // the last is the goal
	Attack    *int         // the ID of an enemy to go for, in place of waypoints: new(id)
	Mode      Mode
}

// A Spawn brings units in with the next frame. They follow the order of their squad or faction.
type Spawn struct {
	Faction string
	Type    string
	Count   int
	Area    [4]float64 // two corners; if it is left out, the faction's own side
	Squad   string
}

var modes = map[Mode]file.Mode{"": file.Attack, Attack: file.Attack, Move: file.Move, Hold: file.Hold, Hunt: file.Hunt}

// Order changes nothing if it fails. It warns of units that are too wide for the way.
func (b *Battle) Order(o Order) (warnings []string, err error) {
	if err := b.checkRunning(); err != nil {
		return nil, err
	}
	mode, isKnown := modes[o.Mode]
	if !isKnown {
		return nil, fmt.Errorf("the mode %q is not one of attack, move, hold, hunt", o.Mode)
	}
	order := file.Order{Frame: b.Frame(), Squad: o.Squad, Mode: mode, Units: o.Units, Attack: o.Attack}
	for _, point := range o.Waypoints {
		order.Waypoints = append(order.Waypoints, file.Place{X: point[0], Y: point[1]})
	}
	return b.scenario.Match().Order(o.Faction, order)
}

// Spawn is like Order.
func (b *Battle) Spawn(s Spawn) (warnings []string, err error) {
	if err := b.checkRunning(); err != nil {
		return nil, err
	}
	spawn := file.Spawn{Frame: b.Frame(), Type: s.Type, Count: s.Count, Squad: s.Squad}
	if s.Area != [4]float64{} {
		spawn.Area = s.Area[:]
	}
	return b.scenario.Match().Spawn(s.Faction, spawn)
}
