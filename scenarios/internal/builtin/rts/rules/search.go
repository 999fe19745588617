package rules

import (
	"math/bits"
	"slices"
)

// sort fills the grid by counting. Counting two places on, and filling from one place on, leaves each cell's start in its own.
func (w *World) sort() {
	cells := int(w.Cells.X*w.Cells.Y) * int(w.Layers)
	w.starts = slices.Grow(w.starts[:0], cells+2)[:cells+2]
	clear(w.starts)
	for slot := range w.Units {
		if u := &w.Units[slot]; u.Health > 0 {
			w.starts[w.cellOf(u)+2]++
		}
	}
	living := int32(0)
	for i, count := range w.starts {
		living += count
		w.starts[i] = living
	}
	w.sorted = slices.Grow(w.sorted[:0], int(living))[:living]
	for slot := range w.Units {
		if u := &w.Units[slot]; u.Health > 0 {
			next := &w.starts[w.cellOf(u)+1]
			w.sorted[*next] = w.neighbourOf(uint32(slot), u)
			*next++
		}
	}
}

// near lists all in some layers that may be within a radius. The list holds until the next call.
func (w *World) near(layers uint32, centre Vec, radius int32) []*neighbour {
	radius += roundingMargin
	low := centre.Plus(-radius).clamp(Vec{}, centre)
	high := centre.Plus(radius)
	firstColumn, lastColumn := low.X>>w.CellShift, min(high.X>>w.CellShift, w.Cells.X-1)
	firstRow, lastRow := low.Y>>w.CellShift, min(high.Y>>w.CellShift, w.Cells.Y-1)
	found := w.found[:0]
	for layers &= 1<<w.Layers - 1; layers != 0; layers &= layers - 1 {
		for y := firstRow; y <= lastRow; y++ {
			start := w.cellIndex(uint32(bits.TrailingZeros32(layers)), 0, y)
			row := w.sorted[w.starts[start+firstColumn]:w.starts[start+lastColumn+1]]
			for i := range row {
				x, y := int64(row[i].position.X-centre.X), int64(row[i].position.Y-centre.Y)
				if x*x+y*y <= int64(radius)*int64(radius) {
					found = append(found, &row[i])
				}
			}
		}
	}
	w.found = found
	return found
}
