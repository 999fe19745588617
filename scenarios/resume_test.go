package scenarios

import (
	"bytes"
	"context"
	"errors"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
)

var errFull = errors.New("there is no room")

// A nursery needs a slot for every frame, and finds out late if it has none. It counts each frame's number.
type nursery struct {
	capacity, stopAt int
	names            string
}

func (n *nursery) Settings(*define.Run) []define.Setting {
	return []define.Setting{
		{Name: "capacity", Help: "slots", MayChangeOnResume: true, Value: define.Int(&n.capacity, 1, 1000)},
		{Name: "stop-at", Help: "a frame", MayChangeOnResume: true, Value: define.Int(&n.stopAt, 0, 1000)},
		{Name: "names", Help: "a file", Value: define.InputFile(&n.names, nil)},
	}
}

func (n *nursery) Plan(context.Context, *define.Run) (*define.Plan, error) {
	var numbers *profiling.Counter
	names, _ := os.ReadFile(n.names)
	return &define.Plan{
		Resumable: true, Input: bytes.TrimSpace(names),
		Start: func(scene *primitives.Scene, recorder *profiling.Recorder) (err error) {
			numbers, err = recorder.Counter("number")
			for i := 0; i < n.capacity && err == nil; i++ {
				_, err = scene.Spawn(primitives.Actor{Owner: primitives.Device})
			}
			return err
		},
		Configure: func(options *compute.Options) error {
			options.Buffers = append(options.Buffers, compute.OutboxOf("births", 1, func(frame int, _ []uint32) error {
				if numbers.AddAt(frame, frame); frame >= n.capacity {
					return errFull
				}
				return nil
			}))
			return nil
		},
		Pause: func(frame int) (bool, error) { return frame < n.stopAt, nil },
	}, nil
}

func inNursery(t *testing.T, words string) Config {
	register(t, define.Scenario{Name: "nursery", New: func() define.Planner { return &nursery{capacity: 1000, stopAt: 1000} }})
	return configure(t, "nursery", words+" capture="+filepath.Join(t.TempDir(), "a.cap"))
}

// resuming is the same command with --resume, and perhaps more.
func resuming(t *testing.T, c Config, words string) Config {
	for pair := range strings.FieldsSeq("resume=" + c.paths().Capture + " " + words) {
		name, value, _ := strings.Cut(pair, "=")
		must(t, c.Set(name, value))
	}
	return c
}

// wantRows also holds the summary to them.
func wantRows(t *testing.T, c Config, result *Result, first, end int) {
	t.Helper()
	var want []float64
	for frame := first; frame < end; frame++ {
		want = append(want, float64(frame))
	}
	for _, column := range []string{"frame", "number"} {
		if got := numbers(t, c.paths().CSV, column); !slices.Equal(got, want) {
			t.Errorf("the column %s has %v, want %v", column, got, want)
		}
	}
	if got := result.Metrics.Of("number"); got.Count != len(want) || got.Mean != float64(first+end-1)/2 {
		t.Errorf("the summary has %+v, for the frames %d to %d", got, first, end-1)
	}
}

func TestAFailedRunLeavesItsLastGoodCheckpoint(t *testing.T) {
	c := inNursery(t, "warmup=2 frames=30 in-flight=3 capture-every=5 capacity=14") // frame 14 fails, and is in flight at the third checkpoint
	if _, err := Run(t.Context(), c, Options{}); !errors.Is(err, errFull) {
		t.Fatalf("got %v", err)
	}
	c = resuming(t, c, "capacity=40 in-flight=1")
	var progress [][2]int
	var copied strings.Builder
	result, err := Run(t.Context(), c, Options{CSV: &copied, Progress: func(done, total int) { progress = append(progress, [2]int{done, total}) }})
	must(t, err)
	if !strings.Contains(result.run.Title, "frames 10 to at most 31") || len(progress) != 23 || progress[0] != [2]int{0, 22} {
		t.Errorf("%s, with the progress %v", result.run.Title, progress)
	}
	wantRows(t, c, result, 2, 32)
	if copied.String() != contents(t, c.paths().CSV) {
		t.Errorf("the copy of the CSV is\n%s", &copied)
	}
}

func TestAnInterruptedRunIsFinishedByTheSameCommand(t *testing.T) {
	c := inNursery(t, "warmup=4 frames=10")
	for _, frames := range []int{2, 5} { // the first ends within the warm-up
		ctx, interrupt := context.WithCancel(t.Context())
		r, err := Open(ctx, c, Options{})
		must(t, err)
		must(t, r.Step(frames))
		interrupt()
		if _, err := r.Close(); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		c = resuming(t, c, "")
	}
	other := resuming(t, withOutputs(t, c, ""), "frames=3 capture=")
	wantRows(t, other, finish(t, other), 7, 10)
	wantRows(t, c, finish(t, c), 4, 14)
	wantRows(t, c, finish(t, c), 4, 24) // that one was whole, so this is more

	must(t, os.WriteFile(c.paths().CSV, []byte(strings.Replace(contents(t, c.paths().CSV), "\n4,", "\n3,", 1)), 0o666))
	wantRows(t, c, finish(t, c), 24, 34) // it is another file now
}

func TestAResumedRunMayPlayNoFrame(t *testing.T) {
	c := inNursery(t, "warmup=0 frames=10 stop-at=6")
	fresh := finish(t, c)
	c = resuming(t, c, "")
	result := finish(t, c)
	wantRows(t, c, result, 0, 6)
	if !result.Complete || result.Checksum != fresh.Checksum || result.Workload == fresh.Workload {
		t.Errorf("got %+v after %+v", result, fresh)
	}
}

func TestAResumedGIFIsSpacedOverItsOwnFrames(t *testing.T) {
	c := configure(t, "agents", "actors=3 validate=false warmup=0 frames=900 capture="+filepath.Join(t.TempDir(), "a.cap"))
	finish(t, c)
	c = resuming(t, c, "frames=7 gif="+filepath.Join(t.TempDir(), "a.gif"))
	finish(t, c)
	if film, err := gif.DecodeAll(strings.NewReader(contents(t, c.paths().GIF))); err != nil || len(film.Image) != 8 {
		t.Errorf("got %v, or not 8 pictures", err)
	}
}

func TestOnlyAnInputsMeaningMustStay(t *testing.T) {
	c := inNursery(t, "warmup=0 frames=1 names="+writeFile(t, "names.txt", "Ada"))
	finish(t, c)
	finish(t, resuming(t, c, "names="+writeFile(t, "saved.txt", "Ada\r\n")))
	_, err := Run(t.Context(), resuming(t, c, "names="+writeFile(t, "names.txt", "Bea")), Options{})
	if err == nil || !strings.HasSuffix(err.Error(), "another run: the file in names has changed") {
		t.Errorf("got %v", err)
	}
}
