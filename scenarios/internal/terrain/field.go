package terrain

import (
	"cmp"
	"fmt"
	"image"
	"math"
)

// A Way is what a field says in one cell: one of the Steps plus one, or one of these.
type Way uint8

const (
	// Stay is for the goal, and for cells from which there is no way to it.
	Stay Way = 0
	// Straight means that the diagonal towards the goal is a shortest way. So is heading for the goal
	// itself, through either cell beside that diagonal, and an army that does so keeps its breadth.
	Straight Way = 9
)

// Steps are the eight neighbours, the diagonal ones last.
var Steps = [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// costs are whole numbers, so that equal ways tie exactly. Their ratio is √2 to eight digits.
var costs = [2]int64{5741, 8119}

// A Field leads from every cell to one goal, by a shortest way that cuts no blocked corner.
type Field struct {
	Goal image.Point
	m    *Map
	ways []Way
}

// Flow returns the field towards an open cell.
func (m *Map) Flow(goal image.Point) *Field { return new(search).flow(m, goal, -1) }

// Way is what the field says in a cell of the map.
func (f *Field) Way(p image.Point) Way { return f.ways[f.m.index(p)] }

// Reaches reports whether the goal can be reached from a cell.
func (f *Field) Reaches(p image.Point) bool { return f.m.Open(p) && (p == f.Goal || f.Way(p) != Stay) }

func (f *Field) towardsGoal(p image.Point) image.Point {
	return image.Pt(cmp.Compare(f.Goal.X, p.X), cmp.Compare(f.Goal.Y, p.Y))
}

// Length follows the field from a cell that reaches the goal.
func (f *Field) Length(p image.Point) float64 {
	var steps [3]int // by how many axes change
	for way := f.Way(p); way != Stay; way = f.Way(p) {
		step := f.towardsGoal(p)
		if way != Straight {
			step = Steps[way-1]
		}
		p = p.Add(step)
		steps[step.X*step.X+step.Y*step.Y]++
	}
	return float64(steps[1]) + math.Sqrt2*float64(steps[2])
}

// AppendWords packs the ways in four bits each, row by row.
func (f *Field) AppendWords(words []uint32) []uint32 {
	for i := range f.m.Size.X * f.m.Size.Y {
		if i%8 == 0 {
			words = append(words, 0)
		}
		words[len(words)-1] |= uint32(f.Way(image.Pt(i%f.m.Size.X, i/f.m.Size.X))) << (i % 8 * 4)
	}
	return words
}

// A search is Dijkstra's, with memory to reuse. With only two costs, a plain queue for each stays
// in order, so it needs no heap.
type search struct {
	distance []int64
	ways     []Way
	queues   [2][]visit
}

type visit struct {
	at       int
	distance int64
}

// flow stops early once it has settled the cell with that index, if there is one.
func (s *search) flow(m *Map, goal image.Point, until int) *Field {
	if s.ways == nil {
		s.distance, s.ways = make([]int64, len(m.open)), make([]Way, len(m.open))
	}
	clear(s.ways)
	clear(s.distance) // 0 is not reached yet, so the goal is at 1
	f, stride := &Field{goal, m, s.ways}, m.Size.X+2
	s.distance[m.index(goal)] = 1
	s.queues = [2][]visit{append(s.queues[0][:0], visit{m.index(goal), 1}), s.queues[1][:0]}
	for heads := [2]int{}; heads[0] < len(s.queues[0]) || heads[1] < len(s.queues[1]); {
		q := 0
		if heads[0] == len(s.queues[0]) || heads[1] < len(s.queues[1]) && s.queues[1][heads[1]].distance < s.queues[0][heads[0]].distance {
			q = 1
		}
		v := s.queues[q][heads[q]]
		if heads[q]++; v.at == until {
			break
		} else if v.distance == s.distance[v.at] {
			s.spread(f, v, image.Pt(v.at%stride-1, v.at/stride-1))
		}
	}
	return f
}

// spread offers each neighbour the step to a settled cell.
func (s *search) spread(f *Field, v visit, p image.Point) {
	open, stride := f.m.open, f.m.Size.X+2
	for i, step := range Steps {
		from, kind := v.at-step.Y*stride-step.X, i/4
		distance, known := v.distance+costs[kind], s.distance[from]
		if known != 0 && distance > known || !open[from] || !open[v.at-step.X] || !open[v.at-step.Y*stride] {
			continue
		}
		if distance != known {
			s.distance[from], s.ways[from] = distance, Way(i+1)
			s.queues[kind] = append(s.queues[kind], visit{from, distance})
		}
		if kind == 1 && step == f.towardsGoal(p.Sub(step)) {
			s.ways[from] = Straight
		}
	}
}

// CheckCell says why a unit cannot stand in a cell.
func (m *Map) CheckCell(p image.Point) error {
	if !p.In(m.Bounds()) {
		return fmt.Errorf("%v is outside the map, which is %d by %d", p, m.Size.X, m.Size.Y)
	}
	if !m.Open(p) {
		return fmt.Errorf("%v is blocked", p)
	}
	return nil
}

// Heart is the cell nearest the map's middle, among those of its largest open region.
func (m *Map) Heart() (heart image.Point, ok bool) {
	seen, largest := make([]bool, len(m.open)), 0
	away := func(p image.Point) int { d := p.Sub(m.Size.Div(2)); return d.X*d.X + d.Y*d.Y }
	for i := range m.Size.X * m.Size.Y {
		nearest, size := image.Pt(i%m.Size.X, i/m.Size.X), 0
		for stack := []image.Point{nearest}; len(stack) > 0; {
			p := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !m.open[m.index(p)] || seen[m.index(p)] {
				continue
			}
			seen[m.index(p)], size = true, size+1
			if away(p) < away(nearest) {
				nearest = p
			}
			stack = append(stack, p.Add(Steps[0]), p.Add(Steps[1]), p.Add(Steps[2]), p.Add(Steps[3]))
		}
		if size > largest {
			heart, largest = nearest, size
		}
	}
	return heart, largest > 0
}
