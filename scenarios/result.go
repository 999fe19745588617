package scenarios

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner"
	"github.com/throng/throng/vk"
)

// A Result is how a run ended. The fields are as in its JSON summary.
type Result struct {
	Complete bool // the run reached its end, and passed its checks
	Device   vk.Info
	Workload string
	Checksum string
	Outcome  json.RawMessage // of a scenario that has one
	Verdict  string          // the same in words
	Metrics  profiling.Metrics
	Warnings []string // such as of precision that the input loses

	Counters  []define.Count // of a scenario that has some, as the last frame left them
	LastFrame int            // that frame's number, or -1 if there are no counters or no frames

	run runner.Result
}

func newResult(run *runner.Result) *Result {
	result := &Result{
		Complete: run.Complete, Device: run.DeviceInfo, Workload: run.Workload, Checksum: run.Checksum,
		Outcome: run.Outcome, Verdict: run.Verdict, Metrics: profiling.Metrics(run.Metrics), Warnings: run.Warnings,
		LastFrame: -1, run: *run,
	}
	for _, count := range run.Counters {
		result.Counters = append(result.Counters, define.Count(count))
	}
	if run.LastFrame != nil {
		result.LastFrame = *run.LastFrame
	}
	return result
}

// WriteText writes what throng run prints, without the warnings.
func (r *Result) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintln(&text, cells.Printable(r.run.Title))
	_ = r.run.WriteText(&text) // a builder cannot fail
	if len(r.run.Table) > 0 {
		text.WriteByte('\n')
		cells.WriteAligned(&text, r.run.Table)
		text.WriteByte('\n')
	}
	if len(r.Counters) > 0 {
		fmt.Fprintln(&text, cells.Printable(r.run.DescribeCounters()))
	}
	if r.Verdict != "" {
		fmt.Fprintln(&text, "Outcome:", cells.Printable(r.Verdict))
	}
	if r.Complete && r.run.Verified != "" {
		fmt.Fprintln(&text, "Verified:", r.run.Verified)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
