package judge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
)

// What a side can lose, besides a column, by the names that checks and accept files give them.
const (
	LostFrames = "frames"
	LostCase   = "case"
)

const (
	// SteadyRuns is how many must agree before a count is taken to be fixed.
	SteadyRuns = 3
	// Where counts vary from run to run, a side has lost something once it has less than this share of the other's.
	maxOf = 0.9
)

// An extent is how much one run measured.
type extent struct {
	frames             int
	duration, p50, p95 float64   // in milliseconds: of all frames, and of one
	shares             []float64 // by metric: of the frames that have a value
}

// Observe notes how much a run has measured. A column that it lacks is no error, but one that is damaged is.
func (c *Case) Observe(side int, run *runs.Run, metrics []metric.Metric) error {
	frameTime := func(statistic string) float64 {
		value, _ := run.Value(metric.Metric{Column: metric.FrameColumn, Statistic: statistic}) // a summary may lack it
		return value
	}
	e := extent{frames: run.Frames, duration: frameTime("") * float64(run.Frames), p50: frameTime("p50"), p95: frameTime("p95")}
	for _, m := range metrics {
		if _, err := run.Value(m); runs.IsUnmeasured(err) {
			if c.unmeasured == nil {
				c.unmeasured = map[string]error{}
			}
			c.unmeasured[m.String()] = err
		} else if err != nil {
			return err
		}
		count := run.FramesWith(m.Column)
		e.shares = append(e.shares, float64(count)/float64(max(run.Frames, count, 1)))
	}
	if run.Summary != nil {
		c.Commits[side] = run.Summary.Commit
	}
	c.Devices[side], c.extents[side] = run.Device(), append(c.extents[side], e)
	return nil
}

type span struct{ least, most float64 }

func spanOf(extents []extent, of func(extent) float64) span {
	s := span{of(extents[0]), of(extents[0])}
	for _, e := range extents {
		s = span{min(s.least, of(e)), max(s.most, of(e))}
	}
	return s
}

func (c *Case) spans(of func(extent) float64) (baseline, candidate span) {
	return spanOf(c.extents[0], of), spanOf(c.extents[1], of)
}

func (s span) format(form string) string {
	least, most := fmt.Sprintf(form, s.least), fmt.Sprintf(form, s.most)
	if least == most {
		return least
	}
	return least + " to " + most
}

// A Finding is evidence that is not the same on both sides.
type Finding struct {
	Check
	Note string
}

// Loss is the finding for what one side has lost.
func Loss(name, baseline, candidate, note string) *Finding {
	return &Finding{Check{Name: name, Verdict: Changed, Exact: true, Evidence: [2]string{baseline, candidate}}, note}
}

// Report adds a finding, if there is one.
func (c *Case) Report(f *Finding) {
	if f == nil {
		return
	}
	if f.Verdict == Changed && c.Excuses(f) {
		f.Verdict = Accepted
	}
	c.Checks, c.Notes = append(c.Checks, f.Check), append(c.Notes, f.Note)
}

// Excuses reports whether there is no finding, or the case's accept entry names it.
func (c *Case) Excuses(f *Finding) bool {
	return f == nil || c.accepted != nil && slices.Contains(c.accepted.Lost, f.Name)
}

// FrameFinding is nil if the sides cover the same ground: the same frames, or, as a benchmark that runs
// against the clock does, the same time. Each side needs a run.
func (c *Case) FrameFinding() *Finding {
	before, after := c.spans(func(e extent) float64 { return float64(e.frames) })
	if before == after && before.least == before.most {
		return nil
	}
	took := spanOf(slices.Concat(c.extents[:]...), func(e extent) float64 { return e.duration })
	if before.least == before.most && len(c.extents[0]) >= SteadyRuns {
		// The clock ends a run within an ordinary frame. Any less exact, and one lost frame would pass.
		slow, usual := spanOf(c.extents[0], func(e extent) float64 { return e.p95 }), spanOf(c.extents[1], func(e extent) float64 { return e.p50 })
		if took.most-took.least < 0.999*max(slow.most, usual.most) {
			return nil
		}
	} else if !c.stopsEarly(0) && !c.stopsEarly(1) {
		return nil
	}
	from, to := before.format("%.0f"), after.format("%.0f")
	return Loss(LostFrames, from, to, fmt.Sprintf("The baseline's runs have %s frames and the candidate's %s, so their times are not of the same work.", from, to))
}

func (c *Case) stopsEarly(side int) bool {
	frames := spanOf(c.extents[1-side], func(e extent) float64 { return float64(e.frames) })
	took := spanOf(c.extents[1-side], func(e extent) float64 { return e.duration })
	return slices.ContainsFunc(c.extents[side], func(e extent) bool {
		return float64(e.frames) < maxOf*frames.least && (e.duration < maxOf*took.least || took.most == 0) // a plain table has no durations
	})
}

// MetricFinding is nil if both sides measure the metric at that index alike. It can be judged, if its
// finding is excused, unless some run has no value at all.
func (c *Case) MetricFinding(index int, m metric.Metric) (_ *Finding, inEveryRun bool) {
	before, after := c.spans(func(e extent) float64 { return 100 * e.shares[index] })
	inEveryRun = before.least > 0 && after.least > 0
	apart := before.most < maxOf*after.least || after.most < maxOf*before.least
	switch {
	case before.most == 0:
		lacking := "the baseline does not measure"
		if after.most == 0 {
			lacking = "neither side measures"
		}
		return &Finding{Check{Name: m.String(), Verdict: Skipped}, fmt.Sprintf("Skipped %s, which %s.", m.Column, lacking)}, false
	case inEveryRun && (!apart || min(len(c.extents[0]), len(c.extents[1])) < SteadyRuns):
		return nil, true
	}
	from, to := before.format("%.0f%%"), after.format("%.0f%%")
	return Loss(m.Column, from, to, fmt.Sprintf("%s has a value in %s of the baseline's frames, but in %s of the candidate's.", m.Column, from, to)), inEveryRun
}

// CanJudge reports whether the metric at that index has the same evidence on both sides, or is excused.
func (c *Case) CanJudge(index int, m metric.Metric) bool {
	finding, inEveryRun := c.MetricFinding(index, m)
	return inEveryRun && c.Excuses(finding)
}

// ReportMetrics reports each metric's finding, and that of a column once.
func (c *Case) ReportMetrics(metrics []metric.Metric) {
	for i, m := range metrics {
		finding, _ := c.MetricFinding(i, m)
		if finding != nil && !slices.ContainsFunc(c.Checks, func(told Check) bool { return told.Name == finding.Name && told.IsLoss() }) {
			c.Report(finding)
		}
	}
}

// IsLoss reports whether the check is of evidence that a side has lost.
func (c Check) IsLoss() bool { return c.Evidence != [2]string{} }

// CheckMeasured refuses a metric that is skipped in every case that asks for it, as it may be misspelt.
func (r *Result) CheckMeasured(asks func(c *Case, metric string) bool) error {
	for _, c := range r.Cases {
		for _, check := range c.Checks {
			measures := func(other *Case) bool { return asks(other, check.Name) && !other.skips(check.Name) }
			if check.Verdict == Skipped && !slices.ContainsFunc(r.Cases, measures) {
				return fmt.Errorf("no case has %s on both sides: %w", check.Name, cmp.Or(c.unmeasured[check.Name], errSkipped))
			}
		}
	}
	return nil
}

var errSkipped = errors.New("every shard skipped it")

func (c *Case) skips(metric string) bool {
	return slices.ContainsFunc(c.Checks, func(check Check) bool { return check.Name == metric && check.Verdict == Skipped })
}
