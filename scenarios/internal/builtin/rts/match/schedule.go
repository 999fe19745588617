package match

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A schedule is the waves and orders that are still to come, each by frame. Copies share their lists, so none is changed in place.
type schedule struct {
	waves    []wave
	commands []*command
	warnings []string
}

type wave struct {
	ground.Wave
	site rules.Vec // of one of its units
}

func newSchedule(l *ground.Layout) (s schedule) {
	for i, f := range l.Battle.Factions {
		for _, spawn := range f.Spawns {
			s.addSpawn(l, i, spawn)
		}
		for _, o := range f.Orders {
			s.commands = append(s.commands, newCommand(l, i, o))
		}
	}
	s.sortCommands()
	return s
}

func (s *schedule) sortCommands() {
	slices.SortStableFunc(s.commands, func(a, b *command) int { return cmp.Compare(a.Frame, b.Frame) })
}

// addSpawn keeps the waves by frame and faction, and returns the one that has the spawn.
func (s *schedule) addSpawn(l *ground.Layout, faction int, spawn file.Spawn) *wave {
	area := l.AreaOf(spawn, faction)
	s.waves = slices.Clone(s.waves)
	at := slices.IndexFunc(s.waves, func(w wave) bool { return w.Frame == spawn.Frame && w.Faction == faction && w.Area == area })
	if at < 0 {
		at = len(s.waves)
		for at > 0 && cmp.Or(cmp.Compare(s.waves[at-1].Frame, spawn.Frame), cmp.Compare(s.waves[at-1].Faction, faction)) > 0 {
			at--
		}
		s.waves = slices.Insert(s.waves, at, wave{Wave: ground.Wave{Frame: spawn.Frame, Faction: faction, Area: area}})
	}
	w := &s.waves[at]
	if spawn.Count > 0 {
		w.Parties = append(slices.Clip(w.Parties), ground.Party{Type: l.Battle.TypeIndex(spawn.Type), Count: spawn.Count, Squad: spawn.Squad})
	}
	return w
}

// take removes what is due in the first frame that has anything, if that is not after the given one.
func (s *schedule) take(frame int) (waves []wave, commands []*command) {
	frame = min(frame, s.nextFrame())
	for len(s.waves) > 0 && s.waves[0].Frame == frame {
		waves, s.waves = append(waves, s.waves[0]), s.waves[1:]
	}
	for len(s.commands) > 0 && s.commands[0].Frame == frame {
		commands, s.commands = append(commands, s.commands[0]), s.commands[1:]
	}
	return waves, commands
}

const never = 1 << 62

func (s *schedule) nextFrame() int {
	frame := never
	if len(s.waves) > 0 {
		frame = s.waves[0].Frame
	}
	if len(s.commands) > 0 {
		frame = min(frame, s.commands[0].Frame)
	}
	return frame
}

// settled returns the schedule with each wave in its region, or says what the ground does not allow.
func (s schedule) settled(ctx context.Context, g *ground.Ground) (schedule, error) {
	s.waves = slices.Clone(s.waves)
	troops := s.troops(g)
	for _, c := range s.commands {
		if err := checkGoals(g, c, troops); err != nil {
			return s, fmt.Errorf("the order of %q for frame %d: %w", g.Battle.Factions[c.faction].Name, c.Frame, err)
		}
	}
	for i := range s.waves {
		w := &s.waves[i]
		if err := cmp.Or(ctx.Err(), s.settle(g, w, s.commands)); err != nil {
			return s, fmt.Errorf("the spawn of %q in frame %d: %w", g.Battle.Factions[w.Faction].Name, w.Frame, err)
		}
	}
	return s, nil
}

// settle puts a wave in the largest region of its area, unless its first goal lies in another there.
func (s *schedule) settle(g *ground.Ground, w *wave, commands []*command) (err error) {
	area := ground.CellsOf(w.Area)
	w.Region = g.Regions.Largest(area)
	troops := w.troops(g)
	first := slices.IndexFunc(commands, func(c *command) bool { return len(c.goals) > 0 && anyWalks(g, c, troops) })
	if first >= 0 {
		region := g.RegionOf(commands[first].goals[0])
		if region != terrain.NoRegion && g.Regions.Nearest(image.Point{}, area, region) != nil {
			w.Region = region
		}
	}
	w.site, err = g.AnySite(&w.Wave)
	if err != nil {
		return err
	}
	troops = w.troops(g)
	for _, c := range commands {
		if err := s.checkReach(g, c, troops); err != nil {
			return err
		}
	}
	return nil
}
