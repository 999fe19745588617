package profiling

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/textfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A rig is a recorder whose clock moves only when told to.
type rig struct {
	*Recorder
	now time.Duration
	csv bytes.Buffer
}

func newRig(warmup int) *rig {
	r := new(rig)
	r.Recorder = NewRecorder(Options{CSV: &r.csv, Warmup: warmup})
	r.clock = func() time.Duration { return r.now }
	r.hostMemory.read = func() int { return 0 }
	return r
}

func (r *rig) spend(phase Phase, took time.Duration) {
	r.Enter(phase)
	r.now += took
}

func (r *rig) column(t *testing.T, name string) (cells []string) {
	t.Helper()
	must(t, r.Close())
	rows, err := csv.NewReader(bytes.NewReader(r.csv.Bytes())).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func TestEveryColumn(t *testing.T) {
	r := newRig(0)
	hits, err := r.Counter(`hits, "red"`)
	must(t, err)
	paths, err := r.Scope("paths")
	must(t, err)
	pipeline := r.OpenFeed()
	motion, err := pipeline.Pass("motion")
	must(t, err)
	_, err = pipeline.Pass("idle") // takes the place of the standard gpu_idle_ms
	must(t, err)
	r.now += time.Hour // set-up
	hits.Add(99)
	r.Begin()

	paths.Begin()
	for i, phase := range []Phase{Sim, Set, columns.PackPhase, columns.RecordPhase, columns.SubmitPhase, columns.WaitPhase, columns.ReadbackPhase, Other} {
		r.spend(phase, time.Millisecond<<i+1)
		paths.End()
	}
	hits.Add(2)
	hits.Add(3)
	work := feed.Work{Upload: "scatter"}
	for i, id := range hostCounts {
		work.Add(id, i+1)
	}
	must(t, pipeline.EndFrame(&work))
	done := feed.DeviceWork{Busy: 1500, Latency: feed.Unmeasured, Passes: []feed.PassTime{{Pass: motion, Took: 700}, {Pass: motion, Took: 1}}}
	done.Add(columns.Visible, 11)
	done.Add(columns.Moved, 30)
	must(t, pipeline.Resolve(0, &done))
	must(t, r.Close())

	want := "frame,actors,primitives,moved,upload,frame_ms,sim_ms,set_ms,pack_ms,record_ms,submit_ms,wait_ms,readback_ms,other_ms," +
		"update_ms,sync_ms,gpu_busy_ms,gpu_motion_ms,gpu_idle_ms,gpu_latency_ms,wake_ms," +
		`upload_bytes,readback_bytes,submits,waits,dispatches,uniform_updates,derived,visible,visible_clusters,waited_frame,sync_overhead_ms,device_bytes,host_bytes,barriers,compile_ms,"hits, ""red""",paths_ms` + "\n" +
		"0,1,2,33,scatter,255.000008,1.000001,2.000001,4.000001,8.000001,16.000001,32.000001,64.000001,128.000001," +
		"254.000007,112.000003,0.001500,0.000701,,,0.000000," +
		"4,5,6,7,8,9,0,11,,,112.000003,,,10,,5,1.000001\n"
	if diff := cmp.Diff(want, r.csv.String()); diff != "" {
		t.Error(diff)
	}
}

func TestSyncIsSplit(t *testing.T) {
	r := newRig(0)
	pipeline := r.OpenFeed()
	r.Begin()
	for frame, useful := range [][]time.Duration{{}, {3 * time.Millisecond, time.Millisecond}, {time.Second}, {time.Millisecond, feed.Unmeasured}} {
		r.spend(columns.SubmitPhase, time.Millisecond)
		r.spend(columns.WaitPhase, 5*time.Millisecond)
		for _, part := range useful {
			pipeline.Waited(frame-1, part)
		}
		must(t, r.EndFrame(Work{}))
	}
	for name, want := range map[string][]string{"waited_frame": {"", "0", "1", "2"}, "sync_overhead_ms": {"6.000000", "2.000000", "1.000000", ""}} {
		if got := r.column(t, name); !slices.Equal(got, want) {
			t.Errorf("%s is %q", name, got)
		}
	}
}

func TestDeviceWorkJoinTheFrameThatAsked(t *testing.T) {
	for _, lag := range []int{0, 1, 3} {
		r := newRig(2)
		for frame := range 6 {
			if asked := frame - lag; asked >= 0 {
				must(t, r.Resolve(asked, DeviceWork{Busy: time.Duration(asked) * time.Millisecond}))
			}
			must(t, r.EndFrame(Work{OnDevice: true}))
		}
		want := []string{"2.000000", "3.000000", "4.000000", "5.000000"}
		clear(want[4-lag:]) // never resolved
		if got := r.column(t, "gpu_busy_ms"); !slices.Equal(got, want) || r.column(t, "frame")[0] != "2" {
			t.Errorf("lag %d: got %q, want %q", lag, got, want)
		}
		if got := r.Metrics().Of("gpu_busy_ms"); got.Count != 4-lag || got.Max != float64(5-lag) {
			t.Errorf("lag %d: got %+v", lag, got)
		}
	}
}

func TestAProgramsOwnTimesAreAddedToThePipelines(t *testing.T) {
	r := newRig(0)
	pipeline := r.OpenFeed()
	shadows, err := r.Pass("shadows")
	must(t, err)
	must(t, pipeline.EndFrame(new(feed.Work)))
	must(t, pipeline.Resolve(0, &feed.DeviceWork{Busy: time.Millisecond}))
	must(t, r.EndFrame(Work{}))
	must(t, r.Resolve(0, DeviceWork{Busy: 2 * time.Millisecond, Passes: []PassTime{{shadows, time.Millisecond}}}))
	for name, want := range map[string][]string{"gpu_busy_ms": {"3.000000", ""}, "gpu_shadows_ms": {"1.000000", ""}} {
		if got := r.column(t, name); !slices.Equal(got, want) {
			t.Errorf("%s is %q", name, got)
		}
	}
}

func TestBadDeviceWorkIsRefused(t *testing.T) {
	r := newRig(0)
	foreign, err := newRig(0).Pass("shadows")
	must(t, err)
	for cause, err := range map[string]error{
		"frame 1 has not begun": r.Resolve(1, DeviceWork{}),
		"another recorder":      r.Resolve(0, DeviceWork{Passes: []PassTime{{Pass: foreign}}}),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAnOpenScopeIsSplitBetweenFrames(t *testing.T) {
	r := newRig(0)
	scope, err := r.Scope("load_ms")
	must(t, err)
	scope.Begin()
	scope.Begin()
	r.now += time.Millisecond
	scope.End()
	must(t, r.EndFrame(Work{}))
	r.now += 2 * time.Millisecond
	scope.End()
	r.now += time.Millisecond
	must(t, r.EndFrame(Work{}))
	must(t, r.EndFrame(Work{}))
	if got := r.column(t, "load_ms"); !slices.Equal(got, []string{"1.000000", "2.000000", "0.000000"}) {
		t.Errorf("got %q", got)
	}
}

func TestBadColumnsAreRefused(t *testing.T) {
	r := newRig(0)
	for name, cause := range map[string]string{"": "letter", "=1+1": "letter", "a\nb": "printable", "Moved": "already", "path_ms": "Scope"} {
		if _, err := r.Counter(name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", name, err, cause)
		}
	}
	if _, err := r.Pass("busy"); err == nil {
		t.Error("a pass took the column gpu_busy_ms")
	}
	must(t, r.EndFrame(Work{}))
	if _, err := r.Scope("late"); err == nil || !strings.Contains(err.Error(), "too late") {
		t.Errorf("got %v", err)
	}
}

type lineCounter struct{ lines, torn int }

func (c *lineCounter) Write(p []byte) (int, error) {
	c.lines += bytes.Count(p, []byte("\n"))
	if !bytes.HasSuffix(p, []byte("\n")) {
		c.torn++
	}
	return len(p), nil
}

func TestRowsStreamWithoutAllocating(t *testing.T) {
	const frames = 15_000 // past the values that are kept exactly
	var out lineCounter
	r := NewRecorder(Options{CSV: &out})
	pipeline, work := r.OpenFeed(), &feed.Work{Upload: "full"}
	// The mean is rounded down, which forgives the runtime an allocation of its own.
	const runs = 5
	allocations := testing.AllocsPerRun(runs, func() {
		for range frames {
			r.Enter(Sim)
			_ = pipeline.EndFrame(work) // never resolved, and still bounded
		}
	})
	if allocations != 0 || out.lines < (runs+1)*frames-500 || out.torn != 0 {
		t.Errorf("%v allocations; before Close, %+v", allocations, out)
	}
	must(t, r.Close())
	if out.lines != (runs+1)*frames+1 {
		t.Errorf("got %d lines", out.lines)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsAnError(t *testing.T) {
	r := NewRecorder(Options{CSV: fullDisk{}})
	var err error
	for frame := 0; frame < 1000 && err == nil; frame++ {
		err = r.EndFrame(Work{})
	}
	if !errors.Is(err, io.ErrShortWrite) || !errors.Is(r.Close(), io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

func TestMetricsAreNearestRank(t *testing.T) {
	r := newRig(0)
	for frame := 100; frame > 0; frame-- {
		r.spend(Sim, time.Duration(frame)*time.Millisecond)
		must(t, r.EndFrame(Work{}))
	}
	want := Metric{Column: "frame_ms", Count: 100, Mean: 50.5, P50: 50, P95: 95, P99: 99, Max: 100}
	if got := r.Metrics().Of("frame_ms"); got != want {
		t.Errorf("got %+v", got)
	}
	if slices.ContainsFunc(r.Metrics(), func(m Metric) bool { return m.Column == "gpu_busy_ms" }) {
		t.Error("a column that was never measured has a metric")
	}
}

func TestARecorderTakesNoMoreColumnsThanCanBeRead(t *testing.T) {
	r := NewRecorder(Options{})
	var err error
	for i := 0; err == nil && i < textfile.MaxColumns; i++ {
		_, err = r.Counter(fmt.Sprint("c", i))
	}
	if err == nil || !strings.Contains(err.Error(), "limit of 4096") || len(r.order) != textfile.MaxColumns {
		t.Errorf("%d columns: got %v", len(r.order), err)
	}
}
