package summaries

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/profiling"
)

func TestAStoredSummaryIsWrittenAsItWasRead(t *testing.T) {
	stored, err := os.ReadFile("../../cmd/throng/testdata/formats/run.json")
	if err != nil {
		t.Fatal(err)
	}
	var summary Summary
	if err := json.Unmarshal(stored, &summary); err != nil {
		t.Fatal(err)
	}
	var written strings.Builder
	if err := summary.WriteJSON(&written); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(stored), written.String()); diff != "" {
		t.Error(diff)
	}
}

// oneFrame is the metric of a run that has no other frame.
func oneFrame(column string, value float64) profiling.Metric {
	return profiling.Metric{Column: column, Count: 1, Mean: value, P50: value, P95: value, P99: value, Max: value}
}

func textOf(t *testing.T, metrics ...profiling.Metric) string {
	t.Helper()
	var text strings.Builder
	if err := (Summary{Complete: true, Metrics: metrics}).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheTextNamesTheBound(t *testing.T) {
	const unmeasured = -1
	for _, c := range []struct {
		host, submit, wait, busy float64
		want                     string
	}{
		{5, 1, 0, 3, "Bound by the host"},
		{2, 1, 6, 7, "Bound by the device:"},
		{2, 1, 4, 1, "Bound by sync"},
		{2, 1, 4, unmeasured, "only timestamps could tell"},
		{9, 1, 4, unmeasured, "Bound by the host"},
	} {
		sync := c.submit + c.wait
		metrics := profiling.Metrics{oneFrame("frame_ms", c.host+sync), oneFrame("wait_ms", c.wait), oneFrame("sync_ms", sync)}
		if c.busy != unmeasured {
			metrics = append(metrics, oneFrame("gpu_busy_ms", c.busy))
		}
		if text := textOf(t, metrics...); !strings.Contains(text, c.want) {
			t.Errorf("%+v: got\n%s", c, text)
		}
	}
}

func TestTheTextLeavesOutWhatSaysNothing(t *testing.T) {
	varying := func(column string, mean, most float64) profiling.Metric {
		return profiling.Metric{Column: column, Count: 9, Mean: mean, P50: mean, P95: most, P99: most, Max: most}
	}
	text := textOf(t,
		oneFrame("frame_ms", 2), oneFrame("update_ms", 1.999), oneFrame("sync_ms", 1), oneFrame("sync_overhead_ms", 0.5),
		oneFrame("sim_ms", 2), oneFrame("set_ms", 0.0001), oneFrame("gpu_mine_ms", 0), oneFrame("waited_frame", 7),
		oneFrame("submits", 1), oneFrame("waits", 0), oneFrame("shots", 0), varying("moved", 3, 5),
		varying("device_bytes", 1000, 2000), varying("host_bytes", 1000, 1001))
	for _, want := range []string{
		"\nframe_ms ", "\nsync_overhead_ms ", "\nmoved ", "\ndevice_bytes ", "\n  sim ",
		"\nConstant: submits 1, shots 0\n", "\nMemory: host_bytes 1001\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
	for _, unwanted := range []string{"update_ms", "sim_ms", "\n  set ", "gpu_mine_ms", "waited_frame", "waits"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("%q is in\n%s", unwanted, text)
		}
	}
}

func TestCountersKeepTheirOrderAndDigits(t *testing.T) {
	const text = `{"wolves":-9223372036854775808,"prey":9007199254740993}`
	var counters Counters
	if err := json.Unmarshal([]byte(text), &counters); err != nil {
		t.Fatal(err)
	}
	if written, err := json.Marshal(counters); string(written) != text || err != nil {
		t.Errorf("got %s, %v", written, err)
	}
	var foreign Summary
	if err := json.Unmarshal([]byte(`{"counters": ["draws"], "complete": true}`), &foreign); err != nil || foreign.Counters != nil || !foreign.Complete {
		t.Errorf("another program's key gave %+v, %v", foreign, err)
	}
}
