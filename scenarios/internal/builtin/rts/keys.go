package rts

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

// These two are [Default] as a scenario file has it.
const typesExample = `
unit_types:
  tank: {speed: 4, radius: 0.45, range: 6, damage: 40, reload: 1.5, health: 100}
  infantry: {speed: 4, radius: 0.3, range: 4, damage: 6, reload: 0.5, health: 30}
`

const factionsExample = `
factions:
  - name: red
    spawn:
      - {type: tank, count: 1000}
      - {type: infantry, count: 4000}
    orders:
      - {frame: 0, move_to: middle}
  - name: blue
    spawn:
      - {type: tank, count: 1000}
      - {type: infantry, count: 4000}
    orders:
      - {frame: 0, move_to: middle}
`

func typeKeys(t *Type) []define.Key {
	t.Reload = 1
	return []define.Key{
		{Name: "speed", Required: true, Value: define.Number(&t.Speed, 0, 1e6)},
		{Name: "radius", Required: true, Value: define.Number(&t.Radius, 0.1, MaxRadius)},
		{Name: "range", Required: true, Value: define.Number(&t.Range, 0, MaxRange)},
		{Name: "damage", Required: true, Value: define.Int(&t.Damage, 0, MaxDamage)},
		{Name: "reload", Value: define.Number(&t.Reload, 0, 1e6)},
		{Name: "health", Required: true, Value: define.Int(&t.Health, 1, MaxHealth)},
	}
}

func factionKeys(f *Faction) []define.Key {
	return []define.Key{
		{Name: "name", Required: true, Value: define.Text(&f.Name, nil)},
		{Name: "spawn", Required: true, Value: define.List(&f.Spawns, spawnKeys)},
		{Name: "orders", Value: define.List(&f.Orders, orderKeys)},
	}
}

func spawnKeys(s *Spawn) []define.Key {
	return []define.Key{
		{Name: "type", Required: true, Value: define.Text(&s.Type, nil)},
		{Name: "count", Required: true, Value: define.Int(&s.Count, 0, math.MaxInt32)},
		{Name: "frame", Value: define.Int(&s.Frame, 0, math.MaxInt32)},
		{Name: "area", Value: coordinates(&s.Area, 4, "", "[x0, y0, x1, y1]")},
	}
}

func orderKeys(o *Order) []define.Key {
	return []define.Key{
		{Name: "frame", Value: define.Int(&o.Frame, 0, math.MaxInt32)},
		{Name: "move_to", Required: true, Value: coordinates(&o.Goal, 2, "middle", "[x, y] or middle")},
	}
}

// coordinates takes so many, or a word that stands for none.
func coordinates(into *[]float64, count int, word, form string) define.Value {
	list := func(numbers *[]float64) define.Value { return define.Numbers(numbers, count, 0, terrain.MaxSide) }
	format := func(numbers []float64) string { return cmp.Or(list(&numbers).String(), word) }
	return define.Parsed(into, format, func(text string) (numbers []float64, err error) {
		if word != "" && strings.EqualFold(text, word) {
			return nil, nil
		}
		if err := list(&numbers).Set(text); err != nil {
			return nil, fmt.Errorf("expected %s: %w", form, err)
		}
		return numbers, nil
	})
}
