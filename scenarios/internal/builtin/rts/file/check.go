package file

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Check finds what is wrong between the battle's parts, at so many frames a second.
func (b *Battle) Check(tickHz float64) error {
	if len(b.Factions) < 1 || len(b.Factions) > MaxFactions {
		return fmt.Errorf("a battle has 1 to %d factions, not %d", MaxFactions, len(b.Factions))
	}
	if len(b.Types) > MaxTypes {
		return fmt.Errorf("a battle has at most %d unit_types, not %d", MaxTypes, len(b.Types))
	}
	for _, t := range b.Types {
		if err := b.checkType(t, tickHz); err != nil {
			return err
		}
	}
	for i, f := range b.Factions {
		for _, s := range f.Spawns {
			if err := b.CheckSpawn(i, s); err != nil {
				return err
			}
		}
		if err := f.checkOrders(); err != nil {
			return err
		}
	}
	return nil
}

func (b *Battle) checkType(t Type, tickHz float64) error {
	if speed := math.Round(t.Speed / tickHz * rules.One); speed >= rules.One || speed == 0 && t.Speed > 0 {
		return fmt.Errorf("at tick_hz %v, the speed %v of %q is not between 1/%d of a cell and a whole one in a frame", tickHz, t.Speed, t.Name, rules.One)
	}
	if t.MinRange > t.Range {
		return fmt.Errorf("the min_range %v of %q is over its range, %v", t.MinRange, t.Name, t.Range)
	}
	for _, bonus := range t.Bonuses {
		if b.TypeIndex(bonus.Against) < 0 {
			return fmt.Errorf("%q has a bonus against %q, which is not among the unit_types", t.Name, bonus.Against)
		}
	}
	return nil
}

// CheckSpawn takes the place of a faction in the list.
func (b *Battle) CheckSpawn(faction int, s Spawn) error {
	if name := b.Factions[faction].Name; b.TypeIndex(s.Type) < 0 {
		return fmt.Errorf("the faction %q spawns %q, which is not among the unit_types", name, s.Type)
	} else if s.Area == nil && faction >= 2 {
		return fmt.Errorf("the faction %q needs an area for each spawn: only the first two have a side of their own", name)
	} else if s.Count < 0 {
		return fmt.Errorf("the faction %q cannot spawn %d units", name, s.Count)
	} else if err := checkCoordinates(s.Area...); err != nil {
		return fmt.Errorf("the faction %q spawns in the area %v: %w", name, s.Area, err)
	}
	return nil
}

func (f Faction) checkOrders() error {
	for i, o := range f.Orders {
		err := o.Check()
		if o.Squad != "" && !slices.ContainsFunc(f.Spawns, func(s Spawn) bool { return s.Squad == o.Squad }) {
			err = fmt.Errorf("no spawn of that faction has the squad %q", o.Squad)
		}
		if err != nil {
			return fmt.Errorf("the order of %q for frame %d: %w", f.Name, o.Frame, err)
		}
		if slices.ContainsFunc(f.Orders[:i], func(other Order) bool { return other.Frame == o.Frame && other.Squad == o.Squad }) {
			return fmt.Errorf("the faction %q has two orders for frame %d", f.Name, o.Frame)
		}
	}
	return nil
}

// Check finds keys that do not go together.
func (o Order) Check() error {
	hasPlaces := len(o.MoveTo)+len(o.Waypoints) > 0
	switch {
	case len(o.MoveTo) > 0 && len(o.Waypoints) > 0:
		return errors.New("it has both move_to and waypoints: keep one")
	case o.Units != nil && o.Squad != "":
		return errors.New("it has both units and a squad: keep one")
	case o.Attack != nil && (hasPlaces || o.Mode == Move):
		return errors.New("it names a unit to attack, so it can have no move_to, waypoints or mode move")
	case o.Mode == Hunt && hasPlaces:
		return errors.New("a hunt goes where the enemy is: leave out move_to and waypoints, or hunt from a later frame")
	case o.Mode != Hold && !o.Hunts() && !hasPlaces:
		return errors.New("it needs move_to or waypoints, unless its mode is hold or hunt")
	case len(o.Waypoints) > MaxWaypoints:
		return fmt.Errorf("it has more than the limit of %d waypoints", MaxWaypoints)
	}
	for _, p := range o.Waypoints {
		if err := checkCoordinates(p.X, p.Y); err != nil {
			return fmt.Errorf("its waypoint [%v, %v]: %w", p.X, p.Y, err)
		}
	}
	return nil
}

func checkCoordinates(coordinates ...float64) error {
	for _, v := range coordinates {
		if isWithin := v >= 0 && v <= terrain.MaxSide; !isWithin {
			return fmt.Errorf("%v is not a number from 0 to %d", v, terrain.MaxSide)
		}
	}
	return nil
}
