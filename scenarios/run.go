package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner"
	"github.com/throng/throng/scenarios/internal/runner/checkpoint"
)

// Options connect a run to its surroundings. All may be nil.
type Options struct {
	Stdout   io.Writer             // gets the output whose path is "-"
	CSV      io.Writer             // gets the frame CSV too, whether or not the configuration names a file for it
	Progress func(done, total int) // called before the first frame and after each, warm-up included; a batch counts its own work
	Command  []string              // for the summary: one that makes this run again
	Inputs   []string              // more files that no output may overwrite

	// Planner gets this run's planner, once it has its settings and before it plans. Keep it to steer the run between steps.
	Planner func(define.Planner) error
}

// Run plays a scenario to its end: it is [Open], [Runner.Step] and [Runner.Close].
func Run(ctx context.Context, config Config, options Options) (*Result, error) {
	r, err := Open(ctx, config, options)
	if err != nil {
		return nil, err
	}
	_ = r.Step(define.AllFrames) // Close reports what stopped it
	return r.Close()
}

// A Runner is a run that waits between two frames. It is for one goroutine, and must be closed.
type Runner struct{ run *runner.Runner }

var errNotOpen = errors.New("the runner has no run: start from Open")

// Open sets a run up on a device of its own, and plays no frame yet. If it fails, the files that the configuration names
// are as they were. The context holds for the whole run: once it ends, the run stops between two frames.
func Open(ctx context.Context, config Config, options Options) (*Runner, error) {
	job, err := config.job(options)
	if err != nil {
		return nil, err
	}
	run, err := runner.Open(ctx, job)
	if err != nil {
		return nil, err
	}
	return &Runner{run}, nil
}

// Step plays so many frames, or fewer if the run ends first. The time between two calls counts towards no frame.
// Once a frame has failed, every call returns that error. A [define.Batch] counts as one frame.
func (r *Runner) Step(frames int) error {
	if r.run == nil {
		return errNotOpen
	}
	return r.run.Step(frames)
}

// Restart drops the run, and opens another in its place, on the same device and with the same outputs, which start afresh.
// It is cheaper than Close and [Open]. If the new run cannot be set up, the old one goes on.
func (r *Runner) Restart(ctx context.Context, config Config, options Options) error {
	if r.run == nil {
		return errNotOpen
	}
	job, err := config.job(options)
	if err != nil {
		return err
	}
	next, err := r.run.Restart(ctx, job)
	if err != nil {
		return err
	}
	r.run = next
	return next.Step(0)
}

// Frame is the next to be played. Frames count from 0, warm-up included, and go on from a capture that is resumed.
func (r *Runner) Frame() int {
	if r.run == nil {
		return 0
	}
	return r.run.Played()
}

// Done reports whether the run has no frame left: it has played its last, failed, or been closed.
func (r *Runner) Done() bool { return r.run == nil || r.run.Done() }

// Close ends the run where it stands, and writes its outputs. There is a result however the run ended: the finished rows
// are kept, and the summary says whether it is complete. A second call says the same.
func (r *Runner) Close() (*Result, error) {
	if r.run == nil {
		return nil, errNotOpen
	}
	result, err := r.run.Close()
	return newResult(result), err
}

// Passes lists all that a run would have: its scenario's, and the configuration's own. It builds the
// scene, but needs no device and writes nothing.
func Passes(ctx context.Context, config Config) ([]compute.Pass, error) {
	job, err := config.job(Options{})
	if err != nil {
		return nil, err
	}
	return runner.Passes(ctx, job)
}

func (c *Config) job(options Options) (runner.Job, error) {
	i, err := c.configured()
	if err != nil {
		return runner.Job{}, err
	}
	if err := i.checkFields(); err != nil {
		return runner.Job{}, err
	}
	if options.Planner != nil {
		if err := options.Planner(i.planner); err != nil {
			return runner.Job{}, err
		}
	}
	i.Buffers, i.Passes = slices.Clone(c.Buffers), slices.Clone(c.Passes) // the plan may change them
	i.Named = i.isNamed
	list := i.settings()
	job := runner.Job{
		Name: c.Name(), Planner: i.planner, Run: &i.Run, Settings: c.common,
		Inputs: slices.Concat(c.namedInputs(list), options.Inputs),
		Stdout: options.Stdout, CopyCSV: options.CSV, Progress: options.Progress, Command: options.Command,
		Describe: func(input []byte) (json.RawMessage, string) {
			return c.describe(list, isInSummary), c.workload(list, input)
		},
		Facts: func(input []byte) []checkpoint.Fact { return c.facts(list, input) },
	}
	job.Device.Validate, job.Paths.Positions = c.Validate, c.Positions
	for _, s := range list {
		if v := value.Of(s.Value); v.Writer != nil {
			job.Paths.Own = append(job.Paths.Own, runner.OwnFile{Flag: s.Name, Path: v.Get(), Writer: v.Writer})
		}
	}
	return job, nil
}
