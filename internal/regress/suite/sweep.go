package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/child"
	"github.com/throng/throng/internal/regress/runs"
	"github.com/throng/throng/internal/summaries"
)

// Sweep runs each case several times, and writes summary.csv among the runs. Called again with the
// same folder, it makes only the runs that are missing. A case that the device cannot run is reported,
// and any other failure stops the sweep. A broken limit is [check.ErrBroken], once all is written.
func Sweep(ctx context.Context, selection cases.Selection, options Options) (err error) {
	s := &sweep{Options: options, lacking: map[string]bool{}}
	if s.suite, err = cases.Load(selection); err != nil {
		return err
	}
	s.Repeat = cmp.Or(s.Repeat, s.suite.Repeat)
	if s.Out == "" {
		return errors.New("a sweep needs a folder: add --out DIR")
	}
	guard := &output.Guard{Stdout: s.Stdout}
	defer func() { err = errors.Join(err, guard.Close()) }()
	inputs := slices.Concat(s.suite.Inputs, s.Inputs, child.Command{s.Program}.Files())
	if err := errors.Join(guard.Protect(inputs...), guard.Claim("out", s.Out, runs.SweepNames...)); err != nil {
		return err
	}
	manifest, err := s.manifest()
	if err != nil {
		return err
	}
	if s.runner, err = child.NewRunner(s.Out, s.Timeout); err != nil {
		return err
	}
	s.runner.Reading = anyRun
	defer func() { err = errors.Join(err, s.runner.Close()) }()
	return s.produce(guard, func() (*runs.Set, []string, error) {
		if err := manifest.Write(s.Out); err != nil {
			return nil, nil, err
		}
		notes, err := s.run(ctx)
		set, failed := s.summarise(ctx)
		return set, notes, cmp.Or(err, failed)
	})
}

// summarise is also for a sweep that was cut short, if that takes only a moment.
func (s *sweep) summarise(ctx context.Context) (*runs.Set, error) {
	if ctx.Err() == nil {
		return summarise(ctx, s.Out)
	}
	moment, cancel := context.WithTimeout(context.WithoutCancel(ctx), 300*time.Millisecond)
	defer cancel()
	return summarise(moment, s.Out)
}

type sweep struct {
	Options
	suite  *cases.Suite
	runner *child.Runner
	device summaries.Device // of the earlier runs

	lacking map[string]bool // by name: the cases that do not measure their first metric
}

type task struct {
	cases.Case
	number int
}

func checkRepeat(repeat int) error {
	if repeat < 1 || repeat > cases.MaxRepeat {
		return fmt.Errorf("--repeat: %d is not from 1 to %d", repeat, cases.MaxRepeat)
	}
	return nil
}

// manifest refuses a folder whose runs would not belong with the new ones.
func (s *sweep) manifest() (m runs.Manifest, err error) {
	build, err := child.Command{s.Program}.Build()
	if err = errors.Join(err, checkRepeat(s.Repeat)); err != nil {
		return m, err
	}
	m = runs.Manifest{Suite: s.suite.Name, Shard: s.suite.Shard, Repeat: s.Repeat, Cases: s.suite.Cases}
	if m.Plan, err = s.suite.Plan(build); err != nil {
		return m, err
	}
	earlier, err := runs.ReadManifest(s.Out)
	made, _ := os.ReadDir(filepath.Join(s.Out, runs.RunsFolder))
	switch {
	case err != nil:
		return m, err
	case earlier == nil:
		return m, checkUnused(s.Out)
	case len(made) == 0: // it failed before its first run, so there is nothing to keep apart
	case earlier.Plan != m.Plan:
		return m, fmt.Errorf("--out: %s holds a sweep of another suite, other flags or another build, or its input files have changed: name a new folder, or remove that one", s.Out)
	case earlier.Shard != m.Shard:
		return m, fmt.Errorf("--out: %s holds shard %v, not %v: give each shard its own folder", s.Out, earlier.Shard, m.Shard)
	default:
		m.Repeat = max(m.Repeat, earlier.Repeat)
		s.Repeat = m.Repeat
	}
	return m, nil
}

