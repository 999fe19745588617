package agents

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:      "agents",
	About:     "The device moves actors by your own shaders, which can find each one's neighbours.",
	New:       func() define.Planner { return &planner{extent: []float64{100, 100, 0}} },
	Simulates: true,
}

type planner struct {
	extent   []float64
	cell     float64 // 0 for no grid
	colors   string
	features *common.Features
}

func (p *planner) Settings(run *define.Run) []define.Setting {
	run.Actors, p.features = 10_000, common.NewFeatures(run)
	return append([]define.Setting{
		run.ActorsSetting(), common.PrimitivesSetting(run), run.SeedSetting(),
		{Name: "extent", Argument: "X,Y,Z", Value: define.Numbers(&p.extent, 3, 0, common.Farthest), Help: "the sides of the centred box that the actors start in"},
		{Name: "grid", Argument: "cell=SIZE", Value: define.Mapping(define.Key{Name: "cell", Required: true, Value: define.Parsed(&p.cell, formatCell, parseCell)}),
			Help: "a grid for neighbours.glsl; searches are fastest with a radius near its cell size"},
		{Name: "colors", Argument: "BUFFER", NoWork: true, Value: define.Text(&p.colors, nil), Help: "a buffer with a uint for each actor, which picks one of eight colours in pictures"},
	}, p.features.CullingSettings()...)
}

func formatCell(size float64) string {
	if size == 0 {
		return ""
	}
	return strconv.FormatFloat(size, 'f', -1, 64)
}

func parseCell(text string) (size float64, err error) {
	err = define.Number(&size, 1e-6, common.Farthest).Set(text)
	return size, err
}

func (p *planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	options, err := p.features.Options()
	if err != nil {
		return nil, err
	}
	if p.colors != "" && !slices.ContainsFunc(run.Buffers, func(b compute.Buffer) bool { return b.Name == p.colors && b.Per == primitives.Actors && b.Words == 1 }) {
		return nil, fmt.Errorf("--colors %s: there is no buffer of that name with `per: actor` and `words: 1`", p.colors)
	}
	s := &scenario{Options: options, extent: mgl32.Vec3{float32(p.extent[0]), float32(p.extent[1]), float32(p.extent[2])}, verify: run.Verify}
	s.turns = slices.ContainsFunc(run.Passes, compute.Pass.TurnsPrimitives)
	if cell := float32(p.cell); cell > 0 {
		s.grid = &grid.Grid{Name: "grid", CellSize: cell, Cells: grid.CellsFor(s.extent, cell, run.Actors)}
		for i, pass := range run.Passes {
			if pass.When != compute.OnDemand {
				run.Passes[i] = s.grid.Bind(pass)
			}
		}
	}
	plan := define.Plan{
		Title: fmt.Sprintf("%d actors in a box of %v by %v by %v", run.Actors, s.extent[0], s.extent[1], s.extent[2]),
		Size:  s.size, Start: s.start, Configure: s.configure, Finish: finish, Resumable: true,
		Picture: func() define.Picture { return define.Picture{Colors: p.colors} },
		Checks:  define.Checks{Audit: s.audit, Audited: s.describeAudit()},
	}
	if !slices.ContainsFunc(run.Passes, func(pass compute.Pass) bool { return pass.When == compute.Simulating }) {
		plan.Warnings = []string{"no pass has `when: simulating`, so the actors stay where they start"}
	}
	return p.features.AddTo(plan), nil
}
