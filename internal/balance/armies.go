package balance

import "math"

// evenGap is the most by which two armies' costs differ and still count as equal. In a close fight a few percent decide most battles.
const evenGap = 0.01

// rounding allows for decimal costs, so that 0.3 buys three at 0.1.
const rounding = 1e-9

// A Type is a kind of unit that has a price.
type Type struct {
	Name string
	Cost float64
}

// An Army is so many units of one type.
type Army struct {
	Type
	Units int
}

// Spent is what the army costs.
func (a Army) Spent() float64 { return float64(a.Units) * a.Cost }

// affordable is a float, as a tiny cost buys more than an int holds.
func (t Type) affordable(budget float64) float64 {
	return math.Floor(budget/t.Cost + rounding)
}

// gap is by how much the dearer army costs more, as a share of the other's cost.
func gap(a, b Army) float64 { return max(a.Spent(), b.Spent())/min(a.Spent(), b.Spent()) - 1 }

func areEven(a, b Army) bool { return gap(a, b) <= evenGap+rounding }

// raise returns the largest two armies of equal cost within the budget. If each side spent all that it could, the one with
// less left over would win for that alone. Where no two are equal down to half the size, it returns the nearest.
func raise(a, b Type, budget float64) (Army, Army) {
	if a.Cost < b.Cost {
		second, first := raise(b, a, budget)
		return first, second
	}
	var nearestA, nearestB Army
	most := int(a.affordable(budget))
	for units := most; 2*units >= most; units-- {
		dear := Army{a, units}
		cheap := b.matching(dear)
		cheap.Units = min(cheap.Units, int(b.affordable(budget)))
		if areEven(dear, cheap) {
			return dear, cheap
		}
		if units == most || gap(dear, cheap) < gap(nearestA, nearestB)-rounding {
			nearestA, nearestB = dear, cheap
		}
	}
	return nearestA, nearestB
}

// matching is the army whose cost is nearest another's.
func (t Type) matching(other Army) Army { return Army{t, int(math.Round(other.Spent() / t.Cost))} }

// leastEvenBudget is the first from which two types have armies of equal cost.
func leastEvenBudget(a, b Type) float64 {
	if a.Cost < b.Cost {
		a, b = b, a
	}
	dear := Army{a, 1}
	for !areEven(dear, b.matching(dear)) {
		dear.Units++
	}
	return math.Ceil(max(dear.Spent(), b.matching(dear).Spent()))
}
