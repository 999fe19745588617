package terrain

import (
	"image"
	"math"
	"sort"
)

// A Region is open cells that reach each other. A blocked cell has NoRegion.
type Region int32

// NoRegion is none.
const NoRegion Region = -1

// Regions tell which cells reach each other. They take memory for each run of open cells in a row, and none for a cell.
type Regions struct {
	runs      []run
	rowStarts []int32 // in runs
}

type run struct {
	from, to int16
	region   Region // until they are all joined, another run of its region
}

// Regions finds them by joining the runs that touch.
func (m *Map) Regions() *Regions {
	r := &Regions{rowStarts: make([]int32, m.Size.Y+1)}
	for y := range m.Size.Y {
		above := int(r.rowStarts[max(y-1, 0)])
		for x := 0; x < m.Size.X; x++ {
			from := x
			for x < m.Size.X && m.isOpen(m.index(image.Pt(x, y))) {
				x++
			}
			if x > from {
				above = r.add(run{int16(from), int16(x), Region(len(r.runs))}, above, int(r.rowStarts[y]))
			}
		}
		r.rowStarts[y+1] = int32(len(r.runs))
	}
	for i := range r.runs {
		r.runs[i].region = r.root(Region(i))
	}
	return r
}

// add joins a run to those above that it touches, and returns the first of them that the next can touch.
func (r *Regions) add(next run, above, end int) int {
	r.runs = append(r.runs, next)
	for above < end && r.runs[above].to <= next.from {
		above++
	}
	for i := above; i < end && r.runs[i].from < next.to; i++ {
		a, b := r.root(Region(i)), r.root(next.region)
		r.runs[max(a, b)].region = min(a, b)
	}
	return above
}

func (r *Regions) root(at Region) Region {
	for r.runs[at].region != at {
		r.runs[at].region = r.runs[r.runs[at].region].region
		at = r.runs[at].region
	}
	return at
}

func (r *Regions) row(y int) []run {
	if y < 0 || y+1 >= len(r.rowStarts) {
		return nil
	}
	return r.runs[r.rowStarts[y]:r.rowStarts[y+1]]
}

// Of is a cell's region.
func (r *Regions) Of(p image.Point) Region {
	row := r.row(p.Y)
	if at := sort.Search(len(row), func(i int) bool { return int(row[i].to) > p.X }); at < len(row) && int(row[at].from) <= p.X {
		return row[at].region
	}
	return NoRegion
}

// each visits the parts of runs that lie within an area.
func (r *Regions) each(area image.Rectangle, visit func(y, from, to int, region Region)) {
	for y := max(area.Min.Y, 0); y < min(area.Max.Y, len(r.rowStarts)); y++ {
		for _, run := range r.row(y) {
			if from, to := max(int(run.from), area.Min.X), min(int(run.to), area.Max.X); from < to {
				visit(y, from, to, run.region)
			}
		}
	}
}

// Largest is the region with the most cells in an area.
func (r *Regions) Largest(area image.Rectangle) Region {
	largest, cells := NoRegion, map[Region]int{}
	r.each(area, func(_, from, to int, region Region) {
		if cells[region] += to - from; cells[region] > cells[largest] {
			largest = region
		}
	})
	return largest
}

// Nearest lists the open cells whose middles are nearest a point, within an area and a region; with NoRegion, within any.
// The point is in half cells, so that it can be a corner or a middle. All that tie are listed, so that no side is favoured.
func (r *Regions) Nearest(halves image.Point, area image.Rectangle, within Region) (nearest []image.Point) {
	least := math.MaxInt
	r.each(area, func(y, from, to int, region Region) {
		if region != within && within != NoRegion {
			return
		}
		clamp := func(x int) int { return min(max(x, from), to-1) }
		for x := clamp((halves.X - 1) >> 1); x <= clamp(halves.X>>1); x++ {
			offset := MiddleOf(image.Pt(x, y)).Sub(halves)
			squared := offset.X*offset.X + offset.Y*offset.Y
			if squared < least {
				least, nearest = squared, nearest[:0]
			}
			if squared == least {
				nearest = append(nearest, image.Pt(x, y))
			}
		}
	})
	return nearest
}

// MiddleOf a cell is in half cells.
func MiddleOf(cell image.Point) image.Point { return cell.Mul(2).Add(image.Pt(1, 1)) }
