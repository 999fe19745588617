package cause

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/runs"
)

func runOf(t *testing.T, text string) *runs.Run {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	run, err := runs.Read(t.Context(), path, runs.Reading{})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func explain(t *testing.T, name, old, now string) string {
	t.Helper()
	m, err := metric.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return Explain(m, [2][]Profile{{ProfileOf(runOf(t, old), m)}, {ProfileOf(runOf(t, now), m)}}, false).InWords()
}

func TestExplanations(t *testing.T) {
	const header, old = "frame_ms,sim_ms,set_ms,wait_ms,sync_overhead_ms,gpu_cull_ms,gpu_derive_ms,ai_ms,waits\n", "9,1,1,7,0.1,5.7,1.2,0.5,1"
	for _, c := range []struct{ metric, now, want string }{
		{"frame_ms", "11.6,1,1,9.6,0.1,8.3,1.2,0.5,1", "gpu_cull_ms 5.7 → 8.3 ms; host phases unchanged"},
		{"fps:higher", "11.6,1,1,9.6,0.1,8.3,1.2,0.5,1", "gpu_cull_ms 5.7 → 8.3 ms; host phases unchanged"},
		{"gpu_busy_ms", "9,1,1,7,0.1,6.7,4.2,0.5,1", "gpu_derive_ms 1.2 → 4.2 ms, gpu_cull_ms 5.7 → 6.7 ms; host phases unchanged"},
		{"frame_ms", "11,1,3,7,0.1,9.9,1.2,0.5,1", "set_ms 1 → 3 ms"}, // nobody waited for the slower pass
		{"frame_ms", "11,1,1,9,2.1,5.7,1.2,0.5,2", "wait_ms 7 → 9 ms (sync overhead), waits 1 → 2; device passes unchanged"},
		{"frame_ms", "11,1,1,9,0.1,5.7,1.2,0.5,1", "wait_ms 7 → 9 ms (less overlap with the device); device passes unchanged"},
		{"frame_ms", "14,5,2,7,0.1,5.7,1.2,4,1", "sim_ms 1 → 5 ms, ai_ms 0.5 → 4 ms, set_ms 1 → 2 ms; device passes unchanged"},
		{"update_ms", "14,5,2,7,0.1,5.7,1.2,0.5,1", "set_ms 1 → 2 ms; device passes unchanged"},
		{"frame_ms", old, "no phase, pass, scope or count explains it"},
	} {
		if got := explain(t, c.metric, header+old, header+c.now); got != c.want {
			t.Errorf("%s of %s: got %q, want %q", c.metric, c.now, got, c.want)
		}
	}
	if got := explain(t, "frame_ms", "EVENTS,FrameTime,GameThreadTime,GPU/Shadows\n,10,4,1", "EVENTS,FrameTime,GameThreadTime,GPU/Shadows\n,13,4,4"); got != "GPU/Shadows 1 → 4 ms" {
		t.Error(got)
	}
}

// rebasing has a rebase in every 40th frame, which is waited for two frames later. Its other work grows eightfold.
func rebasing(set, rebase float64, withWaited bool) string {
	var text strings.Builder
	text.WriteString("frame,frame_ms,set_ms,wait_ms,gpu_cull_ms,gpu_rebase_ms,waited_frame\n")
	for frame := 30; frame < 230; frame++ {
		cull := 0.1 + float64(frame-30)*0.0035
		wait, pass := cull, ""
		switch frame % 40 {
		case 39:
			pass = fmt.Sprint(rebase)
		case 1:
			wait += rebase
		}
		fmt.Fprintf(&text, "%d,%f,%f,%f,%f,%s,%d\n", frame, set+wait, set, wait, cull, pass, frame-2)
	}
	if withWaited {
		return text.String()
	}
	return strings.Replace(text.String(), "waited_frame", "unrelated", 1)
}

func TestATailIsExplainedByItsOwnFrames(t *testing.T) {
	if got := explain(t, "frame_ms:p99", rebasing(0.1, 5.3, true), rebasing(0.2, 7.5, true)); !strings.HasPrefix(got, "gpu_rebase_ms 5.3 → 7.5 ms;") {
		t.Error(got)
	}
	if got := explain(t, "frame_ms", rebasing(0.1, 5.3, true), rebasing(0.2, 7.5, true)); !strings.HasPrefix(got, "set_ms 0.1 → 0.2 ms, gpu_rebase_ms 0.13 → 0.19 ms") {
		t.Error(got)
	}
}

func TestSpikesAreJudgedNearbyAndTracedToPasses(t *testing.T) {
	for _, withWaited := range []bool{true, false} {
		hitches, _ := LongFrames(runOf(t, rebasing(0.01, 5.3, withWaited)))
		if len(hitches) != 5 || hitches[1].Frame != 81 || hitches[1].Cause != "waited for frame 79: gpu_rebase_ms 5.3" {
			t.Errorf("got %+v", hitches)
		}
	}
}

func TestAHitchNamesTheCompiler(t *testing.T) {
	const header = "frame_ms,record_ms,wait_ms,gpu_derive_ms,compile_ms\n"
	usual := strings.Repeat("10,1,9,9,0\n", Nearby)
	for hitch, want := range map[string]string{
		"60,51,9,9,50\n": "compiled a kernel: compile_ms 50",
		"60,6,54,54,5\n": "waited for frame 15: gpu_derive_ms 54; frame 15 compiled a kernel: compile_ms 5",
		"60,51,9,9,0\n":  "record_ms 51",
	} {
		if long, _ := LongFrames(runOf(t, header+usual+hitch+usual)); len(long) != 1 || long[0].Cause != want {
			t.Errorf("got %+v, want %q", long, want)
		}
	}
}
