package runner

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

var errBatchRestart = errors.New("a batch cannot be restarted")

// Restart returns a run that has taken this one's device and outputs over, and drops this one. If it fails, this one goes on, unless
// its own frames in flight have failed. As with [Open], what fails once the outputs are replaced is left for Step and Close to report.
func (r *Runner) Restart(ctx context.Context, job Job) (*Runner, error) {
	if err := r.checkRestart(job); err != nil {
		return nil, err
	}
	r.err = r.pipeline.Flush(r.unstoppable) // so that no frame goes unverified
	if r.err != nil {
		return nil, r.err
	}
	next := newRunner(ctx, job)
	if err := next.setUpBeside(ctx, r); err != nil {
		return nil, errors.Join(err, next.closePipeline(), next.closeScenario())
	}
	r.closed = true
	dropped := errors.Join(r.closePipeline(), r.recorder.Close(), r.closeScenario())
	next.err = errors.Join(dropped, next.begin())
	return next, nil
}

func (r *Runner) checkRestart(job Job) error {
	switch {
	case r.err != nil:
		return r.err
	case r.closed:
		return errors.New("the run is closed")
	case r.playBatch != nil:
		return errBatchRestart
	case r.files.pipedFlag != "":
		return fmt.Errorf("--%s is no plain file, so it cannot start afresh and would mix two runs: give it a file", r.files.pipedFlag)
	case r.CopyCSV != nil || job.CopyCSV != nil:
		return errors.New("the frames go to --limit or Options.CSV, which cannot start afresh and would mix two runs: use --csv, and throng check")
	case !r.Paths.equal(job.Paths):
		return errors.New("the new run names other outputs: close this one, and open that")
	}
	return nil
}

func (p Paths) equal(other Paths) bool {
	haveSameOwn := slices.EqualFunc(p.Own, other.Own, func(a, b OwnFile) bool { return a.Flag == b.Flag && a.Path == b.Path })
	p.Own, other.Own = nil, nil
	return haveSameOwn && reflect.DeepEqual(p, other)
}

// setUpBeside borrows another run's device and outputs, and writes nothing to those.
func (r *Runner) setUpBeside(ctx context.Context, other *Runner) error {
	r.device, r.renderDoc = other.device, other.renderDoc
	r.files = other.files
	r.files.own = nil
	for _, own := range r.Paths.Own {
		if own.Path != "" {
			r.files.addOwn(own, other.files.own[len(r.files.own)].file)
		}
	}
	isProtected := func(path string) bool { return slices.Contains(other.Inputs, path) }
	if err := r.files.Protect(slices.DeleteFunc(slices.Clone(r.Inputs), isProtected)...); err != nil {
		return err
	}
	if err := r.makePlan(ctx); err != nil {
		return err
	}
	if r.plan.Batch != nil {
		return errBatchRestart
	}
	r.Device.TrustShaders = r.trustsShaders()
	if r.Device != other.Device || r.RenderDocFrame != other.RenderDocFrame {
		return errors.New("the new run needs its device opened otherwise: close this one, and open that")
	}
	return r.setUpFrames(ctx)
}

func (r *Runner) closePipeline() error {
	if r.pipeline == nil {
		return nil
	}
	return r.pipeline.Close()
}
