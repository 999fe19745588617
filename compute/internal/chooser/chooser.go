// Package chooser picks the cheapest of a few options from what they are seen to cost.
//
// Costs depend on the load, so each load is measured apart. Under a new load every option gets a
// short trial. After that the best one runs, and each rival is tried again once the best has run
// long enough to pay for the trial. No trial is made that earlier ones say would be a hitch. Between
// options that cost about the same, the one that sends far less wins.
package chooser

import (
	"math"
	"slices"
	"time"
)

const (
	// MaxOptions is the most options to choose among.
	MaxOptions = 8

	loadRatio  = 2    // loads this far apart are measured apart
	smallLoad  = 256  // below this, fixed costs are all there is to see
	maxBuckets = 16   // the least recently seen is forgotten
	samples    = 3    // a cost is the median of this many frames, which one hitch cannot move
	abortRatio = 3    // a trial ends early if two frames both cost this many times the best
	maxRise    = 1.02 // in a frame, the best's cost, so that a burst of noise cannot unseat it
	trialShare = 0.01 // of the time, the most that retrying one rival may lose
	minRest    = 250  // frames between two trials of one rival
)

// A Load says how much there is to do.
type Load struct{ Changed, Total int }

// distance is the larger of the ratios between two loads' sizes.
func (l Load) distance(other Load) float64 {
	ratio := func(a, b int) float64 { return float64(max(a, b)+smallLoad) / float64(min(a, b)+smallLoad) }
	return max(ratio(l.Changed, other.Changed), ratio(l.Total, other.Total))
}

// A Chooser picks an option for each frame. It never allocates.
type Chooser struct {
	Rules
	frame   int
	buckets [maxBuckets]bucket
	current *bucket
}

// A bucket is the costs that were measured under one load.
type bucket struct {
	load          Load
	seen          int // the chooser's frame
	age           int // frames under this load
	options       [MaxOptions]option
	best, running int
	run           int // frames of the running option so far
	costs         [samples]time.Duration
}

// Rules set a chooser up.
type Rules struct {
	// Warmup is the frames to ignore after each switch. They pay for cold memory, and for the frames
	// that the last option left in flight.
	Warmup int
	First  int // the option to start from
	// Skip, if set, is asked before an option starts to run under the frame's load. It is never true of Fallback.
	Skip     func(option int) bool
	Fallback int
	// SendsAll marks the options whose work follows a load's Total. The others' follows what changed.
	SendsAll [MaxOptions]bool
}

// New returns a chooser that has measured nothing.
func New(rules Rules) *Chooser { return &Chooser{Rules: rules} }

func (c *Chooser) skips(option int) bool { return c.Skip != nil && c.Skip(option) }

// Choose picks among the options numbered below n.
func (c *Chooser) Choose(load Load, n int) int {
	c.frame++
	if c.current == nil || c.current.load.distance(load) >= loadRatio {
		c.current = c.bucketFor(load, n)
	}
	l := c.current
	l.seen = c.frame
	if l.best >= n || l.running >= n {
		*l = bucket{load: load, seen: c.frame, best: c.Fallback, running: c.Fallback} // an option is gone
	}
	if l.running == l.best && l.options[l.best].cost > 0 {
		c.startDueTrial(l, n)
	}
	return l.running
}

// Best is the option to use in a frame that has nothing to learn from.
func (c *Chooser) Best(n int) int {
	if c.current == nil {
		return min(c.First, n-1)
	}
	return min(c.current.best, n-1)
}

// bucketFor finds the nearest bucket, or starts one from the option that is best so far.
func (c *Chooser) bucketFor(load Load, n int) *bucket {
	var nearest *bucket
	oldest, within := &c.buckets[0], math.Inf(1)
	for i := range c.buckets {
		l := &c.buckets[i]
		if distance := l.load.distance(load); l.seen > 0 && distance < within {
			nearest, within = l, distance
		}
		if l.seen < oldest.seen {
			oldest = l
		}
	}
	if within < loadRatio {
		return nearest
	}
	first := c.Best(n)
	if c.skips(first) {
		first = c.Fallback
	}
	fresh := bucket{load: load, best: first, running: first}
	if nearest != nil {
		c.expect(&fresh, nearest)
	}
	*oldest = fresh
	return oldest
}

func (c *Chooser) startDueTrial(l *bucket, n int) {
	best := float64(l.options[l.best].cost)
	for i, rival := range l.options[:n] {
		loss := float64(c.Warmup+samples) * (float64(rival.cost) - best)
		rest := math.Max(minRest, loss/(trialShare*best))
		switch due := rival.cost == 0 || float64(l.age-rival.tried) >= rest; {
		case i == l.best || !due || l.age < rival.skippedUntil:
		case rival.wouldHitch(l.options[l.best]):
		case c.skips(i):
			l.options[i].skippedUntil = l.age + minRest
		default:
			l.running, l.run = i, 0
			return
		}
	}
}

// Observe takes the cost of the frame that Choose last picked for, and the bytes that it sent.
func (c *Chooser) Observe(cost time.Duration, sent int) {
	l := c.current
	l.age++
	l.run++
	taken := l.run - c.Warmup
	if taken <= 0 {
		return
	}
	cost = max(cost, 1)
	l.costs[(taken-1)%samples] = cost
	best := l.options[l.best].cost
	onTrial := l.running != l.best
	if taken >= samples {
		sorted := l.costs
		slices.Sort(sorted[:])
		cost = sorted[samples/2]
	} else if !onTrial || taken < 2 || slices.Min(l.costs[:taken]) < abortRatio*best {
		return
	}
	if !onTrial && best > 0 {
		cost = min(cost, time.Duration(maxRise*float64(best))+1)
	}
	running := &l.options[l.running]
	running.cost, running.least = cost, slices.Min(l.costs[:min(taken, samples)])
	running.sent, running.tried = sent, l.age
	switch {
	case !onTrial:
	case running.beats(l.options[l.best]):
		l.takeOver()
	default:
		l.running, l.run = l.best, 0
	}
}
