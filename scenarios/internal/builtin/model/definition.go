package model

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/drawing"
	"github.com/throng/throng/scenarios/model"
)

// Definition is the scenario.
var Definition = define.Scenario{
	Name:  "model",
	About: "Copies of a glTF model stand on a grid, and play its animations.",
	New:   func() define.Planner { return &planner{animation: "all", view: drawing.DefaultView()} },
}

type planner struct {
	file, animation string
	spacing         float64
	view            drawing.View
	features        *common.Features
}

func (p *planner) Settings(run *define.Run) []define.Setting {
	run.Actors, p.features = 1, common.NewFeatures(run)
	return slices.Concat([]define.Setting{
		run.ActorsSetting(),
		{Name: "gltf", Value: define.InputFile(&p.file, model.Includes), Help: "the .gltf or .glb file; in a scenario file, relative to that file"},
		{Name: "animation", Argument: "INDEX|NAME", Value: define.Text(&p.animation, nil), Help: "the animation to play; or all, or none"},
		{Name: "spacing", Argument: "DISTANCE", Value: define.Number(&p.spacing, 0, common.Farthest), Help: "from one copy to the next; 0 is a quarter more than the model's width"},
	}, p.view.Settings(), p.features.CullingSettings())
}

func (p *planner) Plan(_ context.Context, run *define.Run) (*define.Plan, error) {
	if p.file == "" {
		return nil, errors.New("the scenario model needs a file: use --gltf FILE, or the key `gltf`")
	}
	if err := p.view.Check(); err != nil {
		return nil, err
	}
	m, err := model.Load(p.file, model.Options{Animation: p.animation, CheckMemory: run.CheckMemory})
	if err != nil {
		return nil, err
	}
	animation, err := m.Animation()
	if err != nil {
		return nil, err
	}
	warnings := m.Warnings
	for _, warning := range animation.Warnings {
		warnings = append(warnings, "--animation: "+warning)
	}
	run.Primitives = max(m.Meshes, 1) // the features write a draw for each
	if _, err := p.features.Options(); err != nil {
		return nil, err
	}
	s := &scenario{Model: m, animation: animation, grid: newGrid(m, run.Actors, p.spacing), tickHz: run.TickHz}
	camera := &camera{scenario: s, view: p.view}
	return p.features.AddTo(define.Plan{
		Title: fmt.Sprintf("%d of %q, each with %d primitives and %d animation channels", run.Actors, filepath.Base(p.file), len(m.Parts), animation.Channels),
		Input: m.Hash, Files: m.Files, Warnings: warnings,
		Size: s.size, Start: s.start, Configure: s.configure, Begin: camera.begin, Simulate: s.simulate, Apply: s.apply,
		Node: s.node, Picture: func() define.Picture { return define.Picture{Draw: camera.draw} },
		Checks: define.Checks{Expected: s.expected},
	}), nil
}
