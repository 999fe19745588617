package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/names"
	"github.com/throng/throng/primitives"
)

// errCrowded says that a search gave up, on a device that limits loops. It stops the pipeline, as the search missed neighbours.
var errCrowded = errors.New("the crowd is too dense: one search would pass this device's limit on loops; use smaller cells or a smaller radius, or a GPU")

const maxCells = 1 << 30

// A Grid describes one. It tiles all of space, so an actor is found wherever it goes, and any radius
// gives the right result. A search is fastest with a radius near the cell size.
type Grid struct {
	Name     string // starts the names of its buffers and passes, which are timed as gpu_<Name>_ms
	CellSize float32
	Cells    [3]int // along each axis; see [CellsFor]

	// Fill, if it has SPIR-V, replaces the pass that adds every live actor. Its shader defines
	// THRONG_FILLS_GRID, and gives each actor to gridAdd, gridSkip or gridInsert.
	Fill compute.Pass
	// Unordered saves a pass. The order of neighbours then depends on that of threads, and so does a sum of floats.
	Unordered bool
	// Scatter, if it has SPIR-V, replaces the pass that copies the items into place, so that each is written only once.
	// It needs Unordered, and a Fill that calls gridReserve. Its shader calls gridSetItem for each of those actors.
	Scatter compute.Pass
}

// CellsFor covers a box with cells. It takes no more than four for an actor, so that empty space costs
// nothing: far parts of a larger box then share cells.
func CellsFor(extent mgl32.Vec3, cellSize float32, actors int) [3]int {
	const minLimit = 4096
	cells := [3]int{1, 1, 1}
	for axis, length := range extent {
		if count := math.Ceil(float64(length) / float64(cellSize)); count > 1 {
			cells[axis] = int(min(count, maxCells))
		}
	}
	for volume(cells) > min(max(4*float64(actors), minLimit), maxCells) {
		longest := slices.Index(cells[:], slices.Max(cells[:]))
		cells[longest] = (cells[longest] + 1) / 2
	}
	return cells
}

func volume(cells [3]int) float64 { return float64(cells[0]) * float64(cells[1]) * float64(cells[2]) }

// Bind lets a pass search the grid. A second grid is the shader's grid 1.
func (g Grid) Bind(pass compute.Pass) compute.Pass {
	pass.Grids = slices.Clip(pass.Grids)
	for _, part := range [...]string{"shape", "starts", "places", "items", "sorted", "alarm"} {
		pass.Grids = append(pass.Grids, g.name(part))
	}
	return pass
}

func (g Grid) name(part string) string { return g.Name + "_" + part }

// AddTo appends the buffers and the [compute.Simulating] passes that build the grid. It holds the actors
// where they are at that point of the frame, so add it before the passes that search it or move them, and after any
// [compute.Agents] whose space wraps.
func (g Grid) AddTo(options *compute.Options) error {
	if err := g.check(options); err != nil {
		return fmt.Errorf("grid %q: %w", g.Name, err)
	}
	passes, starts := g.passes()
	shape := g.shape(options.Agents)
	items := compute.Buffer{Name: g.name("items"), Per: primitives.Actors, Words: 4, Scratch: true}
	if g.Scatter.SPIRV != nil {
		items.Per = primitives.List // nothing waits there
	}
	options.Passes = append(options.Passes, passes...)
	options.Buffers = append(options.Buffers,
		compute.Buffer{Name: g.name("shape"), Words: len(shape), Scratch: true, Data: shape},
		compute.Buffer{Name: g.name("starts"), Words: starts, Clear: true, Scratch: true},
		compute.Buffer{Name: g.name("places"), Per: primitives.Actors, Words: 2, Scratch: true},
		items,
		compute.Buffer{Name: g.name("sorted"), Per: primitives.Actors, Words: 4, Scratch: true},
		compute.Buffer{Name: g.name("alarm"), Words: 1, Receive: receiveAlarm})
	if !g.Unordered {
		options.Buffers = append(options.Buffers, compute.Buffer{Name: g.name("members"), Per: primitives.Actors, Words: 1, Scratch: true})
	}
	return nil
}

// shape is ThrongGridShape: the cells along each axis, and how many of them make a unit. Where space wraps, cells are
// stretched so that the grid fits its period a whole number of times.
func (g Grid) shape(agents *compute.Agents) []uint32 {
	const scaleAt = 4
	shape, size := make([]uint32, 2*scaleAt), cmp.Or(g.CellSize, 1)
	for axis, cells := range g.Cells {
		scale := 1 / size
		if agents != nil && agents.Wrap.Size[axis] > 0 {
			period := float64(agents.Wrap.Size[axis])
			tiles := max(math.Round(period/(float64(size)*float64(cells))), 1)
			scale = float32(tiles * float64(cells) / period)
		}
		shape[axis], shape[scaleAt+axis] = uint32(cells), math.Float32bits(scale)
	}
	return shape
}

func (g Grid) check(options *compute.Options) error {
	const minSize, maxSize = 1e-30, 1e30
	switch {
	case options == nil:
		return errors.New("there are no options to add it to")
	case !names.Valid(g.Name):
		return errors.New("its name must be a letter and then letters, digits or _")
	case slices.Min(g.Cells[:]) < 1 || volume(g.Cells) > maxCells:
		return fmt.Errorf("it cannot have %v cells: each axis needs one, and the limit is %d in all", g.Cells, maxCells)
	case !(g.CellSize >= minSize && g.CellSize <= maxSize) && (g.CellSize != 0 || g.Fill.SPIRV == nil):
		return fmt.Errorf("its cell size %v is not from %v to %v", g.CellSize, minSize, maxSize)
	case g.Scatter.SPIRV != nil && (!g.Unordered || g.Fill.SPIRV == nil):
		return errors.New("its Scatter pass needs Unordered, and a Fill pass")
	}
	for _, pass := range options.Passes {
		if pass.When == compute.Simulating && slices.Contains(pass.Grids, g.name("starts")) {
			return fmt.Errorf("the pass %q would use it before it is built: add each grid once, before its passes", pass.Name)
		}
	}
	return nil
}

func receiveAlarm(frame int, words []uint32) (int, error) {
	if words[0] != 0 {
		return 1, fmt.Errorf("frame %d: %w", frame, errCrowded)
	}
	return 1, nil
}
