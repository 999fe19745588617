package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/profiling/internal/cases"
	"github.com/throng/throng/profiling/internal/judge"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
)

// counted are the columns in which any rise fails.
var counted = []string{"upload_bytes", "readback_bytes", "submits", "waits", "dispatches", "uniform_updates"}

const (
	fixedUpload   = "--upload=scatter" // every device has it
	checksumCheck = "checksum"
	workloadCheck = "workload"
)

// exactChecks leaves out what does not repeat in the baseline itself.
func (t *trial) exactChecks(ctx context.Context, pair [2]*runs.Run) (checks []judge.Check, err error) {
	var more []string
	fixed := t.hasFixedUpload(pair)
	if !fixed && t.gate.suite != nil {
		more, fixed, t.gate.planned = []string{fixedUpload}, true, t.gate.planned+2
		for side := range pair {
			if pair[side], err = t.run(ctx, side, more...); err != nil {
				return nil, err
			}
		}
	} else if !fixed && t.gate.Checks != timeChecks {
		t.Notef("The counts were not checked, since the upload strategy is not fixed: add --upload scatter to both commands.")
	}
	checks = compareExactly(pair, fixed)
	if !slices.ContainsFunc(checks, differs) {
		return checks, nil
	}
	t.gate.planned++
	if pair[candidate], err = t.run(ctx, baseline, more...); err != nil {
		return nil, err
	}
	for _, again := range compareExactly(pair, fixed) {
		if differs(again) {
			t.Notef("%s was not checked, since it differs between two runs of the baseline.", again.Name)
			checks = slices.DeleteFunc(checks, func(c judge.Check) bool { return c.Name == again.Name })
		}
	}
	return checks, nil
}

// hasFixedUpload goes by the summary, or else by the command, or else by the frames.
func (t *trial) hasFixedUpload(pair [2]*runs.Run) bool {
	for side, run := range pair {
		setting := run.Setting(cases.UploadFlag)
		if _, rest, ok := strings.Cut(strings.Join(t.gate.commands[side], "="), "=--upload="); ok && setting == "" {
			setting, _, _ = strings.Cut(rest, "=")
		}
		if setting == cases.AutoUpload || setting == "" && (len(run.Uploads) > 1 || !slices.Equal(run.Uploads, pair[1-side].Uploads)) {
			return false
		}
	}
	return true
}

func differs(c judge.Check) bool { return c.Baseline != c.Candidate || c.Hashes[0] != c.Hashes[1] }

func compareExactly(pair [2]*runs.Run, withCounts bool) (checks []judge.Check) {
	add := func(c judge.Check, worse bool) {
		if c.Exact, c.Runs, c.Verdict = true, [2]int{1, 1}, judge.Pass; worse {
			c.Verdict = judge.Regression
		}
		checks = append(checks, c)
	}
	for _, column := range counted {
		before, lacks := pair[baseline].Value(metric.Metric{Column: column})
		after, lacksToo := pair[candidate].Value(metric.Metric{Column: column})
		if lacks != nil || lacksToo != nil || !withCounts {
			continue
		}
		c := judge.Check{Name: column, Baseline: before, Candidate: after}
		if before == after {
			c.Change = new(0.0)
		} else if before > 0 {
			c.Change = new(after/before - 1)
		}
		add(c, after > before)
	}
	var sums [2]string
	for side, run := range pair {
		if run.Summary == nil || run.Summary.Checksum == "" || side == baseline && run.Summary.ChecksumVaries {
			return checks
		}
		sums[side] = run.Summary.Checksum
	}
	add(judge.Check{Name: checksumCheck, Hashes: sums}, sums[baseline] != sums[candidate])
	return checks
}

// lostChecks finds what the baseline gives for an exact check and the candidate no longer does.
func lostChecks(pair [2]*runs.Run) (lost []*judge.Finding) {
	for _, name := range append(slices.Clone(counted), checksumCheck, workloadCheck) {
		before, after := gives(pair[baseline], name), gives(pair[candidate], name)
		if before == "all" && after != "all" || before == "some" && after == "none" {
			lost = append(lost, judge.Loss(name, before, after, fmt.Sprintf("The candidate has lost %s, which the baseline gives for an exact check.", name)))
		}
	}
	return lost
}

// gives says in how many frames a run has a count, or whether it has a hash: all, some or none.
func gives(run *runs.Run, name string) string {
	s := run.Summary
	if name == checksumCheck && s != nil && s.Checksum != "" || name == workloadCheck && s != nil && s.Workload != "" {
		return "all"
	}
	if _, err := run.Value(metric.Metric{Column: name}); err != nil || !slices.Contains(counted, name) {
		return "none"
	} else if run.FramesWith(name) < run.Frames {
		return "some"
	}
	return "all"
}
