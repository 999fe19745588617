package chooser

import "time"

const (
	margin       = 0.9 // an option is faster if it costs under this share of another
	lighterRatio = 2   // an option is lighter if another sends over this many times its bytes

	// A hitch takes this many times the best's cost, and is this much longer.
	hitchRatio  = 1.5
	hitchExcess = time.Millisecond
)

// An option is what is known of one under a load.
type option struct {
	cost         time.Duration // zero until tried
	least        time.Duration // of the frames that the cost is the median of; noise only adds
	sent         int           // bytes in the last of those
	tried        int           // the age then
	skippedUntil int           // the age at which to ask again whether to skip it
	expected     float64       // until it is tried, its cost as a multiple of the best's; zero if unknown
}

// beats lets the heavier of two options win only if it is faster than even the other's best frame.
func (o option) beats(best option) bool {
	switch {
	case o.isLighterThan(best):
		return !isFaster(best.cost, o.least)
	case best.isLighterThan(o):
		return isFaster(o.cost, min(best.cost, best.least))
	default:
		return isFaster(o.cost, best.cost)
	}
}

func (o option) isLighterThan(other option) bool { return lighterRatio*o.sent < other.sent }

func isFaster(cost, other time.Duration) bool { return float64(cost) < margin*float64(other) }

// relativeTo is an option's cost as a multiple of the best's, as measured or else as expected.
func (o option) relativeTo(best option) float64 {
	if o.cost == 0 {
		return o.expected
	}
	return float64(o.least) / float64(best.cost)
}

// wouldHitch is asked in every frame, so a rival gets its trial if the best grows slower.
func (o option) wouldHitch(best option) bool {
	ratio := o.relativeTo(best)
	excess := (ratio - 1) * float64(best.cost)
	return ratio > hitchRatio && excess > float64(hitchExcess)
}

// takeOver makes the running option the best.
func (l *bucket) takeOver() {
	gain := float64(l.options[l.best].cost) / float64(l.options[l.running].cost)
	for i := range l.options {
		l.options[i].expected *= gain
	}
	l.best = l.running
}

// expect carries what is known under one load over to a new one, taking each cost to grow with its option's work.
func (c *Chooser) expect(fresh, known *bucket) {
	best := known.options[known.best]
	if best.cost == 0 {
		return
	}
	scaled := func(i int) float64 {
		return known.options[i].relativeTo(best) * c.work(i, fresh.load) / c.work(i, known.load)
	}
	first := scaled(fresh.best)
	if first == 0 {
		return
	}
	for i := range fresh.options {
		fresh.options[i].expected = scaled(i) / first
	}
}

func (c *Chooser) work(option int, load Load) float64 {
	if c.SendsAll[option] {
		return float64(load.Total + smallLoad)
	}
	return float64(load.Changed + smallLoad)
}
