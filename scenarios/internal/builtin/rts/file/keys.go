package file

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
)

// Settings leave the battle to reach the workload hash through [Battle.Work].
func (b *Battle) Settings() []define.Setting {
	return []define.Setting{
		{Name: "unit-types", NoWork: true, Value: define.Dictionary(&b.Types, func(t *Type) *string { return &t.Name }, typeKeys), Example: typesExample,
			Help: "lengths are in cells of the map, and times in seconds.\nA type may also have sight, armor, bonus: {TYPE: DAMAGE}, and prefers: nearest, weakest or strongest."},
		{Name: "factions", NoWork: true, Value: define.List(&b.Factions, factionKeys), Example: factionsExample,
			Help: "a spawn may have area: [x0, y0, x1, y1], and frame: N to make it a reinforcement.\nA place is [x, y], middle, north, south, east or west. An order's mode is attack, move, hold or hunt."},
	}
}

func typeKeys(t *Type) []define.Key {
	t.Reload, t.Targets = 1, Targets{true, true}
	return []define.Key{
		{Name: "cost", Value: define.Number(&t.Cost, 0, 1e9)},
		{Name: "speed", Required: true, Value: define.Number(&t.Speed, 0, 1e6)},
		{Name: "radius", Required: true, Value: define.Number(&t.Radius, 0.1, MaxRadius)},
		{Name: "range", Required: true, Value: define.Number(&t.Range, 0, MaxRange)},
		{Name: "damage", Required: true, Value: define.Int(&t.Damage, 0, MaxDamage)},
		{Name: "reload", Value: define.Number(&t.Reload, 0, 1e6)},
		{Name: "health", Required: true, Value: define.Int(&t.Health, 1, MaxHealth)},
		{Name: "min_range", Value: define.Number(&t.MinRange, 0, MaxRange)},
		{Name: "splash", Value: define.Number(&t.Splash, 0, MaxRange)},
		{Name: "sight", Value: optional(&t.Sight, func(sight *float64) define.Value { return define.Number(sight, 0, MaxRange) })},
		{Name: "armor", Value: define.Int(&t.Armor, 0, 2*MaxDamage)},
		{Name: "bonus", Value: define.Table(&t.Bonuses, func(b *Bonus) *string { return &b.Against }, bonusDamage)},
		{Name: "prefers", Value: define.Choice(&t.Prefers, preferenceNames...)},
		{Name: "flying", Value: define.Switch(&t.Flying)},
		{Name: "targets", Value: define.Parsed(&t.Targets, formatTargets, parseTargets)},
	}
}

func bonusDamage(b *Bonus) define.Value { return define.Int(&b.Damage, 0, MaxDamage) }

// optional is nil until it is set.
func optional[T any](into **T, valueOf func(*T) define.Value) define.Value {
	format := func(v *T) string {
		if v == nil {
			return ""
		}
		return valueOf(v).String()
	}
	return define.Parsed(into, format, func(text string) (*T, error) {
		v := new(T)
		return v, valueOf(v).Set(text)
	})
}

func factionKeys(f *Faction) []define.Key {
	return []define.Key{
		{Name: "name", Required: true, Value: define.Text(&f.Name, nil)},
		{Name: "team", Value: define.Text(&f.Team, nil)},
		{Name: "spawn", Required: true, Value: define.List(&f.Spawns, spawnKeys)},
		{Name: "orders", Value: define.List(&f.Orders, orderKeys)},
	}
}

func spawnKeys(s *Spawn) []define.Key {
	return []define.Key{
		{Name: "type", Required: true, Value: define.Text(&s.Type, nil)},
		{Name: "count", Required: true, Value: define.Int(&s.Count, 0, math.MaxInt32)},
		{Name: "frame", Value: define.Int(&s.Frame, 0, math.MaxInt32)},
		{Name: "area", Value: Area(&s.Area)},
		{Name: "squad", Value: define.Text(&s.Squad, nil)},
	}
}

func orderKeys(o *Order) []define.Key {
	return []define.Key{
		{Name: "frame", Value: define.Int(&o.Frame, 0, math.MaxInt32)},
		{Name: "squad", Value: define.Text(&o.Squad, nil)},
		{Name: "move_to", Value: places(&o.MoveTo, 1, "[x, y]")},
		{Name: "waypoints", Value: places(&o.Waypoints, math.MaxInt, "a list, each [x, y]")},
		{Name: "mode", Value: define.Choice(&o.Mode, ModeNames...)},
	}
}

// Area is two corners.
func Area(into *[]float64) define.Value {
	list := func(numbers *[]float64) define.Value { return define.Numbers(numbers, 4, 0, terrain.MaxSide) }
	return define.Parsed(into, func(numbers []float64) string { return list(&numbers).String() }, func(text string) (numbers []float64, err error) {
		if err := list(&numbers).Set(text); err != nil {
			return nil, fmt.Errorf("expected [x0, y0, x1, y1]: %w", err)
		}
		return numbers, nil
	})
}

func items(list string) []string {
	return strings.FieldsFunc(strings.ToLower(list), func(c rune) bool { return strings.ContainsRune("[], ", c) })
}

func formatTargets(t Targets) string {
	if t.Ground && t.Air {
		return "[ground, air]"
	} else if t.Air {
		return "air"
	}
	return "ground"
}

func parseTargets(text string) (t Targets, err error) {
	for _, word := range items(text) {
		if t.Ground, t.Air = t.Ground || word == "ground", t.Air || word == "air"; word != "ground" && word != "air" {
			return t, fmt.Errorf("%q is neither ground nor air", word)
		}
	}
	if t == (Targets{}) {
		err = errors.New("expected ground, air or both")
	}
	return t, err
}
