package balance

import (
	"fmt"
	"slices"
)

// Warnings say what could make the matrix mislead.
func (s *Study) Warnings() []string {
	all := []string{s.warnOfUnpriced(), s.warnOfUnevenCosts(), s.warnOfFrames()}
	return slices.DeleteFunc(all, func(warning string) bool { return warning == "" })
}

func (s *Study) warnOfUnpriced() string {
	if len(s.Unpriced) == 0 {
		return ""
	}
	return fmt.Sprintf("%d type(s) are left out, as there is no cost for %s", len(s.Unpriced), some(s.Unpriced))
}

func (s *Study) warnOfUnevenCosts() string {
	var worst [2]Army
	uneven, enough := 0, 0.0
	for _, p := range s.Pairs {
		a, b := p.Armies[0], p.Armies[1]
		enough = max(enough, leastEvenBudget(a.Type, b.Type))
		if areEven(a, b) {
			continue
		}
		if uneven == 0 || gap(a, b) > gap(worst[0], worst[1]) {
			worst = p.Armies
		}
		uneven++
	}
	if uneven == 0 {
		return ""
	}
	return fmt.Sprintf("%d pair(s), marked %s, fight at unequal cost, at worst %s of %q against %s of %q: --cost %s makes all equal",
		uneven, unevenMark, amount(worst[0].Spent()), worst[0].Name, amount(worst[1].Spent()), worst[1].Name, amount(enough))
}

const unevenMark = "*"

func (c *cell) mark() string {
	if areEven(c.own, c.enemy) {
		return ""
	}
	return unevenMark
}

func (s *Study) warnOfFrames() string {
	var cutShort, battles int
	for _, p := range s.Pairs {
		if p.Tally != nil {
			cutShort += p.Tally.OutOfFrames
			battles += p.Tally.Battles
		}
	}
	if cutShort == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d battles were still going after their %d frames, and count for neither side: raise --frames", cutShort, battles, s.Frames)
}
