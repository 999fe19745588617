// Package circles is the benchmark of that name that FLAME GPU 2 publishes: agents that push their
// near neighbours away and pull the farther ones in.
package circles

import (
	"math"

	_ "embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

const (
	radius   = 2
	strength = 0.05

	slicesInARadius = 8 // along x, on the device; that makes about as many cells as agents
)

var (
	//go:embed insert.spv
	insertShader []byte
	//go:embed step.spv
	stepShader []byte
)

// A Scenario moves the agents, in float32. Sums depend on the order of threads, so on the device
// its last bits may differ between runs.
type Scenario struct {
	common.Options
	OnDevice bool

	halfSide  float32
	ids       []primitives.ID
	positions []mgl32.Vec3
	grid      common.HostGrid[agent]
	rows      [][]agent

	audited       []mgl32.Vec3
	auditedFrames int
}

type agent struct {
	position mgl32.Vec3
	slot     int32
}

// space is a cube that has a unit of volume for each agent.
func (s *Scenario) space() (side float32, shape [3]int) {
	side = float32(math.Cbrt(float64(s.Actors)))
	cells := max(int(math.Ceil(float64(side)/radius)), 1)
	return side, [3]int{cells, cells, cells}
}

// Size follows from the settings.
func (s *Scenario) Size() *define.Size {
	const listed, sorted = 40, 60 // bytes for an agent, in lists that grow
	if !s.OnDevice {
		size := s.SizeOf(s.Actors, common.Churn{Moved: s.Actors})
		size.HostBytes = (listed + sorted) * s.Actors
		return size
	}
	size := s.SizeOf(s.Actors, common.Churn{})
	var options compute.Options
	_ = s.Configure(&options) // if it has too many cells, it has too many actors
	size.AddBuffers(options.Buffers...)
	size.Simulates = len(options.Passes) > 0
	size.HostBytes = listed * s.Actors
	return size
}

// Start scatters the agents.
func (s *Scenario) Start(scene *primitives.Scene, _ *profiling.Recorder) error {
	side, shape := s.space()
	random := s.Random()
	s.halfSide, s.grid.Cells = side/2, shape
	for range s.Actors {
		actor := primitives.Actor{Position: mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(side)}
		if s.OnDevice {
			actor.Owner = primitives.Device
		}
		id, err := scene.Spawn(actor)
		if err != nil {
			return err
		}
		s.ids, s.positions = append(s.ids, id), append(s.positions, actor.Position)
	}
	return nil
}

// Configure adds no passes under host motion.
func (s *Scenario) Configure(options *compute.Options) error {
	if !s.OnDevice || s.Actors == 0 {
		return nil
	}
	side, cells := s.space()
	cells[0] *= slicesInARadius
	constants := []compute.Constant{
		{Name: "radius", Values: []float64{radius}}, {Name: "slice", Values: []float64{float64(radius) / slicesInARadius}},
		{Name: "strength", Values: []float64{strength}}, {Name: "halfSide", Values: []float64{float64(side / 2)}},
	}
	g := grid.Grid{Name: "grid", Cells: cells, Unordered: true, Fill: compute.Pass{Name: "grid_insert", SPIRV: insertShader, Constants: constants}}
	err := g.AddTo(options)
	options.Passes = append(options.Passes, g.Bind(compute.Pass{Name: "circles", SPIRV: stepShader, When: compute.Simulating, Constants: constants}))
	return err
}

func (s *Scenario) cellOf(p mgl32.Vec3, offset float32) (cell common.Cell) {
	for axis := range cell {
		cell[axis] = int(math.Floor(float64(p[axis]+offset+s.halfSide) / radius))
	}
	return cell
}

func (s *Scenario) sort(positions []mgl32.Vec3) []agent {
	s.grid.Clear()
	for slot, p := range positions {
		s.grid.Add(s.cellOf(p, 0), agent{p, int32(slot)})
	}
	return s.grid.Sort()
}

// move returns where an agent goes.
func (s *Scenario) move(from mgl32.Vec3) mgl32.Vec3 {
	const edge = 1e-4 // for the rounding of cells and distances
	var x, y, z, neighbours float32
	s.rows = s.grid.AppendRows(s.rows[:0], s.cellOf(from, -radius-edge), s.cellOf(from, radius+edge))
	for _, row := range s.rows {
		for i := range row {
			p := &row[i].position
			dx, dy, dz := p[0]-from[0], p[1]-from[1], p[2]-from[2]
			square := dx*dx + dy*dy + dz*dz
			if square == 0 || square > radius*radius+4*edge {
				continue
			}
			d := float32(math.Sqrt(float64(square)))
			if d < radius {
				k := strength * float32(math.Sin(float64(-2*3.141*d/radius))) / d
				x, y, z, neighbours = x+k*dx, y+k*dy, z+k*dz, neighbours+1
			}
		}
	}
	neighbours = max(neighbours, 1)
	return from.Add(mgl32.Vec3{x, y, z}.Mul(1 / neighbours))
}

// Simulate has nothing to do under device motion.
func (s *Scenario) Simulate(int) error {
	if !s.OnDevice {
		for _, a := range s.sort(s.positions) {
			s.positions[a.slot] = s.move(a.position)
		}
	}
	return nil
}

// Apply sends the host's moves.
func (s *Scenario) Apply(scene *primitives.Scene) error {
	if s.OnDevice {
		return nil
	}
	return scene.SetPositions(s.ids, s.positions)
}
