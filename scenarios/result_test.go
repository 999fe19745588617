package scenarios

import (
	"context"
	"slices"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/scenarios/define"
)

// A tally stops in frame 6, with its counters.
type tally []define.Count

func (tally) Settings(*define.Run) []define.Setting { return nil }

func (y tally) Plan(context.Context, *define.Run) (*define.Plan, error) {
	return &define.Plan{
		Done: func(frame int) bool { return frame == 6 },
		Finish: func(context.Context, *compute.Snapshot) (define.Result, error) {
			return define.Result{Counters: y}, nil
		},
	}, nil
}

func TestAResultHasTheCountersAndTheirFrame(t *testing.T) {
	var counts tally
	register(t, define.Scenario{Name: "tally", About: "It counts.", New: func() define.Planner { return counts }})
	if result := finish(t, configure(t, "tally", "warmup=2 frames=20")); result.Counters != nil || result.LastFrame != -1 {
		t.Errorf("without counters: got %v in frame %d", result.Counters, result.LastFrame)
	}
	counts = tally{{Name: "wolves", Value: -3}, {Name: "prey", Value: 1 << 40}}
	if result := finish(t, configure(t, "tally", "warmup=2 frames=20")); !slices.Equal(result.Counters, counts) || result.LastFrame != 6 {
		t.Errorf("got %v in frame %d", result.Counters, result.LastFrame)
	}
}
