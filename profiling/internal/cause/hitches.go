package cause

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/profiling/internal/rank"
	"github.com/throng/throng/profiling/internal/runs"
)

// A hitch is held against the median of the frames within Nearby of it. It takes over HitchFactor times that, or, where
// those frames are steady, over SteadyFactor times that and far outside their spread.
const (
	Nearby       = 15
	HitchFactor  = 2
	SteadyFactor = 1.25

	steadyDeviations = 6 // median absolute ones, which are four standard ones
)

// A Hitch is a frame that took far longer than those around it.
type Hitch struct {
	Frame, Took, Usual float64
	Column             string // that is to blame, if one is
	Cause              string
}

// nearbyMedian is of some function of the cells around a row.
func nearbyMedian(c *runs.Column, row int, of func(float64) float64) float64 {
	var window [2*Nearby + 1]float64
	from, to := max(row-Nearby, 0), min(row+Nearby+1, len(c.Values))
	for at := from; at < to; at++ {
		window[at-from] = of(c.OrZero(at))
	}
	return rank.MedianInPlace(window[:to-from])
}

func usual(c *runs.Column, row int) float64 {
	return nearbyMedian(c, row, func(value float64) float64 { return value })
}

func isHitch(times *runs.Column, row int, usual float64) bool {
	took, deviation := times.Values[row], func(value float64) float64 { return math.Abs(value - usual) }
	return usual >= 0 && (took > HitchFactor*usual || took > SteadyFactor*usual && len(times.Values) > Nearby && took-usual > steadyDeviations*nearbyMedian(times, row, deviation))
}

// Hitches also returns the usual time at each row.
func Hitches(run *runs.Run) (hitches []Hitch, usualTimes []float64) {
	times := run.Column(run.Main)
	wait := slices.DeleteFunc(run.OfKind(runs.Phase), func(c *runs.Column) bool { return c.Name != runs.WaitColumn })
	b := blamer{newWaits(run), run.OfKind(runs.Phase), wait, run.OfKind(runs.Pass), run.OfKind(runs.Scope)}
	for row, took := range times.Values {
		usualTimes = append(usualTimes, usual(times, row))
		if h := (Hitch{Frame: b.numbers[row], Took: took, Usual: usualTimes[row]}); isHitch(times, row, h.Usual) {
			h.Column, h.Cause = b.blame(row, took-h.Usual)
			hitches = append(hitches, h)
		}
	}
	return hitches, usualTimes
}

type blamer struct {
	waits
	phases, wait, passes, scopes []*runs.Column
}

// An excess is how far a cell lies over its column's usual value.
type excess struct {
	column      string
	row         int
	value, over float64
}

func (e excess) String() string { return e.column + " " + round(e.value, 2) }

func largestExcess(columns []*runs.Column, rows ...int) (largest excess) {
	for _, c := range columns {
		for _, row := range rows {
			if value := c.OrZero(row); value > largest.over && value-usual(c, row) > largest.over {
				largest = excess{c.Name, row, value, value - usual(c, row)}
			}
		}
	}
	return largest
}

func (b blamer) blame(row int, over float64) (column, text string) {
	const enough = 1.0 / 3 // of a hitch, for a part to explain it
	phase, scope := largestExcess(b.phases, row), largestExcess(b.scopes, row)
	wait, pass := largestExcess(b.wait, row), largestExcess(b.passes, b.awaited(row)...)
	switch isLongest := phase.column == runs.WaitColumn; {
	case (isLongest || wait.over >= enough*over) && pass.over >= enough*wait.over:
		return pass.column, fmt.Sprintf("waited for frame %.0f: %v", b.numbers[pass.row], pass)
	case isLongest && len(b.awaited(row)) > 0 && b.waited != nil:
		return phase.column, fmt.Sprintf("waited for frame %.0f, with no slow pass to explain it: %v", b.waited.Values[row], phase)
	}
	switch {
	case scope.over >= enough*over && phase.column != "":
		return scope.column, fmt.Sprintf("%v, in %v", scope, phase)
	case scope.over >= enough*over:
		return scope.column, scope.String()
	case phase.column == "":
		return "", ""
	}
	// A rare pass has work on the host too.
	if pass = largestExcess(b.passes, row); pass.over >= enough*over && pass.over == pass.value {
		return pass.column, fmt.Sprintf("%v, in a frame with %v", phase, pass)
	}
	return phase.column, phase.String()
}
