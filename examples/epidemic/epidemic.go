package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
)

//go:embed spread.spv
var spreadShader []byte

var definition = define.Scenario{
	Name:  "epidemic",
	About: "People wander, and catch an illness from those near them, until no one has it.",
	New:   func() define.Planner { return &epidemic{radius: 1.2, illness: 10, overAt: -1} },
}

type epidemic struct {
	radius  float64
	illness int // frames

	run    *define.Run
	side   float32
	ill    *profiling.Counter
	caught []int // by frame
	overAt int   // the first frame that ended with no one ill
}

func (e *epidemic) Settings(run *define.Run) []define.Setting {
	run.Actors, run.Warmup, run.Frames = 10_000, 0, 2000
	return []define.Setting{
		run.ActorsSetting(), run.SeedSetting(),
		{Name: "radius", Value: define.Number(&e.radius, 0.01, 10), Help: "how near the ill must come to pass it on"},
		{Name: "illness", Value: define.Int(&e.illness, 1, 1000), Help: "frames that it lasts"},
	}
}

func (e *epidemic) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	e.run, e.side = run, 2*float32(math.Sqrt(float64(run.Actors)))
	return &define.Plan{
		Title:     fmt.Sprintf("%d people", run.Actors),
		Start:     e.start,
		Configure: e.configure,
		Done:      func(frame int) bool { return e.overAt >= 0 && frame >= e.overAt+define.MaxLatency },
		Finish:    e.finish,
		Picture:   func() define.Picture { return define.Picture{Colors: "health"} },
	}, nil
}

func (e *epidemic) start(scene *primitives.Scene, recorder *profiling.Recorder) (err error) {
	random := e.run.Random()
	for range e.run.Actors {
		position := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, 0}.Mul(e.side)
		if _, err := scene.Spawn(primitives.Actor{Position: position, Owner: primitives.Device}); err != nil {
			return err
		}
	}
	e.ill, err = recorder.Counter("ill")
	return err
}

func (e *epidemic) configure(options *compute.Options) error {
	cell := float32(e.radius)
	people := grid.Grid{Name: "grid", CellSize: cell, Cells: grid.CellsFor(mgl32.Vec3{e.side, e.side, 0}, cell, e.run.Actors)}
	if err := people.AddTo(options); err != nil {
		return err
	}
	options.Buffers = append(options.Buffers,
		compute.BufferOf[uint32]("ill_from", primitives.Actors),
		compute.BufferOf[uint32]("health", primitives.Actors),
		compute.OutboxOf("caught", e.run.Actors, e.receive))
	options.Passes = append(options.Passes, people.Bind(compute.Pass{
		Name: "spread", SPIRV: spreadShader, When: compute.Simulating, Buffers: []string{"ill_from", "health", "caught"},
		Constants: []compute.Constant{
			{Name: "radius", Values: []float64{e.radius}},
			{Name: "illness", Values: []float64{float64(e.illness)}},
			{Name: "halfSide", Values: []float64{float64(e.side / 2)}},
		},
	}))
	return nil
}

// receive gets those who caught it in a frame, a little after that frame.
func (e *epidemic) receive(frame int, people []uint32) error {
	e.caught = append(e.caught, len(people))
	ill := sum(e.caught[max(len(e.caught)-e.illness, 0):])
	if e.ill.AddAt(frame, ill); ill == 0 && e.overAt < 0 {
		e.overAt = frame
	}
	return nil
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

type outcome struct {
	Caught int  `json:"caught"`
	Over   bool `json:"over"`
}

func (e *epidemic) finish(context.Context, *compute.Snapshot) (result define.Result, err error) {
	o := outcome{Caught: sum(e.caught), Over: e.overAt >= 0}
	if result.Verdict = fmt.Sprintf("%d of %d caught it", o.Caught, e.run.Actors); o.Over {
		result.Verdict += fmt.Sprintf(", and it was over in frame %d", e.overAt)
	}
	result.Outcome, err = json.Marshal(o)
	return result, err
}
