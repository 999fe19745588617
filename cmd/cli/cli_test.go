package cli

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
)

// A drain starts with ten times its seed inside, and stops once all have left. Its second counter is
// named like a column of memory, and its third like markup.
type drain struct{ rate, lastFrame int }

func (d *drain) Settings(run *define.Run) []define.Setting {
	run.Warmup, run.Frames = 0, 1000
	return []define.Setting{
		run.SeedSetting(),
		{Name: "rate", Help: "how many leave in a frame", Value: define.Int(&d.rate, 1, 100)},
		{Name: "last-frame", Help: "named like a column of a sweep", Value: define.Int(&d.lastFrame, 0, 100)},
	}
}

func (d *drain) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	const huge = 1<<62 + 1
	counts := []define.Count{{Name: "inside", Value: 10 * int64(run.Seed)}, {Name: "residents"}, {Name: `a<b>,"c"`, Value: -huge}}
	inside, residents := &counts[0].Value, &counts[1].Value
	counters := make([]*profiling.Counter, len(counts))
	rate := int64(d.rate)
	if os.Getenv("DRAIN_FAULT") == "rate" { // as another build might have it
		rate++
	}
	return &define.Plan{
		Start: func(scene *primitives.Scene, recorder *profiling.Recorder) error {
			_, err := scene.Spawn(primitives.Actor{})
			for i, count := range counts {
				var failed error
				counters[i], failed = recorder.Counter(count.Name)
				err = errors.Join(err, failed)
			}
			return err
		},
		Simulate: func(int) error {
			*inside = max(*inside-rate, 0)
			*residents += 1000 * rate
			for i, count := range counts {
				counters[i].Add(int(count.Value))
			}
			return nil
		},
		Done: func(int) bool { return *inside == 0 },
		Finish: func(context.Context, *compute.Snapshot) (define.Result, error) {
			if os.Getenv("DRAIN_FAULT") == "names" {
				counts[1].Name = counts[0].Name
			}
			return define.Result{Counters: counts}, nil
		},
	}, nil
}

func TestMain(m *testing.M) {
	scenario := define.Scenario{Name: "drain", About: "People leave.", New: func() define.Planner { return &drain{rate: 1} }}
	testscript.Main(m, map[string]func(){"drain": func() { Main(Program{Scenarios: []define.Scenario{scenario}}) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		for _, variable := range os.Environ() {
			if strings.HasPrefix(variable, "VK_") || strings.HasPrefix(variable, "THRONG_") || strings.HasPrefix(variable, "WINE") {
				env.Vars = append(env.Vars, variable)
			}
		}
		env.Setenv("HOME", env.WorkDir) // for the driver's shader cache
		return nil
	}})
}
