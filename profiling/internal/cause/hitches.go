package cause

import (
	"fmt"

	"github.com/throng/throng/profiling/internal/rank"
	"github.com/throng/throng/profiling/internal/runs"
)

// A hitch takes over HitchFactor times the median of the frames within Nearby of it.
const HitchFactor, Nearby = 2, 15

// A Hitch is a frame that took far longer than those around it.
type Hitch struct {
	Frame, Took, Usual float64
	Column             string // that is to blame, if one is
	Cause              string
}

// usual is the median of the nearby rows.
func usual(c *runs.Column, row int) float64 {
	var window [2*Nearby + 1]float64
	from, to := max(row-Nearby, 0), min(row+Nearby+1, len(c.Values))
	for at := from; at < to; at++ {
		window[at-from] = c.OrZero(at)
	}
	return rank.MedianInPlace(window[:to-from])
}

// Hitches also returns the usual time at each row.
func Hitches(run *runs.Run) (hitches []Hitch, usualTimes []float64) {
	times := run.Column(run.Main)
	b := blamer{newWaits(run), run.OfKind(runs.Phase), run.OfKind(runs.Pass), run.OfKind(runs.Scope)}
	for row, took := range times.Values {
		usualTimes = append(usualTimes, usual(times, row))
		if h := (Hitch{Frame: b.numbers[row], Took: took, Usual: usualTimes[row]}); took > HitchFactor*h.Usual && h.Usual >= 0 {
			h.Column, h.Cause = b.blame(row, took-h.Usual)
			hitches = append(hitches, h)
		}
	}
	return hitches, usualTimes
}

type blamer struct {
	waits
	phases, passes, scopes []*runs.Column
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
	if phase.column == runs.WaitColumn {
		pass := largestExcess(b.passes, b.awaited(row)...)
		switch {
		case pass.over >= enough*phase.over:
			return pass.column, fmt.Sprintf("waited for frame %.0f: %v", b.numbers[pass.row], pass)
		case len(b.awaited(row)) > 0 && b.waited != nil:
			return phase.column, fmt.Sprintf("waited for frame %.0f, with no slow pass to explain it: %v", b.waited.Values[row], phase)
		}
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
	if pass := largestExcess(b.passes, row); pass.over >= enough*over {
		return pass.column, fmt.Sprintf("%v, in a frame with %v", phase, pass)
	}
	return phase.column, phase.String()
}
