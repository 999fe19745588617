package march

import (
	"context"
	"fmt"
	"math"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:  "march",
	About: "Two armies cross a field in formation, with deaths and reinforcements.",
	New:   func() define.Planner { return &planner{speed: 8, deathRate: 0.02, reinforceEvery: 45} },
}

type planner struct {
	motion           common.Motion
	speed, deathRate float64
	reinforceEvery   int
	features         *common.Features
}

func (p *planner) Settings(run *define.Run) []define.Setting {
	run.Actors, p.features = 100_000, common.NewFeatures(run)
	return append([]define.Setting{
		run.ActorsSetting(), common.PrimitivesSetting(run), run.SeedSetting(), p.motion.Setting(),
		{Name: "speed", Argument: "V", Value: define.Number(&p.speed, 0, 1e6), Help: "units of length that an army covers in a second"},
		{Name: "death-rate", Argument: "R", Value: define.Number(&p.deathRate, 0, 1), Help: "the share of the living that falls in a second"},
		{Name: "reinforce-every", Value: define.Int(&p.reinforceEvery, 0, math.MaxInt), Help: "frames between the waves that replace the fallen; 0 is never"},
	}, p.features.Settings()...)
}

func (p *planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	options, err := p.features.Options()
	s := &Scenario{Options: options, OnDevice: p.motion == common.OnDevice, Speed: float32(p.speed), DeathRate: p.deathRate, ReinforceEvery: p.reinforceEvery}
	return p.features.AddTo(define.Plan{
		Title: fmt.Sprintf("%d actors, moved by the %v", run.Actors, p.motion),
		Size:  s.Size, Start: s.Start, Simulate: s.Simulate, Apply: s.Apply, Picture: s.Picture,
		Checks: define.Checks{Expected: s.Expected, PositionsOnly: run.Primitives == 0},
	}), err
}
