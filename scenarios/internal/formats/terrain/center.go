package terrain

import "image"

// Center is the cell nearest the map's middle, among those of its largest open region.
func (m *Map) Center() (heart image.Point, ok bool) {
	trail, largest := make([]uint8, m.Size.X*m.Size.Y), 0
	for y := range m.Size.Y {
		for x := range m.Size.X {
			if nearest, size := m.explore(image.Pt(x, y), trail); size > largest {
				heart, largest = nearest, size
			}
		}
	}
	return heart, largest > 0
}

// explore walks a region that has no trail yet, depth first, which decides between cells that are
// as near. The trail takes the place of a stack: it has the step into each cell, plus one.
func (m *Map) explore(p image.Point, trail []uint8) (nearest image.Point, size int) {
	const start = 5
	isNew := func(p image.Point) bool { return m.Open(p) && trail[m.index(p)] == 0 }
	away := func(p image.Point) int { d := p.Sub(m.Size.Div(2)); return d.X*d.X + d.Y*d.Y }
	if !isNew(p) {
		return p, 0
	}
	nearest, size, trail[m.index(p)] = p, 1, start
	for step := 3; ; step-- {
		switch {
		case step >= 0 && isNew(p.Add(Steps[step])):
			p = p.Add(Steps[step])
			if trail[m.index(p)], size, step = uint8(step+1), size+1, 4; away(p) < away(nearest) {
				nearest = p
			}
		case step >= 0:
		case trail[m.index(p)] == start:
			return nearest, size
		default:
			step = int(trail[m.index(p)]) - 1
			p = p.Sub(Steps[step])
		}
	}
}
