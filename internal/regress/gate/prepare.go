package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/child"
	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/limit"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/runs"
)

func (g *gate) inputs() []string {
	inputs := slices.Concat([]string{g.Accept}, g.commands[baseline].Files(), g.commands[candidate].Files())
	if g.suite != nil {
		inputs = append(inputs, g.suite.Inputs...)
	}
	return inputs
}

func (g *gate) prepare() (err error) {
	if err := g.checkOptions(); err != nil {
		return err
	}
	if g.reading, err = runs.NewReading("", g.Where, g.Skip, g.Metrics); err != nil {
		return err
	}
	if err := g.selectCases(); err != nil {
		return err
	}
	for side, text := range [2]string{g.Baseline, g.Candidate} {
		if err := g.takeCommand(side, text); err != nil {
			return fmt.Errorf("--%s: %w", runs.Sides[side], err)
		}
	}
	if g.accepts, err = readAccepts(g.Accept); err != nil {
		return err
	}
	if g.suite != nil {
		g.result.Plan, err = g.suite.Plan(fmt.Sprint(g.builds, g.Rule, g.Checks, g.Pairs, g.Skip), planOf(g.accepts)+strings.Join(g.Where, ","), g.suite.Judged())
	}
	return err
}

func (g *gate) checkOptions() (err error) {
	if g.Checks = cmp.Or(g.Checks, allChecks); !slices.Contains([]string{exactChecks, timeChecks, allChecks}, g.Checks) {
		return fmt.Errorf("--checks: %q is not one of exact, time, all", g.Checks)
	}
	if g.Checks == exactChecks && len(g.Limits) > 0 {
		return errors.New("--limit needs timed runs, and --checks exact makes none")
	}
	if g.looks = looksAt(g.Pairs); len(g.Pairs) == 0 {
		g.Pairs = defaultPairs
	}
	if len(g.Pairs) > 2 || g.Pairs[0] < 1 || !slices.IsSorted(g.Pairs) || slices.Max(g.Pairs) > maxPairs {
		return fmt.Errorf("--pairs: give the count for one look or for two, rising, from 1 to %d", maxPairs)
	}
	if g.Budget < 0 {
		return fmt.Errorf("--budget: %v is negative", g.Budget)
	}
	g.Rule, err = judge.OrDefault(g.Rule)
	g.result = judge.Result{Suite: g.Suite, Rule: g.Rule, Paired: true, Shard: cases.Whole, Date: time.Now().UTC().Truncate(time.Second)}
	return err
}

func (g *gate) selectCases() (err error) {
	switch {
	case g.Suite != "":
		if g.suite, err = cases.Load(g.Selection); err != nil {
			return err
		}
		g.all, g.result.Shard = g.suite.Cases, g.suite.Shard
		if err := cmp.Or(g.checkHasFrames(), g.checkOutputsAreKept()); err != nil {
			return err
		}
	case g.Shard != "":
		return errors.New("--shard splits a suite, and there is none")
	default:
		limits, err := limit.ParseAll(g.Limits)
		if err != nil {
			return fmt.Errorf("--limit: %w", err)
		}
		g.all = []cases.Case{{Name: "command", Block: "command", Choice: metric.Choose(g.reading.Metrics), Limits: limits}}
		if err := g.takeOwnFlags(); err != nil {
			return err
		}
	}
	for _, c := range g.all {
		g.result.Comparisons += len(c.Metrics)
		g.reading.Metrics = append(g.reading.Metrics, limit.Metrics(c.Limits)...)
	}
	for _, c := range g.result.Shard.Of(g.all) {
		place := slices.IndexFunc(g.all, func(other cases.Case) bool { return other.Name == c.Name })
		choice, limits := c.Choice, c.Limits
		if g.Checks == exactChecks {
			choice, limits = metric.Choice{}, nil
		}
		t := &trial{gate: g, spec: c, Case: judge.NewCase(place, c.Name, choice)}
		t.HoldTo(limits)
		g.trials, g.result.Cases = append(g.trials, t), append(g.result.Cases, t.Case)
	}
	return nil
}

func (g *gate) checkHasFrames() error {
	for _, c := range g.all {
		if c.Seeds != nil {
			return fmt.Errorf("the case %s is a batch of battles, which has no frames to judge: take battles out, or use `throng sweep`", c.Without())
		}
	}
	return nil
}

// checkOutputsAreKept is for a gate without a folder, whose candidate writes where the suite says.
func (g *gate) checkOutputsAreKept() error {
	if g.Out != "" {
		return nil
	}
	if err := g.suite.CheckOutputsDiffer(); err != nil {
		return fmt.Errorf("%w: add --out DIR, which keeps a copy for each", err)
	}
	return nil
}

// takeOwnFlags is for a gate without a suite, where only the decimal mark has a meaning.
func (g *gate) takeOwnFlags() (err error) {
	for _, f := range g.Flags {
		if f.Name != "decimal" {
			return fmt.Errorf("--%s overrides a suite, and there is none: put the flag in the two commands", f.Name)
		} else if g.reading.Decimal, err = cells.ParseMark(f.Value); err != nil {
			return err
		}
	}
	return nil
}

func (g *gate) takeCommand(side int, text string) error {
	command, err := child.Split(text)
	switch writes := command.Has(child.CSV) || command.Has(child.JSON); {
	case err != nil:
		return err
	case writes && g.suite != nil:
		return errors.New("with a suite the command is just a throng binary, without {csv} or {json}")
	case !writes && g.suite == nil:
		return errors.New("put {csv} where the command names its frame CSV, or else name a suite such as ci")
	case g.suite == nil && !command.Has(child.CSV) && (g.Skip > 0 || len(g.Where) > 0):
		return errors.New("--skip and --where pick frames, and a summary has none: have the command write {csv} too")
	}
	if err := g.checkFlagsApply(command); err != nil {
		return err
	}
	g.commands[side] = command
	g.builds[side], err = command.Build()
	return err
}

// checkFlagsApply refuses a flag in a side's command that the gate gives too, as only the last would count.
func (g *gate) checkFlagsApply(command child.Command) error {
	if g.suite == nil {
		return nil
	}
	for _, c := range g.all {
		given := child.Command{"throng"}.Recording(g.suite.ArgumentsInto(c, child.Folder)...).Flags()
		for _, flag := range command.Flags() {
			if slices.Contains(given, flag) {
				return fmt.Errorf("its --%s would have no effect, as the case %s sets that too: take it out of the suite, or give it to the gate for both sides", flag, c.Name)
			}
		}
	}
	return nil
}
