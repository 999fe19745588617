package terrain

import "image"

// Eroded is the map as a square of so many cells finds it. A cell is open if the square fits with its top left there.
func (m *Map) Eroded(side int) *Map {
	if side <= 1 {
		return m
	}
	eroded, heights := newMap(m.Size), make([]int, m.Size.X)
	for y := m.Size.Y - 1; y >= 0; y-- {
		width := 0
		for x := m.Size.X - 1; x >= 0; x-- {
			index := m.index(image.Pt(x, y))
			if width, heights[x] = width+1, heights[x]+1; !m.isOpen(index) {
				heights[x] = 0
			}
			if heights[x] < side {
				width = 0
			}
			if width >= side {
				eroded.setOpen(index)
			}
		}
	}
	return eroded
}

// CornerWords is the size of a map's corners.
func CornerWords(size image.Point) int { return FieldWords(size.Add(image.Pt(1, 1))) }

// Corners has four bits for each corner of a cell, with one more row and column than there are cells. A bit is set for each blocked
// cell around that corner. Both go row by row.
func (m *Map) Corners() []uint32 {
	const aboveRight, belowRight = 2, 8
	words := make([]uint32, CornerWords(m.Size))
	for y, at := 0, 0; y <= m.Size.Y; y++ {
		blocked := uint32(aboveRight | belowRight)
		for x := 0; x <= m.Size.X; x, at = x+1, at+1 {
			blocked = blocked & (aboveRight | belowRight) >> 1
			if !m.Open(image.Pt(x, y-1)) {
				blocked |= aboveRight
			}
			if !m.Open(image.Pt(x, y)) {
				blocked |= belowRight
			}
			words[at/8] |= blocked << (at % 8 * 4)
		}
	}
	return words
}
