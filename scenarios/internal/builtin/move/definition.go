package move

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:  "move",
	About: "Some distinct actors, drawn at random, get new positions in each frame.",
	New:   func() define.Planner { return &planner{moved: portion{10, true}} },
}

type planner struct {
	moved, reused, rotated, animated, static, attached, customData portion
	locality, rebaseEvery                                          int
	motion                                                         common.Motion
	features                                                       *common.Features
}

func (p *planner) Settings(run *define.Run) []define.Setting {
	run.Actors, p.features = 100_000, common.NewFeatures(run)
	return append([]define.Setting{
		run.ActorsSetting(), common.PrimitivesSetting(run), run.SeedSetting(),
		p.moved.setting("moved", "how many distinct actors move in a frame"),
		{Name: "locality", Value: define.Choice(&p.locality, "random", "clustered"), Help: "where they lie in the buffer: anywhere, or side by side"},
		p.reused.setting("reused", "actors that are despawned and respawned before the run, so that their slots are reused"),
		p.rotated.setting("rotated", "actors that turn in a frame"),
		p.animated.setting("animated", "primitives whose local transform changes in every frame"),
		p.static.setting("static", "actors that never move"),
		p.attached.setting("attached", "actors that ride on others, and move only with those"),
		p.customData.setting("custom-data", "actors whose fields change in a frame: their tint, and their primitives' wear"),
		{Name: "rebase-every", Value: define.Int(&p.rebaseEvery, 0, math.MaxInt), Help: "move the scene's origin once in N frames; 0 is never"},
		p.motion.Setting(),
	}, p.features.Settings()...)
}

func (p *planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	options, err := p.features.Options()
	if err = cmp.Or(p.motion.RequireHost("move"), err); err != nil {
		return nil, err
	}
	if p.animated.amount > 0 && run.Primitives == 0 {
		return nil, errors.New("--animated needs --primitives 1 or more")
	}
	s := &Scenario{Options: options, Clustered: p.locality == 1, RebaseEvery: p.rebaseEvery}
	var errs [7]error
	s.Static, errs[0] = p.static.resolve("static", run.Actors, run.Actors, "actors")
	movable := run.Actors - s.Static
	s.Attached, errs[6] = p.attached.resolve("attached", run.Actors, max(movable-1, 0), "actors that can ride on another")
	s.Moved, errs[1] = p.moved.resolve("moved", run.Actors, movable-s.Attached, "actors that can move")
	s.Rotated, errs[2] = p.rotated.resolve("rotated", run.Actors, movable, "actors that can move")
	s.Animated, errs[3] = p.animated.resolve("animated", memory.Times(run.Actors, run.Primitives), memory.Times(movable, run.Primitives), "primitives that can move")
	s.CustomData, errs[4] = p.customData.resolve("custom-data", run.Actors, run.Actors, "actors")
	s.Reused, errs[5] = p.reused.resolve("reused", run.Actors, run.Actors, "actors")
	return p.features.AddTo(define.Plan{
		Title: fmt.Sprintf("%d actors, %d moved in a frame", run.Actors, s.Moved),
		Size:  s.Size, Start: s.Start, Simulate: s.Simulate, Apply: s.Apply, Rebase: s.Shift,
		Checks: define.Checks{Expected: s.Expected, Audit: s.Audit, PositionsOnly: run.Primitives == 0 && p.rotated.amount+p.customData.amount == 0},
	}), errors.Join(errs[:]...)
}
