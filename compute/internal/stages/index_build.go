package stages

import "github.com/throng/throng/compute/internal/frame"

// The pace of a build.
const (
	// mostInsertSteps bounds how long it goes on.
	mostInsertSteps = 32
	// testsForAnInsert lets it go faster while frames are slow for want of it: a step costs less than their tests do.
	testsForAnInsert = 8
	// leastSlotsInStep are worth a dispatch and its barrier.
	leastSlotsInStep = 4096
	// countsForAnInsert cost about the same.
	countsForAnInsert = 2
)

// slotsInStep is how many a step inserts, while a frame takes so many tests.
func slotsInStep(slots, tests int) int {
	return max(divideUp(slots, mostInsertSteps), tests/testsForAnInsert, leastSlotsInStep)
}

type buildPhase int

const (
	notBuilding buildPhase = iota
	layingOut
	counting
	summing
	inserting
)

// A spreadBuild fills an index with one step in each frame, while the scene changes. Its counts only share the table out,
// so they may be stale. Each primitive is inserted as it is by then, and followed from there on.
type spreadBuild struct {
	tables  *indexTables
	phase   buildPhase
	stride  int // slots that a step inserts
	counted int // slots
}

func (b *spreadBuild) running() bool { return b.phase != notBuilding }

// hasGrid reports whether the tables must follow the scene.
func (b *spreadBuild) hasGrid() bool { return b.phase > layingOut }

func (b *spreadBuild) start(stride int) { b.phase, b.stride, b.counted = layingOut, stride, 0 }

func (b *spreadBuild) abandon() { b.phase = notBuilding }

// step records the next one. After the last, the build no longer runs.
func (b *spreadBuild) step(f *frame.Frame) error {
	switch b.phase {
	case layingOut:
		b.phase = counting
		return b.tables.layOut(f)
	case counting:
		return b.count(f)
	case summing:
		b.phase = inserting
		return b.tables.sum(f)
	default:
		return b.insert(f)
	}
}

func (b *spreadBuild) count(f *frame.Frame) error {
	first := b.counted
	b.counted = min(first+countsForAnInsert*b.stride, b.tables.sizedFor)
	if b.counted == b.tables.sizedFor {
		b.phase = summing
	}
	return b.tables.count(f, first, b.counted)
}

// insert takes the slots that the scene has gained in its last step, so that growth cannot keep it from ending.
func (b *spreadBuild) insert(f *frame.Frame) error {
	t := b.tables
	if end := int(t.constants.Placed) + b.stride; end < t.sizedFor {
		return t.insert(f, end)
	}
	err := t.insert(f, int(t.header.PrimitiveSlots))
	b.phase, t.constants.Placed = notBuilding, allPlaced
	return err
}
