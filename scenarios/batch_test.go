package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
)

const smallBatch = "actors=20 warmup=0 frames=2 battles=5 motion=host validate=false positions="

func battlesIn(t *testing.T, result *Result) int {
	t.Helper()
	var tally struct{ Battles int }
	must(t, json.Unmarshal(result.Outcome, &tally))
	return tally.Battles
}

func TestOneStepRunsAWholeBatch(t *testing.T) {
	var done, total int
	run, err := Open(t.Context(), configure(t, "rts", smallBatch), Options{Progress: func(d, of int) { done, total = d, of }})
	must(t, err)
	must(t, run.Step(0))
	if run.Done() || done > 0 {
		t.Fatal("a step of no frames ran it")
	}
	must(t, run.Step(1))
	if !run.Done() || done != 5 || total != 5 {
		t.Errorf("one step left it at %d of %d", done, total)
	}
	must(t, run.Step(1))
	result, err := run.Close()
	must(t, err)
	if !result.Complete || result.Checksum == "" || battlesIn(t, result) != 5 {
		t.Errorf("got %+v", result)
	}
}

func TestABatchThatIsNeverSteppedIsIncomplete(t *testing.T) {
	run, err := Open(t.Context(), configure(t, "rts", smallBatch), Options{})
	must(t, err)
	result, err := run.Close()
	must(t, err)
	if result.Complete || result.Outcome != nil {
		t.Errorf("got %+v", result)
	}
}

func TestAnInterruptedBatchKeepsItsTally(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	finished := 0
	progress := func(done, _ int) {
		finished = done
		if done == 2 {
			cancel()
		}
	}
	result, err := Run(ctx, configure(t, "rts", smallBatch+" battles=1e12"), Options{Progress: progress})
	if !errors.Is(err, context.Canceled) || result == nil {
		t.Fatalf("got %v", err)
	}
	if result.Complete || result.Checksum != "" || finished < 2 || battlesIn(t, result) != finished {
		t.Errorf("after %d battles, got %+v", finished, result)
	}
}
