package rts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/builtin/rts/picture"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:  "rts",
	About: "Factions cross a map and fight, with the same result to the bit on every device.",
	New: func() define.Planner {
		return &Planner{battle: Default(), logs: Logs{Every: 1}, motion: common.OnDevice, fieldMiB: 128, view: picture.View{Side: 640}}
	},
}

// A Planner holds a battle's settings.
type Planner struct {
	// To steer the battle between its frames, set Spare before it is planned: the room for units beyond the file's.
	Spare    int
	Scenario *Scenario // once it is planned

	battle        *Battle
	mapFile       string
	logs          Logs
	view          picture.View
	stopOnVictory bool
	fieldMiB      int
	motion        common.Motion
	features      *common.Features
	many          manySettings
}

const asInTheFile = -1 // actors

// Settings leaves the battle and its map to reach the workload as the plan's input.
func (p *Planner) Settings(run *define.Run) []define.Setting {
	run.Actors, run.Primitives, run.TickHz, p.features = asInTheFile, Primitives, 30, common.NewFeatures(run)
	return append([]define.Setting{
		{Name: "actors", Value: define.OptionalInt(&run.Actors, asInTheFile), Help: "how many actors there are; in rts it scales the factions' counts"},
		run.SeedSetting(),
		{Name: "map", Value: define.InputFile(&p.mapFile, nil), Help: "a Moving AI grid map; without one, terrain is generated from the seed"},
		{Name: "stop-on-victory", Value: define.Switch(&p.stopOnVictory), Help: "end the run once at most one team is left"},
		p.many.battlesSetting(),
		p.many.outcomesSetting(),
		{Name: "field-memory", NoWork: true, Argument: "MIB", Value: define.Int(&p.fieldMiB, 1, 8191), Help: "the most that flow fields may take; they are made as orders need them"},
		{Name: "events", Value: define.OutputFile(&p.logs.Events), Help: "log each spawn and kill"},
		{Name: "units", Value: define.OutputFile(&p.logs.Units), Help: "log the living units, as a table that throng replay reads"},
		{Name: "every", NoWork: true, Value: define.Int(&p.logs.Every, 1, math.MaxInt), Help: "frames between the logs of units"},
		{Name: "picture-size", NoWork: true, Argument: "PIXELS", Value: define.Int(&p.view.Side, 64, 4096), Help: "the longer side of the map in --png and --gif"},
		{Name: "picture-area", NoWork: true, Argument: "X0,Y0,X1,Y1", Value: area(&p.view.Area), Help: "the part of the map that they show"},
		{Name: "unit-types", NoWork: true, Value: define.Dictionary(&p.battle.Types, func(t *Type) *string { return &t.Name }, typeKeys),
			Help: "lengths are in cells of the map, and times in seconds", Example: typesExample},
		{Name: "factions", NoWork: true, Value: define.List(&p.battle.Factions, factionKeys), Example: factionsExample,
			Help: "a spawn may have area: [x0, y0, x1, y1], and frame: N to make it a reinforcement.\nA place is [x, y], middle, north, south, east or west. An order's mode is attack, move or hold."},
		p.motionSetting(),
	}, p.features.CullingSettings()...)
}

// Plan checks the battle, and reads its map.
func (p *Planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	run.Primitives = Primitives
	options, err := p.features.Options()
	if err = cmp.Or(err, p.battle.Check(run.TickHz), p.view.Check()); err != nil {
		return nil, err
	}
	s := &Scenario{Options: options, Battle: p.battle, TickHz: run.TickHz, OnDevice: p.motion == common.OnDevice, Verify: run.Verify, Logs: p.logs, View: p.view, FieldBytes: p.fieldMiB << 20}
	for _, pass := range run.Passes {
		if s.Restless = s.Restless || slices.Contains(pass.Buffers, "unit"); pass.When == compute.Simulating {
			return nil, fmt.Errorf("the pass %q cannot simulate, as the battle moves its units itself: steer them with battle.glsl", pass.Name)
		}
	}
	if run.Actors != asInTheFile {
		if s.Battle, err = s.Battle.Scaled(run.Actors, p.mapFile != ""); err != nil {
			return nil, err
		}
	}
	if p.mapFile != "" {
		if s.Map, err = terrain.Load(p.mapFile); err != nil {
			return nil, err
		}
	}
	run.Actors, s.capacity = s.Battle.Units()
	plan := define.Plan{
		Title: fmt.Sprintf("%d units on %s, moved by the %v", run.Actors, cmp.Or(p.mapFile, "generated terrain"), p.motion),
		Input: fmt.Append(nil, rulesRevision, *s.Battle),
		Size:  s.Size, Build: s.Build, Start: s.Start, Configure: s.Configure, Begin: s.Begin, Simulate: s.Simulate, Apply: s.Apply,
		Finish: s.Finish, Close: s.FlushLogs, Picture: func() define.Picture { return define.Picture{Draw: s.draw} },
		Checks: define.Checks{Expected: s.Expected, Audit: s.Audit},
	}
	if p.many.isAskedFor() {
		return p.planMany(s, run, plan.Input)
	}
	if p.stopOnVictory {
		plan.Done = s.Decided
	}
	if p.Spare > 0 {
		s.Spare, s.ledger.keepsEvents = p.Spare, true
		s.capacity += p.Spare
		plan.ChecksumVaries = true // with the orders, which the workload does not cover
	}
	p.Scenario = s
	return p.features.AddTo(plan), nil
}