func checkUnused(folder string) error {
	return runs.CheckUnused(folder, runs.SummaryFile, runs.RunsFolder, runs.GateFile)
}

// missing lists the runs to make, in rounds of one for each case. The order within a round is random,
// so that neither drift nor a neighbour favours a case.
func (s *sweep) missing(ctx context.Context) (tasks []task, total int, err error) {
	set, err := runs.Load(ctx, s.Out, anyRun)
	if err != nil {
		return nil, 0, err
	}
	for _, g := range set.Groups {
		if g.Unsupported != "" {
			continue
		}
		for number := range s.Repeat {
			path := runs.Base(runs.CaseFolder(s.Out, g.Case), number) + ".csv"
			at := slices.IndexFunc(g.Runs, func(r *runs.Run) bool { return r.Path == path && r.Summary != nil && r.Incomplete() == nil })
			if total++; at < 0 {
				tasks = append(tasks, task{g.Case, number})
			} else if needsOneModel(g.Case) {
				s.device = g.Runs[at].Device()
			}
		}
	}
	rand.Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
	slices.SortStableFunc(tasks, func(a, b task) int { return a.number - b.number })
	return tasks, total, nil
}

// needsOneModel is false for a case that names its device, and for a batch of battles, which ends alike on all.
func needsOneModel(c cases.Case) bool { return c.Value(cases.DeviceFlag) == "" && c.Seeds == nil }

func (s *sweep) run(ctx context.Context) (notes []string, err error) {
	tasks, total, err := s.missing(ctx)
	if err != nil {
		return nil, err
	}
	if kept := total - len(tasks); kept > 0 {
		notes = append(notes, fmt.Sprintf("Resumed: %d of the %d runs were there already.", kept, total))
	}
	for len(tasks) > 0 {
		if s.Progress != nil {
			s.Progress(total-len(tasks), total)
		}
		next := tasks[0]
		supported, err := s.make(ctx, next)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", next.Name, err)
		}
		tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.Name == next.Name && (t.number == next.number || !supported) })
	}
	return notes, nil
}

func (s *sweep) make(ctx context.Context, t task) (supported bool, err error) {
	folder := runs.CaseFolder(s.Out, t.Case)
	run, err := s.runner.Run(ctx, child.Command{s.Program}.Recording(s.suite.ArgumentsInto(t.Case, child.Folder)...))
	if reason := child.Unsupported(err); reason != "" {
		return false, errors.Join(os.MkdirAll(folder, 0o777), output.WriteFile(filepath.Join(folder, runs.UnsupportedFile), []byte(reason+"\n")))
	} else if err != nil {
		return false, err
	}
	if needsOneModel(t.Case) {
		if s.device = cmp.Or(s.device, run.Device()); s.device.Name != run.Device().Name {
			return false, fmt.Errorf("it ran on %s, but the runs in %s are from %s", run.Device().Name, s.Out, s.device.Name)
		}
	}
	if err := s.checkMeasured(t.Case, run); err != nil {
		return false, err
	}
	return true, s.runner.Keep(folder, t.number)
}

// checkMeasured lets a case lack its first metric, unless every case with that metric does.
func (s *sweep) checkMeasured(c cases.Case, run *runs.Run) error {
	_, err := run.Value(c.Metrics[0])
	if !runs.IsUnmeasured(err) {
		return err
	}
	s.lacking[c.Name] = true
	if slices.ContainsFunc(s.suite.Cases, func(other cases.Case) bool { return other.Metrics[0] == c.Metrics[0] && !s.lacking[other.Name] }) {
		return nil
	}
	return fmt.Errorf("no case has %v: %w", c.Metrics[0], err)
}
