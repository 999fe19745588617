package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/inspect"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/checkpoint"
)

// readResumed comes before planning.
func (r *Runner) readResumed() error {
	if r.Paths.Resume == "" {
		return nil
	}
	from, err := inspect.ReadFile(r.Paths.Resume)
	if err != nil {
		return r.refuseToResume(err)
	}
	record, err := checkpoint.Of(from)
	if err != nil {
		return r.refuseToResume(err)
	}
	if record.Scenario != r.Name {
		return r.refuseToResume(fmt.Errorf("the capture is of the scenario %s, and this is %s", record.Scenario, r.Name))
	}
	r.checkpoints.resumed, r.Pipeline.Resume = record, from
	r.first, r.played = from.Frames, from.Frames
	return nil
}

func (r *Runner) resumes() bool { return r.checkpoints.resumed != nil }

func (r *Runner) refuseToResume(why error) error {
	return fmt.Errorf("--resume %s: %w", r.Paths.Resume, why)
}

func (r *Runner) checkResumable() error {
	if !r.resumes() || r.plan.Resumable && r.plan.Batch == nil {
		return nil
	}
	return r.refuseToResume(fmt.Errorf("the scenario %s cannot resume, as it keeps state on the host, which no capture holds", r.Name))
}

// checkSameRun needs all of the plan's input.
func (r *Runner) checkSameRun() error {
	differences := checkpoint.Differences(r.checkpoints.resumed.Facts, r.checkpoints.facts)
	if len(differences) == 0 {
		return nil
	}
	return r.refuseToResume(errors.New("the capture is of another run: " + strings.Join(differences, "; ")))
}

// plannedEnd is the frame before which the run ends, unless its scenario stops it sooner.
func (r *Runner) plannedEnd() int {
	if !r.resumes() {
		return r.Warmup + r.Frames
	}
	return r.checkpoints.resumed.EndFor(r.first, r.Warmup, r.Frames)
}

// workloadInput is a part of the stored format of the workload hash.
func (r *Runner) workloadInput() []byte {
	if !r.resumes() {
		return r.plan.Input
	}
	return fmt.Appendf(slices.Clip(r.plan.Input), "resumed %d %d", r.first, r.plannedEnd())
}

// describeResumption is a part of the title.
func (r *Runner) describeResumption() string {
	switch {
	case !r.resumes():
		return ""
	case r.first == r.total:
		return fmt.Sprintf("resumed at frame %d, with none to play; ", r.first)
	case r.total >= define.AllFrames:
		return fmt.Sprintf("resumed at frame %d; ", r.first)
	case r.lengthIsUnknown():
		return fmt.Sprintf("resumed for frames %d to at most %d; ", r.first, r.total-1)
	}
	return fmt.Sprintf("resumed for frames %d to %d; ", r.first, r.total-1)
}

// findEarlierRows keeps them if --csv names the file that the captured run was writing.
func (r *Runner) findEarlierRows() error {
	mark := r.checkpoints.resumed.CSV
	if mark.Bytes == 0 || !r.files.csv.Rewritable() {
		return nil
	}
	return r.readCSV(func(file io.Reader) error {
		isSame, err := mark.Starts(file)
		if isSame {
			r.checkpoints.keptCSV = mark.Bytes
		}
		return err
	})
}

// continueCSV has the summary, the next checkpoint and any copy of the CSV take in the rows that were kept.
func (r *Runner) continueCSV() error {
	c := &r.checkpoints
	if c.keptCSV == 0 {
		return nil
	}
	return r.readCSV(func(file io.Reader) error {
		return r.recorder.Continue(io.TeeReader(io.LimitReader(file, c.keptCSV), both(c.csv, r.CopyCSV)))
	})
}

func (r *Runner) readCSV(read func(io.Reader) error) error {
	file, err := os.Open(r.Paths.CSV)
	if err == nil {
		err = cmp.Or(read(file), file.Close())
	}
	if err != nil {
		return fmt.Errorf("--csv: %w", err)
	}
	return nil
}
