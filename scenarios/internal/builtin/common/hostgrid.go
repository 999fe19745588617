package common

// A Cell may lie outside the grid, and then counts as the nearest on its edge.
type Cell [3]int

// A HostGrid is a uniform grid in plain Go, with clamped cells. Clear it, add the items, and sort it.
type HostGrid[T any] struct {
	Cells         [3]int
	starts        []int32
	cells         []int32
	added, sorted []T
}

func (g *HostGrid[T]) clamp(c Cell) Cell {
	return Cell{min(max(c[0], 0), g.Cells[0]-1), min(max(c[1], 0), g.Cells[1]-1), min(max(c[2], 0), g.Cells[2]-1)}
}

func (g *HostGrid[T]) index(x, y, z int) int { return (z*g.Cells[1]+y)*g.Cells[0] + x }

// Clear empties the grid.
func (g *HostGrid[T]) Clear() { g.cells, g.added = g.cells[:0], g.added[:0] }

// Add puts an item in a cell.
func (g *HostGrid[T]) Add(cell Cell, item T) {
	c := g.clamp(cell)
	g.cells, g.added = append(g.cells, int32(g.index(c[0], c[1], c[2]))), append(g.added, item)
}

// Sort returns the items by cell.
func (g *HostGrid[T]) Sort() []T {
	if g.starts == nil {
		g.starts = make([]int32, g.Cells[0]*g.Cells[1]*g.Cells[2]+2)
	}
	// Counting two places on, and filling from one place on, leaves each cell's start in its own.
	clear(g.starts)
	for _, cell := range g.cells {
		g.starts[cell+2]++
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.sorted = append(g.sorted[:0], g.added...)
	for i, cell := range g.cells {
		g.sorted[g.starts[cell+1]] = g.added[i]
		g.starts[cell+1]++
	}
	return g.sorted
}

// AppendRows appends the items of a box of cells, a row at a time.
func (g *HostGrid[T]) AppendRows(rows [][]T, low, high Cell) [][]T {
	low, high = g.clamp(low), g.clamp(high)
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			rows = append(rows, g.sorted[g.starts[g.index(low[0], y, z)]:g.starts[g.index(high[0], y, z)+1]])
		}
	}
	return rows
}
