package cause

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/regress/quality"
	"github.com/throng/throng/internal/regress/rank"
	"github.com/throng/throng/internal/regress/runs"
)

// A spike is held against the median of the frames within Nearby of it. It takes over SpikeFactor times that, or, where
// those frames are steady, over SteadyFactor times that and far outside their spread.
const (
	Nearby       = 15
	SpikeFactor  = 2
	SteadyFactor = 1.25

	steadyDeviations = 6 // median absolute ones, which are four standard ones
)

// A LongFrame is a hitch, which a player feels, or else a spike, which only stands out from the frames around it.
type LongFrame struct {
	Frame, Took, Usual float64
	IsHitch            bool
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

func usualNearby(c *runs.Column, row int) float64 {
	return nearbyMedian(c, row, func(value float64) float64 { return value })
}

func isSpike(times *runs.Column, row int, usual float64) bool {
	took, deviation := times.Values[row], func(value float64) float64 { return math.Abs(value - usual) }
	return usual >= 0 && (took > SpikeFactor*usual || took > SteadyFactor*usual && len(times.Values) > Nearby && took-usual > steadyDeviations*nearbyMedian(times, row, deviation))
}

// usualInRun is for a frame whose neighbours are long too.
func usualInRun() func(*runs.Column, int) float64 {
	medians := map[*runs.Column]float64{}
	return func(c *runs.Column, _ int) float64 {
		if _, known := medians[c]; !known {
			values := make([]float64, len(c.Values))
			for row := range values {
				values[row] = c.OrZero(row)
			}
			medians[c] = rank.MedianInPlace(values)
		}
		return medians[c]
	}
}

// LongFrames explains the hitches that the default checks count, and the spikes. It also returns the nearby median at each row.
func LongFrames(run *runs.Run) (long []LongFrame, medians []float64) {
	times, isHitch := run.Column(run.Main), quality.HitchRows(run)
	var device []*runs.Column
	if name := quality.DeviceTimeColumn(run); name != "" {
		device = append(device, run.Column(name))
	}
	wait := slices.DeleteFunc(run.OfKind(runs.Phase), func(c *runs.Column) bool { return c.Name != waitColumn })
	nearby := blamer{newWaits(run), run.OfKind(runs.Phase), wait, run.OfKind(runs.Pass), run.OfKind(runs.Scope), device, run.Column(columns.CompileTime.Name()), usualNearby}
	inRun := nearby
	inRun.usual = usualInRun()
	for row, took := range times.Values {
		medians = append(medians, usualNearby(times, row))
		hitch, spike := isHitch != nil && isHitch[row], isSpike(times, row, medians[row])
		if !hitch && !spike {
			continue
		}
		b := nearby
		if !spike {
			b = inRun
		}
		f := LongFrame{Frame: b.numbers[row], Took: took, Usual: b.usual(times, row), IsHitch: hitch}
		f.Column, f.Cause = b.blame(row, took-f.Usual)
		long = append(long, f)
	}
	return long, medians
}

type blamer struct {
	waits
	phases, wait, passes, scopes, device []*runs.Column
	compile                              *runs.Column // nil if the CSV lacks it
	usual                                func(c *runs.Column, row int) float64
}

// An excess is how far a cell lies over its column's usual value.
type excess struct {
	column      string
	row         int
	value, over float64
}

func (e excess) String() string { return e.column + " " + round(e.value, 2) }

func (b blamer) largestExcess(among []*runs.Column, rows ...int) (largest excess) {
	for _, c := range among {
		for _, row := range rows {
			if value := c.OrZero(row); value > largest.over && value-b.usual(c, row) > largest.over {
				largest = excess{c.Name, row, value, value - b.usual(c, row)}
			}
		}
	}
	return largest
}

// enough is the share of a hitch that a part must have to explain it.
const enough = 1.0 / 3

// blame also tells of compiling that explains too little, as a driver may leave most of that to the first dispatch.
func (b blamer) blame(row int, over float64) (column, text string) {
	column, text = b.blamePart(row, over)
	if b.compile == nil {
		return column, text
	}
	compile := []*runs.Column{b.compile}
	if own := b.largestExcess(compile, row); own.over >= enough*over {
		return own.column, fmt.Sprintf("compiled a kernel: %v", own)
	}
	if recent := b.largestExcess(compile, append(b.awaited(row), row)...); recent.column != "" && text != "" {
		text += fmt.Sprintf("; frame %.0f compiled a kernel: %v", b.numbers[recent.row], recent)
	}
	return column, text
}

func (b blamer) blamePart(row int, over float64) (column, text string) {
	phase, scope := b.largestExcess(b.phases, row), b.largestExcess(b.scopes, row)
	wait, pass := b.largestExcess(b.wait, row), b.largestExcess(b.passes, b.awaited(row)...)
	switch isLongest := phase.column == waitColumn; {
	case (isLongest || wait.over >= enough*over) && pass.over >= enough*wait.over:
		return pass.column, fmt.Sprintf("waited for frame %.0f: %v", b.numbers[pass.row], pass)
	case isLongest && len(b.awaited(row)) > 0 && b.waited != nil:
		return phase.column, fmt.Sprintf("waited for frame %.0f, with no slow pass to explain it: %v", b.waited.Values[row], phase)
	}
	ownPass := b.largestExcess(b.passes, row)
	switch {
	case scope.over >= enough*over && phase.column != "":
		return scope.column, fmt.Sprintf("%v, in %v", scope, phase)
	case scope.over >= enough*over:
		return scope.column, scope.String()
	case phase.column == "": // as in another tool's capture
		for _, onDevice := range []excess{ownPass, b.largestExcess(b.device, row)} {
			if onDevice.over >= enough*over {
				return onDevice.column, onDevice.String()
			}
		}
		return "", ""
	}
	// A rare pass has work on the host too.
	if ownPass.over >= enough*over && ownPass.over == ownPass.value {
		return ownPass.column, fmt.Sprintf("%v, in a frame with %v", phase, ownPass)
	}
	return phase.column, phase.String()
}
