package define_test

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

// A lift raises its cabin by a floor in each frame, until it is at the top.
type lift struct{ floors int }

func (l *lift) Settings(run *define.Run) []define.Setting {
	run.Warmup, run.Frames = 0, define.AllFrames
	return []define.Setting{{Name: "floors", Value: define.Int(&l.floors, 1, 200), Help: "how high the building is"}}
}

func (l *lift) Plan(context.Context, *define.Run) (*define.Plan, error) {
	var cabin primitives.ID
	floor := 0
	return &define.Plan{
		Start: func(scene *primitives.Scene, _ *profiling.Recorder) (err error) {
			cabin, err = scene.Spawn(primitives.Actor{})
			return err
		},
		Simulate: func(int) error { floor++; return nil },
		Apply:    func(scene *primitives.Scene) error { return scene.SetPosition(cabin, mgl32.Vec3{0, 0, float32(floor)}) },
		Done:     func(int) bool { return floor == l.floors },
	}, nil
}

func Example() {
	check(scenarios.Register(define.Scenario{Name: "lift", New: func() define.Planner { return &lift{floors: 10} }}))
	config, err := scenarios.Load("lift")
	check(err)
	check(errors.Join(config.Set("floors", "12"), config.Set("positions", "-")))
	_, err = scenarios.Run(context.Background(), config, scenarios.Options{Stdout: os.Stdout})
	check(err)
	// Output:
	// id,x,y,z
	// 0,0,0,12
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
