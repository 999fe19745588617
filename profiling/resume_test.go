package profiling

import (
	"strings"
	"testing"
)

func TestARecorderGoesOnAfterEarlierRows(t *testing.T) {
	var rows strings.Builder
	r := NewRecorder(Options{CSV: &rows, FirstFrame: 12, Warmup: 10})
	kills, err := r.Counter("kills")
	must(t, err)
	_, err = r.Counter("added")
	must(t, err)
	must(t, r.Continue(strings.NewReader("frame,\"gone, now_ms\",kills\n10,1.500000,1\n11,,2\n")))
	must(t, r.EndFrame(Work{OnDevice: true}))
	kills.AddAt(12, 6)
	must(t, r.Resolve(12, DeviceWork{}))
	must(t, r.Flush())
	if got := rows.String(); got != "12,,6\n" {
		t.Errorf("it wrote %q", got)
	}
	metrics := r.Metrics()
	if kills, gone := metrics.Of("kills"), metrics.Of("gone, now_ms"); kills.Count != 3 || kills.Mean != 3 || gone.Count != 1 || gone.Max != 1.5 {
		t.Errorf("got %+v", metrics)
	}
	if r.Continue(strings.NewReader("frame\n")) == nil {
		t.Error("earlier rows were taken after a frame")
	}
}

func TestBadEarlierRowsAreRefused(t *testing.T) {
	for rows, want := range map[string]string{"frame\nten\n": `"ten" is not a number`, "frame\n1,2\n": "line 2"} {
		if err := NewRecorder(Options{}).Continue(strings.NewReader(rows)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", rows, err)
		}
	}
}
