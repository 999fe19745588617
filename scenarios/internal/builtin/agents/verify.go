package agents

import (
	_ "embed"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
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

func (s *scenario) describeAudit() string {
	if s.grid == nil {
		return "finite positions"
	}
	return "neighbours"
}

// audit cannot know the user's rules. It wants finite positions, and the right neighbours.
func (s *scenario) audit(c *capture.Capture) error {
	positions, err := capture.Elements[mgl32.Vec3](c, "position")
	probes, failed := capture.Elements[probe](c, probeName)
	if err = errors.Join(err, failed); err != nil {
		return err
	}
	if slot := slices.IndexFunc(positions, func(p mgl32.Vec3) bool { return !isFinite(p) }); slot >= 0 {
		return fmt.Errorf("actor %d is at %v", slot, positions[slot])
	}
	before, consecutive := s.audited, c.Frames == s.auditedFrames+1
	if s.audited, s.auditedFrames = positions, c.Frames; before == nil || s.grid == nil { // no frame has filled the probes
		return nil
	}
	for slot, p := range probes {
		if consecutive && p.Position != before[slot] {
			return fmt.Errorf("the grid has actor %d at %v, but it started the frame at %v", slot, p.Position, before[slot])
		}
	}
	return checkNeighbours(probes, float64(s.grid.CellSize))
}

// checkNeighbours lets those at the very edge of the radius count or not.
func checkNeighbours(probes []probe, radius float64) error {
	const edge = 4 * 0x1p-23 // the rounding of a squared distance and a squared radius, as a share of the radius
	cellOf := func(p mgl32.Vec3) (cell [3]float64) {
		for axis, v := range p {
			cell[axis] = math.Floor(float64(v) / (radius * (1 + edge)))
		}
		return cell
	}
	cells := map[[3]float64][]int{}
	for slot, p := range probes {
		cells[cellOf(p.Position)] = append(cells[cellOf(p.Position)], slot)
	}
	for slot, p := range probes {
		var certain, doubtful tally
		for cell := range around(cellOf(p.Position)) {
			for _, other := range cells[cell] {
				switch d := distance(probes[other].Position, p.Position); {
				case math.Abs(d-radius) <= edge*radius:
					doubtful.add(other)
				case d < radius:
					certain.add(other)
				}
			}
		}
		if !p.fits(certain, doubtful) {
			return fmt.Errorf("actor %d has %d neighbours with IDs that add up to %d on the device, but %d and %d in the model", slot, p.Count, p.Sum, certain.count, certain.sum)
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

func distance(a, b mgl32.Vec3) float64 {
	var square float64
	for axis := range a {
		gap := float64(a[axis]) - float64(b[axis])
		square += gap * gap
	}
	return math.Sqrt(square)
}

// around yields a cell and those that touch it, each once, even so far out that a step is lost in rounding.
func around(cell [3]float64) iter.Seq[[3]float64] {
	return func(yield func([3]float64) bool) {
		for i := range 27 {
			next, distinct := cell, true
			for axis, step := range [3]int{i%3 - 1, i/3%3 - 1, i/9 - 1} {
				next[axis] += float64(step)
				distinct = distinct && (step == 0 || next[axis] != cell[axis])
			}
			if distinct && !yield(next) {
				return
			}
		}
	}
}
