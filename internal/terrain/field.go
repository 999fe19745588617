package terrain

import (
	"cmp"
	"context"
	"image"
)

// A Way is what a field says in one cell: one of the Steps plus one, or one of these.
type Way uint8

const (
	// NoWay is for cells from which the goal cannot be reached.
	NoWay Way = 0
	// Straight means that the diagonal towards the goal's Aim is a shortest way. So is heading for the aim
	// itself, through either cell beside that diagonal, and an army that does so keeps its breadth.
	Straight Way = 9
	// Here is for the goal's own cells.
	Here Way = 10
)

// Steps are the eight neighbours, the diagonal ones last.
var Steps = [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// A Goal is where a field leads.
type Goal struct {
	Cells []image.Point   // each way ends at the nearest of these that is open
	Aim   image.Rectangle // if it is empty, no way is Straight
}

// CellGoal is one cell.
func CellGoal(cell image.Point) Goal {
	return Goal{Cells: []image.Point{cell}, Aim: image.Rectangle{cell, cell.Add(image.Pt(1, 1))}}
}

// towards is the step from a cell to the aim.
func (g Goal) towards(p image.Point) image.Point {
	if g.Aim.Empty() {
		return image.Point{}
	}
	x := min(max(p.X, g.Aim.Min.X), g.Aim.Max.X-1)
	y := min(max(p.Y, g.Aim.Min.Y), g.Aim.Max.Y-1)
	return image.Pt(cmp.Compare(x, p.X), cmp.Compare(y, p.Y))
}

// A Field leads from every cell to a goal, by a shortest way that cuts no blocked corner. It has a Way of four bits
// for each cell, row by row.
type Field []uint32

// FieldWords is the size of a field on a map of that size.
func FieldWords(size image.Point) int { return (size.X*size.Y + 7) / 8 }

// Way is what the field says in the cell with that index.
func (f Field) Way(cell int) Way { return Way(f[cell/8] >> (cell % 8 * 4) & 15) }

// A Router makes a map's fields, with memory that it keeps.
type Router struct {
	m      *Map
	search *search
}

// Flow returns the field towards a goal.
func (r *Router) Flow(ctx context.Context, m *Map, goal Goal) (Field, error) {
	if r.m != m {
		r.search = nil // before the next takes its memory
		r.m, r.search = m, newSearch(m)
	}
	if err := r.search.run(ctx, goal, nowhere); err != nil {
		return nil, err
	}
	field := make(Field, FieldWords(m.Size))
	r.search.pack(field)
	return field, nil
}
