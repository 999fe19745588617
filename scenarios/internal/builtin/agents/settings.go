package agents

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

const pictureColors = 8

type planner struct {
	extent   []float64
	cell     float64 // 0 for no grid
	from     string
	decimal  cells.Mark
	capacity int // 0 for as many as there are at the start
	wrap     bool
	mapFile  string
	goals    []image.Point

	counters, stopAtZero []string

	colors   string
	legend   []string
	features *common.Features
}

func (p *planner) Settings(run *define.Run) []define.Setting {
	run.Actors, p.features = 10_000, common.NewFeatures(run)
	return append([]define.Setting{
		run.ActorsSetting(), common.PrimitivesSetting(run), run.SeedSetting(),
		{Name: "extent", Argument: "X,Y,Z", Value: define.Numbers(&p.extent, 3, 0, common.Farthest), Help: "the sides of the centred box that the actors start in"},
		{Name: "grid", Argument: "cell=SIZE", Value: define.Mapping(define.Key{Name: "cell", Required: true, Value: define.Parsed(&p.cell, formatCell, parseCell)}),
			Help: "a grid for neighbours.glsl; searches are fastest with a radius near its cell size"},
		{Name: "from", Value: define.InputFile(&p.from, nil), Help: "a table of the actors to start with: x, y, perhaps z, and columns named after per-actor buffers"},
		{Name: "decimal", NoWork: true, Value: define.Choice(&p.decimal, cells.MarkNames...), Help: "that table's decimal mark; the other one may group thousands"},
		{Name: "capacity", MayChangeOnResume: true, Value: define.OptionalInt(&p.capacity, 0), Help: "the most actors that may be alive; by default, as many as at the start"},
		{Name: "wrap", Value: define.Switch(&p.wrap), Help: "space wraps round the extent, or the map"},
		{Name: "map", Value: define.InputFile(&p.mapFile, nil), Help: "a Moving AI grid map for mapOpen, which takes the place of the extent"},
		{Name: "goals", Argument: "X,Y,...", Value: define.Parsed(&p.goals, formatGoals, parseGoals), Help: "cells of the map that mapDirection leads to"},
		{Name: "counters", Argument: "NAME,...", Value: nameList(&p.counters, layout.MaxCounters), Help: "what addCount adds to; each is a column of the CSV"},
		{Name: "stop-at-zero", Argument: "NAME,...", MayChangeOnResume: true, Value: nameList(&p.stopAtZero, layout.MaxCounters), Help: "end the run with the frame that leaves one of these counters at 0"},
		{Name: "colors", Argument: "BUFFER", NoWork: true, Value: define.Text(&p.colors, nil), Help: "a buffer with a uint for each actor, which picks one of eight colours in pictures"},
		{Name: "legend", Argument: "NAME,...", NoWork: true, Value: nameList(&p.legend, pictureColors), Help: "the names of those colours"},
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

func nameList(into *[]string, most int) define.Value {
	format := func(names []string) string { return strings.Join(names, ",") }
	return define.Parsed(into, format, func(text string) (names []string, _ error) {
		text = strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")
		if text == "" {
			return nil, nil
		}
		for name := range strings.SplitSeq(text, ",") {
			names = append(names, strings.TrimSpace(name))
		}
		if len(names) > most || slices.Contains(names, "") {
			return nil, fmt.Errorf("expected up to %d names, with commas between them", most)
		}
		return names, nil
	})
}

func formatGoals(goals []image.Point) string {
	if len(goals) == 0 {
		return ""
	}
	var pairs []string
	for _, goal := range goals {
		pairs = append(pairs, fmt.Sprintf("[%d, %d]", goal.X, goal.Y))
	}
	return "[" + strings.Join(pairs, ", ") + "]"
}

// parseGoals takes any point for the cell that it lies in.
func parseGoals(text string) (goals []image.Point, _ error) {
	numbers := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[], ", c) })
	if len(numbers) > 2*layout.MaxGoals {
		return nil, fmt.Errorf("there are more goals than the limit of %d", layout.MaxGoals)
	}
	for pair := range slices.Chunk(numbers, 2) {
		var point []float64
		if err := define.Numbers(&point, 2, 0, terrain.MaxSide).Set(strings.Join(pair, ",")); err != nil {
			return nil, fmt.Errorf("expected cells such as [[3, 40], [97, 40]]: %w", err)
		}
		goals = append(goals, image.Pt(int(point[0]), int(point[1])))
	}
	return goals, nil
}
