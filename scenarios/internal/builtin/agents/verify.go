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
	options.Buffers = append(options.Buffers, compute.BufferOf[probe](probeName, primitives.Actors))
	options.Passes = append(options.Passes, s.grid.Bind(compute.Pass{
		Name: probeName, SPIRV: probeShader, When: compute.Simulating, Buffers: []string{probeName},
		Constants: []compute.Constant{{Name: "radius", Values: []float64{float64(s.grid.CellSize)}}},
	}))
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
	if s.audited, s.auditedFrames = positions, c.Frames; c.Frames == 0 || s.grid == nil {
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
	const edge = 1e-5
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
		var count, sum, doubtful uint32
		for cell := range around(cellOf(p.Position)) {
			for _, other := range cells[cell] {
				if distance := float64(probes[other].Position.Sub(p.Position).Len()); math.Abs(distance-radius) <= edge*radius {
					doubtful++
				} else if distance < radius {
					count, sum = count+1, sum+uint32(other)
				}
			}
		}
		if p.Count < count || p.Count > count+doubtful || doubtful == 0 && p.Sum != sum {
			return fmt.Errorf("actor %d has %d neighbours with IDs that add up to %d on the device, but %d and %d in the model", slot, p.Count, p.Sum, count, sum)
		}
	}
	return nil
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
