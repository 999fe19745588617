package suite

import (
	"context"
	"errors"
	"fmt"

	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/child"
	"github.com/throng/throng/internal/regress/limit"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/runs"
)

// Repeat runs a throng with the same arguments several times, and keeps each run's CSV and JSON side by
// side, as a comparison reads them. Beside them lies its [child.Folder], if the arguments name that.
func Repeat(ctx context.Context, arguments []string, options Options) (err error) {
	if err := checkRepeat(options.Repeat); err != nil {
		return err
	}
	if options.Out == "" {
		return errors.New("--repeat needs a folder for its runs: add --out DIR")
	}
	limits, err := limit.ParseAll(options.Limits)
	if err != nil {
		return fmt.Errorf("--limit: %w", err)
	}
	var own, folders []string
	for number := range options.Repeat {
		own = append(own, runs.Base("", number)+".csv", runs.Base("", number)+".json")
		if child.Command(arguments).Has(child.Folder) {
			folders = append(folders, runs.Base("", number))
		}
	}
	own = append(own, folders...)
	guard := &output.Guard{Stdout: options.Stdout}
	defer func() { err = errors.Join(err, guard.Close()) }()
	if err := errors.Join(guard.Protect(append(child.Command{options.Program}.Files(), options.Inputs...)...), guard.Claim("out", options.Out, own...)); err != nil {
		return err
	}
	if err := runs.CheckUnused(options.Out, append(folders, runs.ManifestFile, runs.GateFile)...); err != nil {
		return err
	}
	if earlier, _ := runs.Tables(options.Out); len(earlier) > 0 {
		return fmt.Errorf("--out: %s would be taken for one of these runs: name a new folder", earlier[0])
	}
	runner, err := child.NewRunner(options.Out, options.Timeout)
	if err != nil {
		return err
	}
	runner.Reading = anyRun
	defer func() { err = errors.Join(err, runner.Close()) }()
	return options.produce(guard, func() (*runs.Set, []string, error) {
		g := runs.Group{Case: cases.Case{Choice: metric.Choose(), Limits: limits}}
		for number := range options.Repeat {
			if options.Progress != nil {
				options.Progress(number, options.Repeat)
			}
			run, err := runner.Run(ctx, child.Command{options.Program}.Recording(arguments...))
			if err == nil {
				err = runner.Keep(options.Out, number)
			}
			if err != nil {
				return nil, nil, err
			}
			if run.IsBatch() {
				g.Choice = metric.Choose([]metric.Metric{cases.BattleRate})
			}
			run.Path = runs.Base(options.Out, number) + ".csv"
			g.Name, g.Runs = benchmarks.NameOf(run.Summary.Config), append(g.Runs, run)
		}
		return &runs.Set{Path: options.Out, Groups: []runs.Group{g}}, nil, nil
	})
}
