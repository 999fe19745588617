package stages

import (
	"errors"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
)

const (
	indexSampleShader  shaders.Shader = "index_sample"
	indexCountShader   shaders.Shader = "index_count"
	indexScatterShader shaders.Shader = "index_scatter"
	indexInsertShader  shaders.Shader = "index_insert"
	indexUpdateShader  shaders.Shader = "index_update"
	indexRebaseShader  shaders.Shader = "index_rebase"
)

// The sizes in index.glsl and index_write.glsl.
const (
	bucketEntries, nodeBuckets = 32, 32
	boxWords, gridWords        = 8, 40
	sampleCount                = 128
	slotsInCell                = 8 // or up to twice that, which is what a bucket starts with
)

// allPlaced marks a finished index, which also takes in any slot that the scene gains.
const allPlaced = math.MaxUint32

type indexConstants struct {
	Shift                                 mgl32.Vec3
	First, Count, Placed, Nodes, CellBits uint32
}

// indexTables are the buffers of one index, with the kernels that write them. They take no memory until a build, and keep it for the next.
type indexTables struct {
	*Context
	table, boxes, loose, places, cells, grid *Array

	constants indexConstants
	sizedFor  int // slots
	sumSteps  []shaders.SumStep
}

func newIndexTables(c *Context) *indexTables {
	return &indexTables{
		Context: c,
		table:   c.newScratch("index table", 1), boxes: c.newScratch("index boxes", boxWords), loose: c.newScratch("index loose", 1),
		places: c.newScratch("index places", 1), cells: c.newScratch("index cells", 1), grid: c.newPrivateArray(fixed("index grid", gridWords)),
	}
}

// A build is a counting sort by cell. Its steps are layOut, count, sum, and then scatter or insert.

// layOut sizes an empty index for the scene, and fits its grid to a sample.
func (t *indexTables) layOut(f *frame.Frame) error {
	t.sizedFor = int(t.header.PrimitiveSlots)
	nodes := 2*t.sizedFor/(nodeBuckets*bucketEntries) + 1
	cellBits := bits.Len(uint(t.sizedFor/slotsInCell)) - 1
	steps, cellWords := shaders.SumSteps(1 << cellBits)
	t.constants, t.sumSteps = indexConstants{Nodes: uint32(nodes), CellBits: uint32(cellBits)}, steps
	if err := errors.Join(t.reserveSlots(f), t.grid.reserve(f, 1), t.cells.reserve(f, cellWords), t.boxes.reserve(f, nodes*(1+nodeBuckets))); err != nil {
		return err
	}
	t.cells.clear(f)
	t.boxes.clear(f)
	t.emptyLoose(f)
	return t.overSlots(f, indexSampleShader, 0, sampleCount)
}

func (t *indexTables) emptyLoose(f *frame.Frame) { t.loose.write(f, []uint32{0}) }

func (t *indexTables) reserveSlots(f *frame.Frame) error {
	slots := int(t.header.PrimitiveSlots)
	return errors.Join(t.places.reserve(f, slots), t.loose.reserve(f, 1+slots))
}

func (t *indexTables) count(f *frame.Frame, first, end int) error {
	return t.overSlots(f, indexCountShader, first, end)
}

// sum gives each cell its part of the table.
func (t *indexTables) sum(f *frame.Frame) error {
	if err := t.table.reserve(f, int(t.constants.Nodes)*nodeBuckets*bucketEntries); err != nil {
		return err
	}
	t.table.clear(f)
	return t.prefixSum(f, t.cells, t.sumSteps)
}

// buildWhole has all the steps see one scene, so the counts are exact and each primitive's cell is found only once.
func (t *indexTables) buildWhole(f *frame.Frame) error {
	if err := t.layOut(f); err != nil {
		return err
	}
	if err := errors.Join(t.count(f, 0, t.sizedFor), t.sum(f)); err != nil {
		return err
	}
	t.constants.Placed = allPlaced
	return t.overSlots(f, indexScatterShader, 0, t.sizedFor)
}

// insert places the next slots, up to the end, as they are in this frame.
func (t *indexTables) insert(f *frame.Frame, end int) error {
	if err := t.reserveSlots(f); err != nil {
		return err
	}
	first := int(t.constants.Placed)
	if first == 0 {
		t.emptyLoose(f) // what the count found loose may be so no longer
	}
	t.constants.Placed = uint32(end)
	return t.overSlots(f, indexInsertShader, first, end)
}

// follow keeps up with the origin, the changed list, and the offsets that the host has set.
func (t *indexTables) follow(f *frame.Frame, shift mgl32.Vec3, derive *Derive) error {
	var err error
	if shift != (mgl32.Vec3{}) {
		t.constants.Shift = shift
		err = t.write(f, indexRebaseShader, 0, dispatchSize{items: t.boxes.words / boxWords}, nil)
	}
	if err != nil || t.constants.Placed == 0 {
		return err
	}
	err = t.reserveSlots(f)
	if err == nil && derive.hasWork() {
		err = t.write(f, indexUpdateShader, 0, dispatchSize{indirect: derive.changed}, nil)
	}
	offsets := t.Mirror.Columns[feed.OffsetColumn]
	if err != nil || offsets.Dirty.Len() == 0 {
		return err
	}
	list, err := offsets.DirtyList(t.Ring, f)
	if err != nil {
		return err
	}
	return t.write(f, indexUpdateShader, layout.OfSlots, dispatchSize{items: offsets.Dirty.Len()}, list)
}

func (t *indexTables) overSlots(f *frame.Frame, shader shaders.Shader, first, end int) error {
	t.constants.First = uint32(first)
	return t.write(f, shader, 0, dispatchSize{items: end - first}, nil)
}

func (t *indexTables) write(f *frame.Frame, shader shaders.Shader, variant layout.Variant, size dispatchSize, list resource.Bindable) error {
	t.constants.Count = uint32(size.items)
	key := shaders.Key{Shader: shader, Variant: variant | t.boundsVariant()&layout.HasOffsets}
	return t.run(f, key, size, words.Of(&t.constants), t.table, t.boxes, t.loose, t.places, t.cells, t.grid, list)
}
