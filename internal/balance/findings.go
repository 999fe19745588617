package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// amount has no exponent, and none of the noise of a product of decimals.
func amount(cost float64) string {
	const digits = 12
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(cost, 'g', digits, 64), 64) // it reads what it has written
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// percent says 0 and 100 only for none and all. Halves go to the even number, so that the two cells of a pair add up.
func percent(share float64) int {
	const millionths = 1e6 // of a percent, which drops the noise of a division
	whole := int(math.RoundToEven(math.Round(100*share*millionths) / millionths))
	if share > 0 && share < 1 {
		return min(max(whole, 1), 99)
	}
	return whole
}

func (c *cell) percent() string { return fmt.Sprintf("%d%%", percent(c.rate().Share)) }

// interval is rounded outwards.
func (c *cell) interval() string {
	rate := c.rate()
	return fmt.Sprintf("%.0f-%.0f%%", math.Floor(100*rate.Lower), math.Ceil(100*rate.Upper))
}

func (c *cell) units() string { return fmt.Sprintf("%d v %d", c.own.Units, c.enemy.Units) }

// left has decimals only for an army that costs little.
func (c *cell) left() string {
	const digits = 3
	decimals := max(digits-1-int(math.Floor(math.Log10(c.own.Spent()))), 0)
	return strconv.FormatFloat(c.costLeft(), 'f', decimals, 64)
}

// An ending is one in which neither side wins.
type ending struct {
	name  string
	count func(*cell) int
}

var otherEndings = []ending{
	{"draws", func(c *cell) int { return c.Draws }},
	{"stalemates", func(c *cell) int { return c.Stalemates }},
	{"out of frames", func(c *cell) int { return c.OutOfFrames }},
}

func (s *Study) title() string {
	return fmt.Sprintf("%d types on %s, with %d battles for each pair and a cost of up to %s a side", len(s.Types), s.Ground, s.Battles, amount(s.Budget))
}

// A standing sums up a type's row.
type standing struct {
	name            string
	won, lost, left float64 // shares of its battles, and of what it spent
	beats, beaten   int     // types
}

// standings has the types that have fought, the best first.
func (s *Study) standings() (list []standing) {
	for i, t := range s.Types {
		row := s.row(i)
		if len(row) == 0 {
			continue
		}
		var won, lost, battles int
		st := standing{name: t.Name}
		for _, c := range row {
			won += c.won()
			lost += c.lost()
			battles += c.Battles
			st.left += c.costLeft() / c.own.Spent() / float64(len(row))
			if c.beats() {
				st.beats++
			}
			if c.isBeaten() {
				st.beaten++
			}
		}
		st.won, st.lost = float64(won)/float64(battles), float64(lost)/float64(battles)
		list = append(list, st)
	}
	slices.SortStableFunc(list, func(a, b standing) int { return cmp.Compare(b.won-b.lost, a.won-a.lost) })
	return list
}

// ranking is a table with its header.
func (s *Study) ranking() [][]string {
	table := [][]string{{"type", "wins", "losses", "cost left", "beats", "beaten by"}}
	share := func(v float64) string { return fmt.Sprintf("%d%%", percent(v)) }
	for _, st := range s.standings() {
		table = append(table, []string{st.name, share(st.won), share(st.lost), share(st.left), strconv.Itoa(st.beats), strconv.Itoa(st.beaten)})
	}
	return table
}

// verdict names the types that a designer should look at first.
func (s *Study) verdict() string {
	if fought := s.Fought(); fought < len(s.Pairs) {
		return fmt.Sprintf("unknown, as only %d of %d pairs were fought", fought, len(s.Pairs))
	}
	var unbeaten, winless, parts []string
	anyBeats := false
	for _, st := range s.standings() {
		anyBeats = anyBeats || st.beats > 0
		if st.beaten == 0 {
			unbeaten = append(unbeaten, st.name)
		}
		if st.beats == 0 {
			winless = append(winless, st.name)
		}
	}
	if !anyBeats {
		return "no type clearly beats another"
	}
	if len(unbeaten) > 0 {
		parts = append(parts, "no type clearly beats "+some(unbeaten))
	}
	if len(winless) > 0 {
		parts = append(parts, "no type clearly loses to "+some(winless))
	}
	return cmp.Or(strings.Join(parts, "; "), "every type beats another, and is beaten by another")
}

// some keeps a list of names to one line.
func some(names []string) string {
	const most = 5
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	last := len(quoted) - 1
	if last == 0 {
		return quoted[0]
	}
	return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
}
