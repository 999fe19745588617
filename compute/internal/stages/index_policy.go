package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/layout"
)

// Costs are counted in tests of one primitive. They come from accesses to memory, and fit no one device.
const (
	buildCostPerSlot    = 6
	updateCostPerChange = 4
)

const (
	// candidatesPerVisible is what a fresh index gives: half of its entries are empty, and buckets straddle the view's edge.
	candidatesPerVisible = 8
	// feedbackFrames is how long the device's counts take to show a build.
	feedbackFrames = frame.MaxInFlight + 1
	// maxBackoff bounds how often builds that did not help can double the next one's price.
	maxBackoff = 10
)

// An indexLoad is what a frame asks of the index. The device's counts are of all views together, and a few frames old.
type indexLoad struct {
	slots, changes, views int
	visible, candidates   int
	building              bool // so the counts are not yet of the last index that was asked for
}

// testsWithoutIndex is the cost of plain culling.
func (l indexLoad) testsWithoutIndex() int { return l.views * l.slots }

func (l indexLoad) testsWithFreshIndex() int {
	return min(candidatesPerVisible*l.visible, l.testsWithoutIndex())
}

// An indexPolicy decides when the index is worth its upkeep, as one decides between renting and buying. It builds one
// once that would have saved its price, builds it again once its loose boxes have wasted as much, and drops it once
// updates have used up its savings. So no choice costs over about twice the better one.
type indexPolicy struct {
	built   bool // or being built
	savings int  // tests that an index saved or would have, less its updates; at most the price of a build
	backoff int  // builds in a row that did not help, each of which doubles the price

	// Since the last build.
	frames      int // since it ended
	changes     int
	wastedTests int // that a fresh index might have spared

	// At the last build.
	isRebuild        bool
	slotsAtBuild     int
	testsBeforeBuild int // in a frame; 0 if the build is not to be judged
}

func (p *indexPolicy) price(slots int) int { return buildCostPerSlot * slots << p.backoff }

// planFrame takes a frame's load, and reports whether to start a build in it. It may also drop the index.
func (p *indexPolicy) planFrame(load indexLoad) (build bool) {
	if load.slots < layout.MinIndexedSlots {
		return false
	}
	if !load.building {
		p.frames++
	}
	p.changes += load.changes

	tests := load.testsWithFreshIndex()
	countsShowIndex := p.built && p.frames >= feedbackFrames && load.views > 0
	if countsShowIndex {
		tests = load.candidates
		p.judgeLastBuild(tests)
		p.countWaste(load)
	}
	upkeep := updateCostPerChange * load.changes
	if load.building && p.isRebuild {
		upkeep *= 2 // of the old index and the new
	}
	p.save(load.testsWithoutIndex()-tests-upkeep, load.slots)
	if p.savings < 0 {
		p.built, p.savings = false, 0
	}

	price := p.price(load.slots)
	switch {
	case p.built && p.wastedTests >= price:
		p.noteBuild(load.slots, tests)
	case !p.built && p.savings >= price:
		p.noteBuild(load.slots, load.testsWithoutIndex())
	default:
		return false
	}
	return true
}

func (p *indexPolicy) save(tests, slots int) { p.savings = min(p.savings+tests, p.price(slots)) }

// judgeLastBuild goes by the first counts that show it. A build has helped if it spared over a quarter of the tests.
func (p *indexPolicy) judgeLastBuild(tests int) {
	if p.frames != feedbackFrames || p.testsBeforeBuild == 0 {
		return
	}
	if 4*tests < 3*p.testsBeforeBuild {
		p.backoff = 0
	} else {
		p.backoff = min(p.backoff+1, maxBackoff)
	}
}

// countWaste blames the index only for what changes can have done to it: each can spoil one bucket.
func (p *indexPolicy) countWaste(load indexLoad) {
	excess := max(load.candidates-load.testsWithFreshIndex(), 0)
	spoilt := load.views * bucketEntries * p.changes
	p.wastedTests += min(excess, spoilt)
}

// planQueries takes the size of a batch, and reports whether to build the index for it.
func (p *indexPolicy) planQueries(queries, slots int) (build bool) {
	if slots < layout.MinIndexedSlots {
		return false
	}
	p.save(queries*slots, slots) // without an index, each query tests every slot
	if p.built {
		build = p.isStaleFor(queries, slots)
	} else {
		build = p.savings >= p.price(slots)
	}
	if build {
		p.noteBuild(slots, 0)
	}
	return build
}

// isStaleFor has to guess, as no count tells how well the index serves queries.
func (p *indexPolicy) isStaleFor(queries, slots int) bool {
	halfChanged := 2*p.changes >= slots
	batchCostsABuild := queries >= buildCostPerSlot
	sceneDoubled := slots >= 2*p.slotsAtBuild
	return halfChanged && batchCostsABuild || sceneDoubled
}

// noteBuild starts the index with savings of what it cost, so that it is dropped only once it has lost as much.
func (p *indexPolicy) noteBuild(slots, testsBefore int) {
	*p = indexPolicy{built: true, savings: buildCostPerSlot * slots, backoff: p.backoff, isRebuild: p.built, slotsAtBuild: slots, testsBeforeBuild: testsBefore}
}
