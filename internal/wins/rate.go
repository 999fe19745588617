package wins

import (
	"fmt"
	"math"
)

// A Rate is how often battles ended in one way, with Wilson's 95% interval.
type Rate struct {
	Outcome string  `json:"outcome"`
	Count   int     `json:"count"`
	Battles int     `json:"-"`
	Share   float64 `json:"rate"`
	Lower   float64 `json:"lower"`
	Upper   float64 `json:"upper"`
}

// NewRate needs at least one battle.
func NewRate(outcome string, count, battles int) Rate {
	const z = 1.959964
	k, n := float64(count), float64(battles)
	middle := (k + z*z/2) / (n + z*z)
	reach := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	share := k / n
	// Rounding must not put the rate outside its interval.
	lower := min(max(middle-reach, 0), share)
	upper := max(min(middle+reach, 1), share)
	return Rate{Outcome: outcome, Count: count, Battles: battles, Share: share, Lower: lower, Upper: upper}
}

// Percent is the rate in words.
func (r Rate) Percent() string { return r.format(r.Share) }

// Interval is that of the rate, in words.
func (r Rate) Interval() string { return r.format(r.Lower) + " to " + r.format(r.Upper) }

// Cells are a row of a table: the outcome, its count, its rate and the interval.
func (r Rate) Cells() []string {
	return []string{r.Outcome, fmt.Sprintf("%d of %d", r.Count, r.Battles), r.Percent(), r.Interval()}
}

// format has more decimals as the interval narrows.
func (r Rate) format(share float64) string {
	decimals := 0
	for _, battles := range []int{100, 10_000} {
		if r.Battles > battles {
			decimals++
		}
	}
	return fmt.Sprintf("%.*f%%", decimals, 100*share)
}
