package rts

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/throng/throng/internal/balance"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wins"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
	"github.com/throng/throng/scenarios/internal/builtin/rts/duel"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/vk"
)

// duelSeconds is far more than a duel takes. One that is decided, or comes to a stalemate, ends there.
const duelSeconds = 600

// Balance has the planner fight a study of its types, in place of its factions' battle.
func (p *Planner) Balance(study *balance.Study) { p.study = study }

// A tournament fights a study's pairs, one after the other.
type tournament struct {
	*balance.Study
	planner *Planner
	run     *define.Run
	duels   []duel.Duel // by pair
}

func (p *Planner) planBalance(run *define.Run) (*define.Plan, error) {
	onlyTypes := file.Battle{Types: p.battle.Types, Factions: []file.Faction{{}}}
	if err := onlyTypes.Check(run.TickHz); err != nil {
		return nil, err
	}
	var types []balance.Type
	for _, t := range p.battle.Types {
		types = append(types, balance.Type{Name: t.Name, Cost: t.Cost})
	}
	if err := p.study.PairUp(types); err != nil {
		return nil, err
	}
	if err := checkSeeds(run.Seed, p.study.Battles); err != nil {
		return nil, err
	}
	p.study.Ground = cmp.Or(p.mapFile, "open ground")
	p.study.Frames = cmp.Or(p.study.Frames, int(math.Ceil(duelSeconds*run.TickHz)))
	t := &tournament{Study: p.study, planner: p, run: run}
	return &define.Plan{TrustShaders: true, Build: t.arrange, Batch: p.batchOf(run, t.fight)}, nil
}

// arrange finds each pair its place, so that one that has none is refused before any output is replaced.
func (t *tournament) arrange(ctx context.Context) ([]byte, error) {
	place := func(armies [2]duel.Army) (duel.Duel, error) { return duel.OnOpenGround(armies), nil }
	if path := t.planner.mapFile; path != "" {
		given, err := terrain.Load(path)
		if err != nil {
			return nil, err
		}
		place = duel.NewSurvey(given).Duel
	}
	for _, pair := range t.Pairs {
		d, err := place(t.armiesOf(pair))
		if err == nil {
			_, err = t.planOf(d)
		}
		if err := cmp.Or(ctx.Err(), pairError(pair, err)); err != nil {
			return nil, err
		}
		t.duels = append(t.duels, d)
	}
	return nil, nil
}

func (t *tournament) armiesOf(pair balance.Pair) (armies [2]duel.Army) {
	all := t.planner.battle
	for i, a := range pair.Armies {
		armies[i] = duel.Army{Type: all.Types[all.TypeIndex(a.Name)], Units: a.Units}
	}
	return armies
}

func pairError(pair balance.Pair, err error) error {
	if err == nil {
		return nil
	}
	a, b := pair.Armies[0], pair.Armies[1]
	return fmt.Errorf("%d of %q against %d of %q: %w", a.Units, a.Name, b.Units, b.Name, err)
}

func (t *tournament) planOf(d duel.Duel) (*match.Plan, error) {
	field, err := d.Map()
	if err != nil {
		return nil, err
	}
	plan, err := match.NewPlan(match.Setup{Battle: d.Battle(), Map: field, TickHz: t.run.TickHz, FieldBytes: t.planner.fieldMiB << 20})
	if err != nil {
		return nil, err
	}
	return plan, t.run.CheckMemory(batchBytes(plan))
}

// fight gives a pair its tally only once that is whole, as a part would have had one side more than the other.
func (t *tournament) fight(ctx context.Context, device *vk.Device, progress func(done, total int)) (define.Result, error) {
	done, total := 0, len(t.Pairs)*t.Battles
	progress(done, total)
	for i, d := range t.duels {
		counts, err := t.fightBothWays(ctx, device, d, func() {
			done++
			progress(done, total)
		})
		if err != nil {
			return define.Result{}, pairError(t.Pairs[i], err)
		}
		t.Pairs[i].Tally = counts
	}
	return define.Result{}, nil
}

// fightBothWays gives the halves seeds of their own, as the intervals hold only for battles that are independent.
func (t *tournament) fightBothWays(ctx context.Context, device *vk.Device, d duel.Duel, onBattle func()) (*wins.Tally, error) {
	sum := wins.NewTally()
	for _, battles := range []int{t.Battles - t.Battles/2, t.Battles / 2} {
		if battles == 0 {
			break
		}
		plan, err := t.planOf(d)
		if err != nil {
			return nil, err
		}
		if err := plan.Share(ctx); err != nil {
			return nil, err
		}
		job := batch.Job{Plan: plan, FirstSeed: t.run.Seed + uint64(sum.Battles), Battles: battles, Frames: t.Frames}
		counts := newTally(plan.Battle)
		err = engineFor(job, device, t.run.Verify)(ctx, func(r batch.Row) error {
			counts.add(r)
			onBattle()
			return nil
		})
		if err != nil {
			return nil, err
		}
		sum.Add(counts.Tally)
		d = d.Swapped()
	}
	return sum, nil
}
