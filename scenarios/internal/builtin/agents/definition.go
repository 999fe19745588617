package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:      "agents",
	About:     "Your own shaders move the actors, give birth to them, kill them and count them, on the device.",
	New:       func() define.Planner { return &planner{extent: []float64{100, 100, 0}} },
	Simulates: true,
}

func (p *planner) Plan(_ context.Context, run *define.Run) (_ *define.Plan, err error) {
	if err := errors.Join(p.checkColors(run), p.checkStops()); err != nil {
		return nil, err
	}
	s := &scenario{verify: run.Verify, counters: counters{names: p.counters, stopAtZero: p.stopAtZero, warmup: run.Warmup}}
	if s.space, err = p.space(run); err != nil {
		return nil, err
	}
	plan := define.Plan{Input: s.space.input(), Resumable: true}
	if p.from != "" {
		table, err := p.readTable(run, &s.space)
		if err != nil {
			return nil, err
		}
		s.positions, plan.Warnings = table.Positions, table.Warnings
		plan.Input = append(plan.Input, table.Digest()...)
	}
	s.capacity = cmp.Or(p.capacity, run.Actors)
	if s.capacity < run.Actors {
		return nil, fmt.Errorf("%d actors are alive at the start, but the capacity is %d: raise `capacity`", run.Actors, s.capacity)
	}
	if s.Options, err = p.features.Options(); err != nil {
		return nil, err
	}
	s.turns = slices.ContainsFunc(run.Passes, compute.Pass.TurnsPrimitives)
	s.bears = slices.ContainsFunc(run.Passes, compute.Pass.GivesBirth)
	s.addGrid(run, float32(p.cell))

	plan.Title = p.title(s)
	plan.Size, plan.Start, plan.Configure, plan.Begin, plan.Finish = s.size, s.start, s.configure, s.counters.begin, s.finish
	plan.Picture = func() define.Picture { return p.picture(s) }
	plan.Checks = define.Checks{Audit: s.audit, Audited: s.describeAudit()}
	if len(p.stopAtZero) > 0 {
		plan.Pause = s.counters.goOn
	}
	if !slices.ContainsFunc(run.Passes, func(pass compute.Pass) bool { return pass.When == compute.Simulating }) {
		plan.Warnings = append(plan.Warnings, "no pass has `when: simulating`, so the actors stay where they start")
	}
	return p.features.AddTo(plan), nil
}

func (p *planner) checkColors(run *define.Run) error {
	isColors := func(b compute.Buffer) bool { return b.Name == p.colors && b.Per == primitives.Actors && b.Words == 1 }
	switch {
	case p.colors != "" && !slices.ContainsFunc(run.Buffers, isColors):
		return fmt.Errorf("--colors %s: there is no buffer of that name with `per: actor` and `words: 1`", p.colors)
	case p.colors == "" && len(p.legend) > 1:
		return errors.New("--legend names several colours, but there is only one: add `colors: BUFFER`")
	}
	return nil
}

func (p *planner) checkStops() error {
	for _, name := range p.stopAtZero {
		if !slices.Contains(p.counters, name) {
			return fmt.Errorf("--stop-at-zero: %q is not among the counters, which are %q", name, p.counters)
		}
	}
	return nil
}

func (s *scenario) addGrid(run *define.Run, cell float32) {
	if cell == 0 {
		return
	}
	// The cells decide the order of neighbours. They do not follow the capacity, so that raising it changes no result.
	const roomToGrow = 1 << 18
	actors := s.Actors
	if s.bears {
		actors = max(actors, roomToGrow)
	}
	s.grid = &grid.Grid{Name: "grid", CellSize: cell, Cells: grid.CellsFor(s.space.span(s.positions), cell, actors)}
	for i, pass := range run.Passes {
		if pass.When != compute.OnDemand {
			run.Passes[i] = s.grid.Bind(pass)
		}
	}
}

func (p *planner) title(s *scenario) string {
	title := fmt.Sprintf("%d actors", s.Actors)
	if s.capacity > s.Actors {
		title += fmt.Sprintf(", of at most %d,", s.capacity)
	}
	switch size := s.space.size; {
	case p.mapFile != "":
		return title + " on " + p.mapFile
	case p.from != "" && !p.wrap:
		return title + " from " + p.from
	default:
		return fmt.Sprintf("%s in a box of %v by %v by %v", title, size[0], size[1], size[2])
	}
}

func (p *planner) picture(s *scenario) define.Picture {
	picture := define.Picture{Colors: p.colors, Legend: p.legend, Notes: func() []string { return s.counters.notes(p.legend) }, Goals: p.goals}
	if ground := s.space.ground; ground != nil {
		picture.Cells, picture.Open = ground.Size, ground.Bits()
	}
	if period := s.space.period(); period[0] > 0 && period[1] > 0 {
		picture.Low, picture.High = s.space.low.Vec2(), s.space.low.Add(period).Vec2()
	}
	return picture
}
