package terrain

import (
	"context"
	"image"
	"math"

	"github.com/throng/throng/internal/pages"
)

// costs are whole numbers, so that equal ways tie exactly. Their ratio is √2 to eight digits.
var costs = [2]int64{5741, 8119}

// SearchBytes is what a search takes for each cell of its map.
const SearchBytes = 4

// A search is Dijkstra's, with memory to reuse. With only two costs, a plain queue for each stays
// in order, so it needs no heap.
type search struct {
	size   image.Point
	stride int
	marks  []mark // with a closed border all round, so that a neighbour needs no check
	goal   Goal
	queues [2]queue
}

// A mark is all that a search knows of a cell, in one place since the front misses the cache at every step.
type mark struct {
	distance uint16 // its low bits are enough, as it is only held against distances within two steps of it
	way      Way
	state    uint8
}

const (
	blocked = iota
	unreached
	reached
)

// newSearch starts each row a cache line further on, or the cells of a column would all share a few sets.
func newSearch(m *Map) *search {
	const line = 64 / SearchBytes
	s := &search{size: m.Size, stride: ((m.Size.X+2+line-1)/line | 1) * line}
	s.marks = make([]mark, s.stride*(m.Size.Y+2))
	pages.Advise(s.marks)
	for y := range m.Size.Y {
		for x, row := 0, s.row(y); x < len(row); x++ {
			if m.isOpen(m.index(image.Pt(x, y))) {
				row[x].state = unreached
			}
		}
	}
	return s
}

func (s *search) index(p image.Point) int { return (p.Y+1)*s.stride + p.X + 1 }

func (s *search) row(y int) []mark { return s.marks[s.index(image.Pt(0, y)):][:s.size.X] }

type visit struct {
	at       image.Point
	distance int64
}

type queue struct {
	visits []visit
	head   int
}

func (q *queue) empty() bool { return q.head == len(q.visits) }

func (q *queue) pop() visit {
	v := q.visits[q.head]
	if q.head++; q.head > 1024 && 2*q.head > len(q.visits) { // so that it holds only the front
		q.visits, q.head = append(q.visits[:0], q.visits[q.head:]...), 0
	}
	return v
}

var nowhere = image.Pt(-1, -1)

// run stops early once it has settled a cell.
func (s *search) run(ctx context.Context, goal Goal, until image.Point) error {
	straight, diagonal := &s.queues[0], &s.queues[1]
	for i, m := range s.marks {
		s.marks[i] = mark{state: min(m.state, unreached)}
	}
	s.goal = goal
	*straight, *diagonal = queue{visits: straight.visits[:0]}, queue{visits: diagonal.visits[:0]}
	for _, cell := range goal.Cells {
		if cell.In(image.Rectangle{Max: s.size}) && s.marks[s.index(cell)].state == unreached {
			s.marks[s.index(cell)] = mark{way: Here, state: reached}
			straight.visits = append(straight.visits, visit{at: cell})
		}
	}
	for count := 0; !straight.empty() || !diagonal.empty(); count++ {
		if count%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		next := straight
		if straight.empty() || !diagonal.empty() && diagonal.visits[diagonal.head].distance < straight.visits[straight.head].distance {
			next = diagonal
		}
		if v := next.pop(); v.at == until {
			break
		} else if uint16(v.distance) == s.marks[s.index(v.at)].distance {
			s.spread(v)
		}
	}
	return nil
}

// spread offers each neighbour the step to a settled cell.
func (s *search) spread(v visit) {
	at := s.index(v.at)
	for i, step := range Steps {
		from, kind := &s.marks[at-step.Y*s.stride-step.X], i/4
		offer := uint16(v.distance + costs[kind])
		if from.state == blocked || from.state == reached && int16(offer-from.distance) > 0 ||
			s.marks[at-step.X].state == blocked || s.marks[at-step.Y*s.stride].state == blocked {
			continue
		}
		p := v.at.Sub(step)
		if from.state == unreached || offer != from.distance {
			*from, s.queues[kind].visits = mark{offer, Way(i + 1), reached}, append(s.queues[kind].visits, visit{p, v.distance + costs[kind]})
		}
		if kind == 1 && step == s.goal.towards(p) {
			from.way = Straight
		}
	}
}

// pack fills a field's words, which are zero.
func (s *search) pack(words []uint32) {
	for y := range s.size.Y {
		for x, m := range s.row(y) {
			cell := uint(y*s.size.X + x)
			words[cell/8] |= uint32(m.way) << (cell % 8 * 4)
		}
	}
}

// length follows the ways to the goal. It is negative if there are none.
func (s *search) length(p image.Point) float64 {
	if s.marks[s.index(p)].state != reached {
		return -1
	}
	var steps [3]int // by how many axes change
	for way := s.marks[s.index(p)].way; way != Here; way = s.marks[s.index(p)].way {
		step := s.goal.towards(p)
		if way != Straight {
			step = Steps[way-1]
		}
		p = p.Add(step)
		steps[step.X*step.X+step.Y*step.Y]++
	}
	return float64(steps[1]) + math.Sqrt2*float64(steps[2])
}
