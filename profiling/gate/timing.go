package gate

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/throng/throng/profiling/internal/judge"
	"github.com/throng/throng/profiling/internal/rank"
	"github.com/throng/throng/profiling/internal/runs"
)

// time looks at the pairs only at the counts that were fixed beforehand, or where the budget ends
// one of those looks early. Looking more often would find regressions in noise.
func (g *gate) time(ctx context.Context, trials []*trial) error {
	open, made := slices.Clone(trials), 0
	for _, pairs := range g.Pairs {
		g.planned = g.done + 2*len(open)*(pairs-made)
		// The cases take turns, so that a burst of noise hits only a few pairs of each.
		for ; made < pairs && len(open) > 0 && !g.overBudget(); made++ {
			for _, t := range open {
				if err := t.addPair(ctx); err != nil {
					return t.blame(err)
				}
			}
		}
		open = slices.DeleteFunc(open, (*trial).look)
	}
	for _, t := range trials {
		judged := slices.DeleteFunc(slices.Clone(t.timed), func(c judge.Check) bool { return c.Verdict == "" })
		t.Checks = append(judged, t.Checks...)
	}
	for _, t := range open {
		t.advise()
	}
	return nil
}

func (g *gate) overBudget() bool { return g.Budget > 0 && time.Since(g.began) >= g.Budget }

func (t *trial) addPair(ctx context.Context) (err error) {
	var pair [2]*runs.Run
	first := t.gate.random.IntN(2)
	for _, side := range [2]int{first, 1 - first} {
		if pair[side], err = t.run(ctx, side); err != nil {
			return err
		}
		if out := t.gate.Out; out != "" {
			if err := t.gate.runner.Keep(runs.CaseFolder(filepath.Join(out, runs.Sides[side]), t.spec), t.pairs); err != nil {
				return err
			}
		}
	}
	t.pairs++
	return takePair(pair, t.spec.Metrics, t.Add)
}

func (t *trial) test() judge.Test {
	return judge.Test{Rule: t.gate.Rule, Comparisons: t.gate.result.Comparisons, Paired: true, Allowed: t.Allowed()}
}

// look judges the metrics that have no verdict yet, and reports whether all now have one.
func (t *trial) look() (decided bool) {
	if t.pairs == 0 {
		return false
	}
	decided = true
	for i, m := range t.spec.Metrics {
		if i == len(t.timed) {
			t.timed = append(t.timed, judge.Check{Verdict: judge.Inconclusive})
		}
		c := &t.timed[i]
		if !t.canJudge(i) {
			*c = judge.Check{}
		} else if c.Verdict == judge.Inconclusive || c.Verdict == "" {
			*c = t.test().Judge(m, t.Samples[i].Values[baseline], t.Samples[i].Values[candidate])
		}
		t.NoteSlowdown(m, *c)
		decided = decided && c.Verdict != judge.Inconclusive
	}
	return decided
}

func (t *trial) advise() {
	t.Verdict = judge.Worse(t.Verdict, judge.Inconclusive)
	if wanted := slices.Max(t.gate.Pairs); t.pairs < wanted {
		t.Notef("The budget ran out after %d of %d pairs: raise --budget, shorten the runs, or split the suite with --shard.", t.pairs, wanted)
	}
	if fewest := t.test().FewestRuns(); t.pairs < fewest {
		t.Notef("A verdict needs at least %d pairs.", fewest)
		return
	}
	for i, c := range t.timed {
		if c.Verdict != judge.Inconclusive {
			continue
		}
		before, ratios := rank.Logs(t.Samples[i].Values[baseline]), rank.Logs(t.Samples[i].Values[candidate])
		for pair := range ratios {
			ratios[pair] -= before[pair]
		}
		t.Notef("The ratio of %s varies by %.0f%% from pair to pair, too much to tell. Use a quieter machine, more frames in a run, a steadier metric such as %s:p50, or more --pairs.",
			c.Name, 100*stat.StdDev(ratios, nil), t.spec.Metrics[i].Column)
	}
}
