package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/profiling/internal/cases"
	"github.com/throng/throng/profiling/internal/child"
	"github.com/throng/throng/profiling/internal/judge"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
	"github.com/throng/throng/profiling/suite"
)

// Any verdict but a pass is one of these errors.
var (
	ErrFailed       = errors.New("failed") // a regression, or a change that is not accepted
	ErrInconclusive = errors.New("inconclusive")
	ErrSkipped      = fmt.Errorf("%w, which counts as a skip", ErrInconclusive) // if [Outputs] ask for that
)

// A Rule holds the thresholds, as shares. A regression's estimate is over Threshold and its lower
// bound over LowerBound; a pass's upper bound is under UpperBound. Alpha is one-sided, for each look.
// The zero Rule stands for RuleFor(0.05).
type Rule = judge.Rule

// RuleFor puts the bounds at 0.4 and 2 times a threshold, with an alpha of 0.005.
func RuleFor(threshold float64) Rule { return judge.RuleFor(threshold) }

// ParsePercent reads a share such as "5%".
func ParsePercent(text string) (float64, error) { return judge.ParsePercent(text) }

// Options describe a gate.
type Options struct {
	// Baseline and Candidate are split into words, and get no shell. With a suite they name a
	// throng. Without one, {csv} and {json} in them stand for the files that they should write.
	Baseline, Candidate string

	suite.Selection
	Rule   Rule
	Checks string // exact, time or all, which is the default
	Accept string // the path of an accept file, if there is one

	Pairs   []int         // at the first look and perhaps a second; 30 and 80 by default
	Budget  time.Duration // after which no more pairs are started; 0 is no limit
	Timeout time.Duration // for one run; ten minutes by default

	Out string // a folder for the runs and the result, for [Merge] and for reports
	Outputs
	Progress func(done, total int) // in runs; the total grows if a second look is needed
}

const (
	baseline = iota
	candidate

	exactChecks, timeChecks, allChecks = "exact", "time", "all"

	mostPairs = 1000
)

type gate struct {
	Options
	suite    *cases.Suite // nil if there is none
	all      []cases.Case // of every shard
	commands [2]child.Command
	builds   [2]string
	decimal  cells.Mark
	accepts  []judge.Acceptance

	runner  runner
	random  *rand.Rand
	began   time.Time
	result  judge.Result
	trials  []*trial
	done    int // runs
	planned int
}

// A runner makes runs. A simulation has one of its own.
type runner interface {
	Run(context.Context, child.Command) (*runs.Run, error)
	Keep(folder string, number int) error
}

// Run gates a candidate against a baseline, and writes the outputs. A command that crashes or hangs
// is an error with its output, and neither [ErrFailed] nor [ErrInconclusive].
func Run(ctx context.Context, options Options) (err error) {
	g := &gate{Options: options, began: time.Now(), random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}
	if err := g.prepare(); err != nil {
		return err
	}
	guard := &output.Guard{Stdout: g.Stdout}
	defer func() { err = errors.Join(err, guard.Close()) }()
	if err := errors.Join(guard.Protect(g.inputs()...), claim(guard, g.Out)); err != nil {
		return err
	}
	processes, err := child.NewRunner(g.Out, g.Timeout)
	if err != nil {
		return err
	}
	processes.Decimal = g.decimal
	defer func() { err = errors.Join(err, processes.Close()) }()
	return g.produce(guard, g.Out, func() (*judge.Result, error) {
		g.runner = processes
		if err := g.layOut(); err != nil {
			return &g.result, err
		}
		return &g.result, g.run(ctx)
	})
}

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
		g.result.Plan, err = g.suite.Plan(fmt.Sprint(g.builds, g.Rule, g.Checks, g.Pairs), planOf(g.accepts), g.suite.Metrics())
	}
	return err
}

