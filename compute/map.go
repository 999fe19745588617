package compute

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/words"
)

// A Map is cells that are 1 wide, from the origin on.
type Map struct {
	Cells image.Point
	Open  []uint32      // a bit for each cell, by rows, set if it is free
	Goals []image.Point // the cells that mapDirection leads to
}

// mapHead starts ThrongAgentsMap.
type mapHead struct {
	Size                                        [2]uint32
	Goals, NearestField, FirstField, FieldWords uint32
	GoalCells                                   [layout.MaxGoals][2]uint32
}

// pack makes the flow fields: one for each goal, and with several, one for the nearest.
func (m *Map) pack(maxWords int) ([]uint32, error) {
	ground, err := terrain.FromBits(m.Cells, m.Open)
	if err != nil {
		return nil, err
	}
	if len(m.Goals) > layout.MaxGoals {
		return nil, fmt.Errorf("it has %d goals, and the limit is %d", len(m.Goals), layout.MaxGoals)
	}
	head := mapHead{
		Size: [2]uint32{uint32(m.Cells.X), uint32(m.Cells.Y)}, Goals: uint32(len(m.Goals)),
		FirstField: uint32(len(ground.Bits())), FieldWords: uint32(terrain.FieldWords(m.Cells)),
	}
	var goals []terrain.Goal
	for i, cell := range m.Goals {
		if err := ground.CheckCell(cell); err != nil {
			return nil, fmt.Errorf("goal %d: %w", i, err)
		}
		head.GoalCells[i] = [2]uint32{uint32(cell.X), uint32(cell.Y)}
		goals = append(goals, terrain.CellGoal(cell))
	}
	if len(goals) > 1 {
		head.NearestField = uint32(len(goals))
		goals = append(goals, terrain.Goal{Cells: m.Goals})
	}
	packed := slices.Concat(words.Of(&head), ground.Bits())
	if size := len(packed) + len(goals)*int(head.FieldWords); size > maxWords {
		const wordsInMiB = 1 << 18
		return nil, fmt.Errorf("its flow fields take %d MiB, but this device binds at most %d: use fewer goals, or a smaller map", size/wordsInMiB, maxWords/wordsInMiB)
	}
	var router terrain.Router
	for _, goal := range goals {
		field, err := router.Flow(context.Background(), ground, goal)
		if err != nil {
			return nil, err
		}
		packed = append(packed, field...)
	}
	return packed, nil
}
