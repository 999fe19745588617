package rts

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/device"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// A Scenario is one battle in a run.
type Scenario struct {
	plan     *match.Plan
	seed     uint64
	onDevice bool
	verifies bool
	view     drawing.View

	ctx      context.Context // of the run, for the fields that are made within a frame
	match    *match.Match
	world    *rules.World   // nil if only the device runs the rules
	arenas   *device.Arenas // nil under host motion
	pipeline *compute.Pipeline
	actors   actors
	journal  journal

	reference reference
}

// mapInput is a given map's part of the workload hash.
func mapInput(plan *match.Plan) []byte {
	if plan.Given == nil {
		return nil
	}
	return fmt.Append(nil, plan.Given.Size, plan.Given.Bits())
}

func (s *Scenario) build(ctx context.Context) (input []byte, err error) {
	defer debug.FreeOSMemory() // the search, before the device takes its share
	s.ctx = ctx
	s.match, err = s.plan.Start(ctx, s.seed)
	return mapInput(s.plan), err
}

// start brings in the units of frame 0.
func (s *Scenario) start(scene *primitives.Scene, recorder *profiling.Recorder) error {
	if err := s.journal.open(s.match, recorder); err != nil {
		return err
	}
	if !s.onDevice || s.verifies {
		s.world = new(rules.World)
		s.match.Enter(s.world)
	}
	if err := s.actors.open(scene, s.plan, s.onDevice); err != nil {
		return err
	}
	return s.actors.spawn(scene, s.match.Arrivals)
}

func (s *Scenario) hooks() device.Hooks {
	hooks := device.Hooks{Heard: s.journal.noteFrame}
	if s.verifies || s.journal.files.Units != nil {
		hooks.Report = s.receiveUnits
	}
	return hooks
}

func (s *Scenario) configure(o *compute.Options) error {
	if !s.onDevice {
		return nil
	}
	s.arenas = device.ForScene(s.plan, s.match, s.hooks())
	return s.arenas.Configure(o)
}

// begin comes once the pipeline is there and the logs may be written.
func (s *Scenario) begin(pipeline *compute.Pipeline) error {
	s.pipeline = pipeline
	if s.onDevice {
		s.arenas.Attach(pipeline)
	}
	s.journal.begin()
	return nil
}

func (s *Scenario) frame() int { return s.match.Next() - 1 }

// simulate is all the host's work under device motion, and it follows the deaths, arrivals and orders alone.
func (s *Scenario) simulate(frame int) error {
	if err := s.match.Begin(s.ctx, frame); err != nil || s.onDevice {
		return err
	}
	s.match.Play(s.world)
	s.match.Hear(s.world)
	if err := s.journal.noteFrame(frame); err != nil {
		return err
	}
	return s.journal.noteUnits(frame, s.world.Units)
}

// apply frees the slots of those who fell four frames ago, spawns, and sends orders or moves.
func (s *Scenario) apply(scene *primitives.Scene) error {
	if err := s.actors.remove(scene, s.match.Leaving); err != nil {
		return err
	}
	if err := s.actors.spawn(scene, s.match.Arrivals); err != nil {
		return err
	}
	if !s.onDevice {
		return s.actors.follow(scene, s.world)
	}
	s.arenas.Queue(0, s.verifies || s.journal.logsUnits(s.frame()))
	return s.arenas.Send()
}

func (s *Scenario) receiveUnits(_, frame int, units []rules.Unit) error {
	if s.verifies {
		if err := s.reference.compare(frame, units, s.match.KillsOf(frame)); err != nil {
			return err
		}
	}
	return s.journal.noteUnits(frame, units)
}

// readUnits blocks, and has every slot.
func (s *Scenario) readUnits(ctx context.Context) ([]rules.Unit, error) {
	if !s.onDevice {
		return s.world.Units, nil
	}
	return compute.ReadBuffer[rules.Unit](ctx, s.pipeline, device.Units)
}

// finish comes once every frame's results are in. The checksum is from whoever ran the rules.
func (s *Scenario) finish(ctx context.Context, _ *compute.Snapshot) (result define.Result, err error) {
	units, err := s.readUnits(ctx)
	if err != nil {
		return result, err
	}
	outcome := s.match.Outcome()
	result = define.Result{Checksum: match.Checksum(units), Verdict: outcome.String(), Warnings: s.match.Warnings()}
	result.Outcome, err = json.Marshal(outcome)
	return result, err
}