func (g *gate) checkOptions() (err error) {
	if g.Checks = cmp.Or(g.Checks, allChecks); !slices.Contains([]string{exactChecks, timeChecks, allChecks}, g.Checks) {
		return fmt.Errorf("--checks: %q is not one of exact, time, all", g.Checks)
	}
	if len(g.Pairs) == 0 {
		g.Pairs = []int{30, 80}
	}
	if len(g.Pairs) > 2 || g.Pairs[0] < 1 || !slices.IsSorted(g.Pairs) || slices.Max(g.Pairs) > mostPairs {
		return fmt.Errorf("--pairs: give the count for one look or for two, rising, from 1 to %d", mostPairs)
	}
	if g.Budget < 0 {
		return fmt.Errorf("--budget: %v is negative", g.Budget)
	}
	g.Rule, err = judge.OrDefault(g.Rule)
	g.result = judge.Result{Suite: g.Suite, Rule: g.Rule, Paired: true, Shard: cases.Whole}
	return err
}

func (g *gate) selectCases() (err error) {
	switch {
	case g.Suite != "":
		if g.suite, err = cases.Load(g.Selection); err != nil {
			return err
		}
		g.all, g.result.Shard = g.suite.Cases, g.suite.Shard
	case g.Shard != "":
		return errors.New("--shard splits a suite, and there is none")
	default:
		metrics, err := metric.ParseAll(g.Metrics)
		if err != nil {
			return err
		}
		g.all = []cases.Case{{Name: "command", Block: "command", Metrics: metric.First(metrics)}}
		if err := g.takeOwnFlags(); err != nil {
			return err
		}
	}
	for _, c := range g.all {
		g.result.Comparisons += len(c.Metrics)
	}
	for _, c := range g.result.Shard.Of(g.all) {
		place := slices.IndexFunc(g.all, func(other cases.Case) bool { return other.Name == c.Name })
		t := &trial{gate: g, spec: c, Case: &judge.Case{Place: place, Name: c.Name}}
		g.trials, g.result.Cases = append(g.trials, t), append(g.result.Cases, t.Case)
	}
	return nil
}

// takeOwnFlags is for a gate without a suite, where only the decimal mark has a meaning.
func (g *gate) takeOwnFlags() (err error) {
	for _, f := range g.Flags {
		if f.Name != "decimal" {
			return fmt.Errorf("--%s overrides a suite, and there is none: put the flag in the two commands", f.Name)
		} else if g.decimal, err = cells.ParseMark(f.Value); err != nil {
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
	}
	g.commands[side] = command
	g.builds[side], err = command.Build()
	return err
}

// run makes the cheap checks of every case first, so that a certain failure costs no timing.
func (g *gate) run(ctx context.Context) error {
	defer func() { g.result.Seconds = time.Since(g.began).Seconds() }()
	var names []string
	for _, c := range g.all {
		names = append(names, c.Name)
	}
	g.result.NoteStrayAccepts(g.accepts, names)
	g.planned = len(g.trials) * 2
	for _, t := range g.trials {
		if err := t.probe(ctx); err != nil {
			return t.blame(err)
		}
	}
	var timed []*trial
	for _, t := range g.trials {
		if g.Checks != exactChecks && t.canBeTimed() {
			timed = append(timed, t)
		}
	}
	if len(timed) > 0 && slices.ContainsFunc(g.trials, (*trial).failsExactly) {
		g.result.Notes, timed = append(g.result.Notes, "Nothing was timed, since an exact check failed. Use --checks time to see the times."), nil
	}
	if err := g.checkMeasured(); err != nil {
		return err
	}
	if err := g.time(ctx, timed); err != nil {
		return err
	}
	for _, t := range g.trials {
		t.reportEvidence()
	}
	return nil
}

// checkMeasured comes before the timing. A shard leaves it to the merge, as other shards may have the metric.
func (g *gate) checkMeasured() error {
	if g.result.Shard != cases.Whole || g.Checks == exactChecks {
		return nil
	}
	var sofar judge.Result
	for _, t := range g.trials {
		draft := *t.Case
		if draft.Checks, draft.Notes = nil, nil; t.comparable {
			draft.ReportMetrics(t.spec.Metrics)
		}
		sofar.Cases = append(sofar.Cases, &draft)
	}
	return sofar.CheckMeasured(func(c *judge.Case, name string) bool {
		return slices.ContainsFunc(g.all[c.Place].Metrics, func(m metric.Metric) bool { return m.String() == name })
	})
}
