package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/internal/runner/checkpoint"
)

// checkpoints is what a run needs to go on from a capture, and to make one that another can go on from.
type checkpoints struct {
	resumed *checkpoint.Record // nil in a fresh run
	facts   []checkpoint.Fact
	csv     *checkpoint.Marker // nil unless a capture is read or written, and there is a CSV
	keptCSV int64              // bytes of the captured run's
}

// inputsButResumed leaves that one for openCapture to protect.
func (r *Runner) inputsButResumed() []string {
	return slices.DeleteFunc(slices.Clone(r.Inputs), func(path string) bool { return path == r.Paths.Resume })
}

// openCapture comes after the other outputs. With checkpoints about, the file may hold hours of work, so it is never emptied.
func (r *Runner) openCapture() (err error) {
	f, paths := &r.files, r.Paths
	isPlain := paths.Capture != "" && output.IsPlain(paths.Capture)
	switch {
	case paths.CaptureEvery > 0 && paths.Capture == "":
		return errors.New("--capture-every needs --capture, which names the file")
	case paths.CaptureEvery > 0 && !isPlain:
		return fmt.Errorf("--capture-every needs a plain file for --capture, which %s is not", paths.Capture)
	case isPlain && (paths.CaptureEvery > 0 || paths.Resume != ""):
		f.capture, err = f.OpenCheckpoint("capture", paths.Capture, paths.Resume)
	default:
		f.capture, err = f.OpenWhole("capture", paths.Capture)
	}
	if err != nil {
		return err
	}
	return f.Protect(paths.Resume)
}

func (r *Runner) hasCheckpoints() bool {
	return r.plan.Resumable && (r.files.capture != nil || r.resumes())
}

// markedCSV is for the recorder.
func (r *Runner) markedCSV() io.Writer {
	if r.files.csv == nil || !r.hasCheckpoints() {
		return r.files.frames
	}
	r.checkpoints.csv = checkpoint.NewMarker()
	return both(r.files.frames, r.checkpoints.csv)
}

// setUpCheckpoints comes once the plan has read its input.
func (r *Runner) setUpCheckpoints() error {
	if r.hasCheckpoints() {
		r.checkpoints.facts = r.Facts(r.plan.Input)
	}
	if !r.resumes() {
		return nil
	}
	if err := r.checkSameRun(); err != nil {
		return err
	}
	return r.findEarlierRows()
}

// captureIfDue comes between frames. The next frame starts afterwards, so none pays for it.
func (r *Runner) captureIfDue(ctx context.Context) error {
	if every := r.Paths.CaptureEvery; every == 0 || r.played == r.first || r.played%every != 0 {
		return nil
	}
	defer r.recorder.Begin()
	c, err := r.takeCapture(ctx)
	if err == nil {
		err = r.watcher.CheckFlushed()
	}
	if err != nil {
		return err
	}
	return r.writeCapture(c, checkpoint.Unfinished)
}

// takeCapture returns nil if none is wanted. It fails if any frame so far has.
func (r *Runner) takeCapture(ctx context.Context) (*capture.Capture, error) {
	switch {
	case r.files.capture == nil:
		return nil, nil
	case r.resumes() && r.played == r.first: // only that has the last frame's previous transforms and changed list
		return new(*r.Pipeline.Resume), nil
	}
	return r.pipeline.Checkpoint(ctx)
}

// writeLastCapture is told what went wrong with the run itself, and with its other outputs.
func (r *Runner) writeLastCapture(c *capture.Capture, ofRun, ofOutputs error) error {
	hasFailed := slices.ContainsFunc(causes.Split(ofRun), func(err error) bool { return !isInterrupt(err) })
	switch {
	case c == nil || hasFailed && r.files.capture.IsCheckpoint():
		return nil
	case hasFailed:
		return r.writeCapture(c, checkpoint.Failed)
	case ofRun != nil || ofOutputs != nil || r.played < r.total:
		return r.writeCapture(c, checkpoint.Unfinished)
	}
	return r.writeCapture(c, checkpoint.Finished)
}

func (r *Runner) writeCapture(c *capture.Capture, status checkpoint.Status) error {
	// The rows reach the disk before the capture that counts on them. A CSV that has failed does not cost the state as well.
	csvFailure := errors.Join(r.recorder.Flush(), r.files.csv.Sync())
	record := checkpoint.Record{
		Scenario: r.Name, Facts: r.checkpoints.facts, Frames: r.Frames, End: r.total, Status: status, CSV: r.checkpoints.csv.Mark(),
	}
	if r.err != nil { // an interrupt within Pause looks like the scenario's own end
		record.End = r.plannedEnd()
	}
	if err := record.AddTo(c); err != nil {
		return err
	}
	if r.files.capture.IsCheckpoint() {
		return errors.Join(csvFailure, r.files.capture.Renew(c.Write))
	}
	return errors.Join(csvFailure, r.files.capture.WriteWhole(c.Write))
}
