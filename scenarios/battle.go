package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"strings"

	"github.com/throng/throng/scenarios/internal/keyfile"
	"github.com/throng/throng/scenarios/internal/rts"
	"github.com/throng/throng/scenarios/internal/terrain"
)

const (
	unitTypesKey = "unit_types"
	factionsKey  = "factions"
)

type battleOptions struct {
	battle                 *rts.Battle
	mapFile, events, units string
	every                  int
	stopOnVictory          bool
}

func prepareBattle(_ context.Context, c *Config) (_ plan, err error) {
	own := c.own.battleOptions
	s := &rts.Scenario{Options: c.cast(), Battle: own.battle, TickHz: c.TickHz, OnDevice: c.own.motion == onDevice, Verify: c.Verify}
	if err := s.Battle.Check(c.TickHz); err != nil {
		return plan{}, err
	}
	if c.Actors != asInTheFile {
		if s.Battle, err = s.Battle.Scaled(c.Actors, own.mapFile != ""); err != nil {
			return plan{}, err
		}
	}
	input, where := fmt.Append(nil, *s.Battle), "generated terrain"
	if own.mapFile != "" {
		if s.Map, err = terrain.Load(own.mapFile); err != nil {
			return plan{}, err
		}
		input, where = fmt.Append(input, s.Map.Size, s.Map.Bits()), own.mapFile
	}
	first, all := s.Battle.Units()
	c.Actors, c.Primitives = first, rts.Primitives
	return plan{Scenario: s, input: input, actors: all, about: fmt.Sprintf("%d units on %s, moved by the %s", first, where, c.mover())}, nil
}

// WritePaths finds the shortest way for each problem in a Moving AI scenario file, on its map. It
// writes the CSV start_x,start_y,goal_x,goal_y,length, from the flow fields that rts units follow.
func WritePaths(ctx context.Context, mapFile, scenFile string, w io.Writer) error {
	m, err := terrain.Load(mapFile)
	if err != nil {
		return err
	}
	return m.WritePaths(ctx, scenFile, w)
}

func (f scenarioFile) readUnitTypes(list keyfile.Entry) (types []rts.Type, err error) {
	if len(list.Items) == 0 || list.Items[0].Key == "" {
		return nil, f.fault(list, errors.New("expected a name for each type, as in `tank: {speed: 4, ...}`"))
	}
	for i, item := range list.Items {
		t := rts.Type{Name: item.Key, Reload: 1}
		if again := repeated(item, list.Items[:i]); again != nil {
			return nil, f.fault(item, again)
		}
		err = errors.Join(err, f.readItem(item, []part{
			{"speed", true, text(number(&t.Speed, 0, 1e6))},
			{"radius", true, text(number(&t.Radius, 0.1, rts.MaxRadius))},
			{"range", true, text(number(&t.Range, 0, rts.MaxRange))},
			{"damage", true, text(whole(&t.Damage, 0, rts.MaxDamage))},
			{"reload", false, text(number(&t.Reload, 0, 1e6))},
			{"health", true, text(whole(&t.Health, 1, rts.MaxHealth))},
		}))
		types = append(types, t)
	}
	return types, err
}

// lengths takes so many coordinates, or a word that stands for none.
func lengths(into *[]float64, count int, word, form string) func(keyfile.Entry) error {
	return func(e keyfile.Entry) (err error) {
		if word != "" && strings.EqualFold(e.Value, word) {
			return nil
		}
		if *into, err = parseNumbers(e.Value, 0, terrain.MaxSide); err == nil && len(*into) != count {
			err = fmt.Errorf("there are %d numbers", len(*into))
		}
		if err = cmp.Or(e.Err, err); err != nil {
			return fmt.Errorf("expected %s: %w", form, err)
		}
		return nil
	}
}

func (f scenarioFile) factionParts(faction *rts.Faction) []part {
	return []part{
		{"name", true, text(plain(&faction.Name))},
		{"spawn", true, func(e keyfile.Entry) (err error) {
			faction.Spawns, err = readList(f, e, func(s *rts.Spawn) []part {
				return []part{
					{"type", true, text(plain(&s.Type))},
					{"count", true, text(whole(&s.Count, 0, math.MaxInt32))},
					{"frame", false, text(whole(&s.Frame, 0, math.MaxInt32))},
					{"area", false, lengths(&s.Area, 4, "", "[x0, y0, x1, y1]")},
				}
			})
			return err
		}},
		{"orders", false, func(e keyfile.Entry) (err error) {
			faction.Orders, err = readList(f, e, func(o *rts.Order) []part {
				return []part{
					{"frame", false, text(whole(&o.Frame, 0, math.MaxInt32))},
					{"move_to", true, lengths(&o.Goal, 2, "middle", "[x, y] or middle")},
				}
			})
			return err
		}},
	}
}

// listKeys are a scenario file's keys that are no flags.
func (c *Config) listKeys() []string {
	keys := []string{buffersKey, passesKey}
	if c.own.battle != nil {
		return append(keys, unitTypesKey, factionsKey)
	}
	return keys
}
