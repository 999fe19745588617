package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"strings"

	"github.com/throng/throng/internal/keyfile"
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
	c.Primitives = rts.Primitives
	s := &rts.Scenario{Options: c.cast(), Battle: own.battle, TickHz: c.TickHz, OnDevice: c.own.motion == onDevice, Verify: c.Verify}
	if err := s.Battle.Check(c.TickHz); err != nil {
		return plan{}, err
	}
	if c.Actors != asInTheFile {
		if s.Battle, err = s.Battle.Scaled(c.Actors, own.mapFile != ""); err != nil {
			return plan{}, err
		}
	}
	where := "generated terrain"
	if own.mapFile != "" {
		if s.Map, err = terrain.Load(own.mapFile); err != nil {
			return plan{}, err
		}
		where = own.mapFile
	}
	c.Actors, _ = s.Battle.Units()
	return plan{
		Scenario: s, input: fmt.Append(nil, *s.Battle), about: fmt.Sprintf("%d units on %s, moved by the %s", c.Actors, where, c.mover()),
		build: func(ctx context.Context) (input []byte, _ error) {
			if s.Map != nil {
				input = fmt.Append(nil, s.Map.Size, s.Map.Bits())
			}
			return input, s.Build(ctx)
		},
	}, nil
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
		return nil, f.Fault(list, errors.New("expected a name for each type, as in `tank: {speed: 4, ...}`"))
	}
	for i, item := range list.Items {
		t := rts.Type{Name: item.Key, Reload: 1}
		if again := keyfile.Repeated(item, list.Items[:i]); again != nil {
			return nil, f.Fault(item, again)
		}
		err = errors.Join(err, f.ReadItem(item, []keyfile.Part{
			keyfile.Need("speed", text(number(&t.Speed, 0, 1e6))),
			keyfile.Need("radius", text(number(&t.Radius, 0.1, rts.MaxRadius))),
			keyfile.Need("range", text(number(&t.Range, 0, rts.MaxRange))),
			keyfile.Need("damage", text(whole(&t.Damage, 0, rts.MaxDamage))),
			keyfile.Allow("reload", text(number(&t.Reload, 0, 1e6))),
			keyfile.Need("health", text(whole(&t.Health, 1, rts.MaxHealth))),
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

func (f scenarioFile) factionParts(faction *rts.Faction) []keyfile.Part {
	return []keyfile.Part{
		keyfile.Need("name", text(plain(&faction.Name))),
		keyfile.Need("spawn", func(e keyfile.Entry) (err error) {
			faction.Spawns, err = keyfile.ReadList(f.File, e, func(s *rts.Spawn) []keyfile.Part {
				return []keyfile.Part{
					keyfile.Need("type", text(plain(&s.Type))),
					keyfile.Need("count", text(whole(&s.Count, 0, math.MaxInt32))),
					keyfile.Allow("frame", text(whole(&s.Frame, 0, math.MaxInt32))),
					keyfile.Allow("area", lengths(&s.Area, 4, "", "[x0, y0, x1, y1]")),
				}
			})
			return err
		}),
		keyfile.Allow("orders", func(e keyfile.Entry) (err error) {
			faction.Orders, err = keyfile.ReadList(f.File, e, func(o *rts.Order) []keyfile.Part {
				return []keyfile.Part{
					keyfile.Allow("frame", text(whole(&o.Frame, 0, math.MaxInt32))),
					keyfile.Need("move_to", lengths(&o.Goal, 2, "middle", "[x, y] or middle")),
				}
			})
			return err
		}),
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
