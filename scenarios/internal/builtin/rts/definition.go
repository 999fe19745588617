package rts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/balance"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/builtin/rts/device"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:  "rts",
	About: "Factions cross a map and fight, with the same result to the bit on every device.",
	New: func() define.Planner {
		return &Planner{battle: file.Default(), logs: Logs{Every: 1}, motion: common.OnDevice, fieldMiB: 128, view: drawing.DefaultView()}
	},
}

// A Planner holds a battle's settings.
type Planner struct {
	// To steer the battle between its frames, set Spare before it is planned: the room for units beyond the file's.
	Spare    int
	Scenario *Scenario // once it is planned

	battle        *file.Battle
	mapFile       string
	logs          Logs
	view          drawing.View
	stopOnVictory bool
	fieldMiB      int
	motion        common.Motion
	features      *common.Features
	many          manySettings
	study         *balance.Study // nil unless it takes the battle's place
}

const asInTheFile = -1 // actors

// Settings leaves the battle and its map to reach the workload as the plan's input.
func (p *Planner) Settings(run *define.Run) []define.Setting {
	run.Actors, run.Primitives, run.TickHz, p.features = asInTheFile, primitivesOfAUnit, 30, common.NewFeatures(run)
	return slices.Concat([]define.Setting{
		{Name: "actors", Value: define.OptionalInt(&run.Actors, asInTheFile), Help: "how many actors there are; in rts it scales the factions' counts"},
		run.SeedSetting(),
		{Name: "map", Value: define.InputFile(&p.mapFile, nil), Help: "a Moving AI grid map; without one, terrain is generated from the seed"},
		{Name: "stop-on-victory", Value: define.Switch(&p.stopOnVictory), Help: "end the run once at most one team is left, or nothing more can happen"},
		p.many.battlesSetting(),
		p.many.outcomesSetting(),
		{Name: "field-memory", NoWork: true, Argument: "MIB", Value: define.Int(&p.fieldMiB, 1, 8191), Help: "the most that flow fields may take; they are made as orders need them"},
		{Name: "events", Value: define.OutputFile(&p.logs.Events), Help: "log each spawn and kill"},
		{Name: "units", Value: define.OutputFile(&p.logs.Units), Help: "log the living units, as a table that throng replay reads"},
		{Name: "every", NoWork: true, Value: define.Int(&p.logs.Every, 1, math.MaxInt), Help: "frames between the logs of units"},
	}, p.view.Settings(), p.battle.Settings(), []define.Setting{p.motionSetting()}, p.features.CullingSettings())
}

// Plan checks the battle, and reads its map.
func (p *Planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	if p.study != nil {
		return p.planBalance(run)
	}
	run.Primitives = primitivesOfAUnit
	options, err := p.features.Options()
	if err = cmp.Or(err, p.view.Check()); err != nil {
		return nil, err
	}
	setup, err := p.setup(run)
	if err != nil {
		return nil, err
	}
	run.Actors, _ = setup.Battle.Units()
	matches, err := match.NewPlan(setup)
	if err != nil {
		return nil, err
	}
	input := append(fmt.Appendln(nil, "rules", rules.Revision), setup.Battle.Work()...)
	if p.many.isAskedFor() {
		return p.planMany(matches, run, input)
	}

	s := &Scenario{plan: matches, seed: run.Seed, onDevice: p.motion == common.OnDevice, verifies: run.Verify, view: p.view}
	s.journal = journal{files: p.logs, keepsEvents: p.Spare > 0}
	plan := define.Plan{
		Title: fmt.Sprintf("%d units on %s, moved by the %v", run.Actors, cmp.Or(p.mapFile, "generated terrain"), p.motion),
		Input: input,
		Size:  func() *define.Size { return s.size(options) },
		Build: s.build, Start: s.start, Configure: s.configure, Begin: s.begin, Simulate: s.simulate, Apply: s.apply,
		Finish: s.finish, Close: s.journal.logs.flush, Picture: func() define.Picture { return define.Picture{Draw: s.draw} },
		Checks:         define.Checks{Expected: s.expected, Audit: s.audit},
		ChecksumVaries: p.Spare > 0, // with the orders, which the workload does not cover
	}
	if p.stopOnVictory {
		plan.Done = func(int) bool { return s.match.IsOver() }
	}
	p.Scenario = s
	return p.features.AddTo(plan), nil
}

func (p *Planner) setup(run *define.Run) (setup match.Setup, err error) {
	setup = match.Setup{Battle: p.battle, TickHz: run.TickHz, FieldBytes: p.fieldMiB << 20, Spare: p.Spare}
	if err := p.battle.Check(run.TickHz); err != nil {
		return setup, err
	}
	for _, pass := range run.Passes {
		if pass.When == compute.Simulating {
			return setup, fmt.Errorf("the pass %q cannot simulate, as the battle moves its units itself: steer them with battle.glsl", pass.Name)
		}
		setup.Restless = setup.Restless || slices.Contains(pass.Buffers, device.Units)
	}
	if run.Actors != asInTheFile {
		setup.Battle, err = p.battle.Scaled(run.Actors, p.mapFile != "")
	}
	if err == nil && p.mapFile != "" {
		setup.Map, err = terrain.Load(p.mapFile)
	}
	return setup, err
}
