package agents

import (
	_ "embed"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

//go:embed probe.spv
var probeShader []byte

const probeName = "grid_probe"

// A probe is an actor's position at the start of a frame, with the count of its neighbours within one
// cell size, and the sum of their IDs.
type probe struct {
	Position   mgl32.Vec3
	Count, Sum uint32
}

func (s *scenario) addProbe(options *compute.Options) {
	probes := compute.BufferOf[probe](probeName, primitives.Actors)
	probes.StartsAfresh = true
	options.Buffers = append(options.Buffers, probes)
	options.Passes = append(options.Passes, s.grid.Bind(compute.Pass{
		Name: probeName, SPIRV: probeShader, When: compute.Simulating, Buffers: []string{probeName},
		Constants: []compute.Constant{{Name: "radius", Values: []float64{float64(s.grid.CellSize)}}},
	}))
}

// A sighting is a live actor's probe.
type sighting struct {
	slot int
	probe
}

// A lattice has cells that are at least a radius wide. Along an axis that wraps, they go round.
type lattice struct{ period, width, count [3]float64 }

func newLattice(radius float64, period mgl32.Vec3) (l lattice) {
	for axis, side := range period {
		l.period[axis], l.width[axis] = float64(side), radius
		if side > 0 {
			l.count[axis] = max(math.Floor(l.period[axis]/radius), 1)
			l.width[axis] = l.period[axis] / l.count[axis]
		}
	}
	return l
}

func (l *lattice) goRound(axis int, cell float64) float64 {
	if l.count[axis] == 0 {
		return cell
	}
	return cell - l.count[axis]*math.Floor(cell/l.count[axis])
}

func (l *lattice) cellOf(p mgl32.Vec3) (cell [3]float64) {
	for axis, v := range p {
		cell[axis] = l.goRound(axis, math.Floor(float64(v)/l.width[axis]))
	}
	return cell
}

// around lists a cell and those that touch it, each once, even so far out that a step is lost in rounding.
func (l *lattice) around(cell [3]float64) (cells [][3]float64) {
	for i := range 27 {
		next := cell
		for axis, step := range [3]int{i%3 - 1, i/3%3 - 1, i/9 - 1} {
			next[axis] = l.goRound(axis, cell[axis]+float64(step))
		}
		if !slices.Contains(cells, next) {
			cells = append(cells, next)
		}
	}
	return cells
}

func (l *lattice) distance(a, b mgl32.Vec3) float64 {
	var square float64
	for axis, period := range l.period {
		gap := float64(a[axis]) - float64(b[axis])
		if period > 0 {
			gap = math.Remainder(gap, period)
		}
		square += gap * gap
	}
	return math.Sqrt(square)
}

// checkNeighbours lets those at the very edge of the radius count or not.
func checkNeighbours(all []sighting, radius float64, period mgl32.Vec3) error {
	const rounding = 0x1p-23
	edge := rounding * (4*radius + float64(period.Len())) // that of a squared distance and a squared radius, and of an image
	l, cells := newLattice(radius+edge, period), map[[3]float64][]sighting{}
	for _, s := range all {
		cells[l.cellOf(s.Position)] = append(cells[l.cellOf(s.Position)], s)
	}
	for _, s := range all {
		var certain, doubtful tally
		for _, cell := range l.around(l.cellOf(s.Position)) {
			for _, other := range cells[cell] {
				switch d := l.distance(other.Position, s.Position); {
				case math.Abs(d-radius) <= edge:
					doubtful.add(other.slot)
				case d < radius:
					certain.add(other.slot)
				}
			}
		}
		if !s.fits(certain, doubtful) {
			return fmt.Errorf("actor %d has %d neighbours with IDs that add up to %d on the device, but %d and %d in the model", s.slot, s.Count, s.Sum, certain.count, certain.sum)
		}
	}
	return nil
}

type tally struct{ count, sum uint32 }

func (t *tally) add(id int) { t.count, t.sum = t.count+1, t.sum+uint32(id) }

// fits knows the sum only if the device took none of the doubtful, or all.
func (p probe) fits(certain, doubtful tally) bool {
	switch p.Count {
	case certain.count:
		return p.Sum == certain.sum
	case certain.count + doubtful.count:
		return p.Sum == certain.sum+doubtful.sum
	}
	return p.Count > certain.count && p.Count < certain.count+doubtful.count
}
