package ledger

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
)

// Table has a row for each series.
func Table(trends []Trend) [][]string {
	rows := [][]string{{"case", "metric", "commits", "since", "now", "against its best", "verdict"}}
	for _, t := range trends {
		rows = append(rows, []string{
			t.Case, t.Metric.String(), strconv.Itoa(len(t.Points) - t.Since), t.Points[t.Since].Commit,
			metric.Format(t.Fitted[len(t.Fitted)-1]), percent(t.Change), string(t.Verdict),
		})
	}
	return rows
}

func percent(share float64) string {
	const fromZero = 1e12
	if math.Abs(share) > fromZero {
		return "from 0"
	}
	return fmt.Sprintf("%+.1f%%", 100*share)
}

// Diagnoses has a heading, a cause and perhaps a command for each finding.
func Diagnoses(trends []Trend) (all [][]string) {
	for _, t := range trends {
		for i, f := range t.Findings {
			what := "a step"
			if f.Kind == "drift" {
				what = fmt.Sprintf("a drift from %s to %s", f.From, f.To)
			}
			lines := []string{fmt.Sprintf("%s  %v %s  %s; first bad commit: %s", t.Case, t.Metric, percent(f.Change), what, f.FirstBad), "  cause: " + f.InWords()}
			if f.Driver != "" {
				lines[1] += "; the driver changed: " + f.Driver
			}
			if i == len(t.Findings)-1 && len(t.Command) > 0 {
				lines = append(lines, "  reproduce: "+runs.Tracing(t.Command))
			}
			all = append(all, lines)
		}
	}
	return all
}

// Notes explain the verdicts that are no judgement, and name the devices.
func Notes(trends []Trend) (notes []string) {
	add := func(note string) {
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, t := range trends {
		if since := t.Points[t.Since]; since.Reason != "" && !t.Ended {
			add(fmt.Sprintf("Accepted at %s: %s", since.Commit, since.Reason))
		}
		switch t.Verdict {
		case TooShort:
			add(fmt.Sprintf("A series is judged once it has %d commits.", FewestCommits))
		case Ended:
			add("A series has ended if the last commit lacks it, as after a change of device or workload.")
		}
	}
	for _, t := range trends {
		if t.Device.Name != "" && !t.Ended {
			add(runs.DescribeDevice(t.Device))
		}
	}
	return notes
}
