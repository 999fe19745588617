package stages

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
)

// Index is the spatial index that index.glsl describes. While the next one is built, the current one serves, or none does.
type Index struct {
	*Context
	derive *Derive
	policy indexPolicy

	current *indexTables
	serves  bool
	next    spreadBuild
	shift   mgl32.Vec3 // of the origin, since the last frame
}

// NewIndex comes after the stage whose changed list it follows.
func NewIndex(c *Context, derive *Derive) *Index {
	return &Index{Context: c, derive: derive, current: newIndexTables(c), next: spreadBuild{tables: newIndexTables(c)}}
}

// Built reports whether there is one to search.
func (x *Index) Built() bool { return x.serves }

// Building reports whether a build is under way.
func (x *Index) Building() bool { return x.next.running() }

// variant is for the kernels that search it.
func (x *Index) variant() layout.Variant {
	if x.serves {
		return x.boundsVariant() | layout.Indexed
	}
	return x.boundsVariant()
}

// holdsOffsets is false if a band can lengthen or reverse an offset, which would then leave its box.
func (x *Index) holdsOffsets() bool {
	return x.boundsVariant()&layout.HasOffsets == 0 || !slices.ContainsFunc(x.header.Bands[:x.header.BandCount], func(band [2]float32) bool { return band[1] < 0 || band[1] > 1 })
}

// keepUp brings the index up to date with the frame, goes on building it, or drops it. The first build comes with loading.
func (x *Index) keepUp(f *frame.Frame, load indexLoad, loading bool) error {
	shift := x.shift
	x.shift = mgl32.Vec3{}
	if !x.holdsOffsets() {
		x.giveUp()
		return nil
	}
	load.slots = int(x.header.PrimitiveSlots)
	load.changes = x.derive.changes() + x.Mirror.Columns[feed.OffsetColumn].Dirty.Len()
	load.building = x.Building()
	if loading && load.views > 0 && load.slots >= layout.MinIndexedSlots {
		x.policy.noteBuild(load.slots, 0)
		return x.buildWhole(f)
	}
	build := x.policy.planFrame(load)
	if !x.policy.built {
		x.drop()
		return nil
	}
	if build {
		x.startBuild(load.slots, x.policy.testsBeforeBuild)
	}
	if err := x.follow(f, shift); err != nil {
		return err
	}
	return x.advance(f)
}

// startBuild takes a second set of buffers only while the first one serves.
func (x *Index) startBuild(slots, tests int) {
	if !x.serves && x.next.tables.sizedFor == 0 {
		x.swapTables()
	}
	x.next.start(slotsInStep(slots, tests))
}

func (x *Index) swapTables() { x.current, x.next.tables = x.next.tables, x.current }

func (x *Index) follow(f *frame.Frame, shift mgl32.Vec3) (err error) {
	if x.serves {
		err = x.current.follow(f, shift, x.derive)
	}
	if err == nil && x.next.hasGrid() {
		err = x.next.tables.follow(f, shift, x.derive)
	}
	return err
}

// advance takes a step of the build, if there is one, and puts the finished index in the old one's place.
func (x *Index) advance(f *frame.Frame) error {
	if !x.Building() {
		return nil
	}
	if err := x.next.step(f); err != nil {
		x.giveUp()
		return err
	}
	if !x.Building() {
		x.swapTables()
		x.serves = true
	}
	return nil
}

func (x *Index) buildWhole(f *frame.Frame) error {
	x.next.abandon()
	if x.current.sizedFor == 0 { // the abandoned build may have buffers already
		x.swapTables()
	}
	x.serves = true
	err := x.current.buildWhole(f)
	if err != nil {
		x.giveUp()
	}
	return err
}

func (x *Index) drop() {
	x.serves = false
	x.next.abandon()
}

// giveUp drops the index though the policy wants one, which then starts afresh.
func (x *Index) giveUp() {
	x.policy = indexPolicy{}
	x.drop()
}

// readyFor builds the index if it is worth that for so many queries: at once if they would otherwise cost more than that does.
func (x *Index) readyFor(f *frame.Frame, queries int) error {
	if !x.holdsOffsets() {
		return nil
	}
	slots := int(x.header.PrimitiveSlots)
	build := x.policy.planQueries(queries, slots)
	if !build && !x.Building() {
		return nil
	}
	tests := queries * x.testsForAQuery(slots)
	if tests >= buildCostPerSlot*slots {
		return x.buildWhole(f)
	}
	if !x.Building() {
		x.startBuild(slots, tests)
	}
	if f.Index < frame.MaxInFlight {
		return nil
	}
	return x.advance(f) // a program that blocks on its queries may run no frames
}

// testsForAQuery is a guess, for an index that is due to be replaced.
func (x *Index) testsForAQuery(slots int) int {
	const slotsForAStaleTest = 32
	if !x.serves {
		return slots
	}
	gained := slots - x.current.sizedFor
	return gained + slots/slotsForAStaleTest
}
