package balance

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng/internal/wins"
)

func TestArmiesCostTheSame(t *testing.T) {
	for _, c := range []struct {
		a, b, budget   float64
		unitsA, unitsB int
	}{
		{100, 25, 2000, 20, 80},
		{700, 100, 2000, 2, 14},
		{100, 150, 2000, 18, 12},
		{700, 300, 2000, 2, 5},
		{2000, 1500, 2000, 1, 1},
		{0.1, 0.3, 0.3, 3, 1},
	} {
		a, b := raise(Type{"a", c.a}, Type{"b", c.b}, c.budget)
		if a.Units != c.unitsA || b.Units != c.unitsB {
			t.Errorf("%+v: got %v and %v", c, a, b)
		}
	}
}

func TestTheAdvisedBudgetMakesAPairEven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 10_000 {
		a, b := Type{"a", float64(1 + random.IntN(2000))}, Type{"b", float64(1 + random.IntN(2000))}
		budget := math.Floor(leastEvenBudget(a, b) * (1 + 2*random.Float64()))
		first, second := raise(a, b, budget)
		if !areEven(first, second) || max(first.Spent(), second.Spent()) > budget {
			t.Fatalf("%v buys %v and %v", budget, first, second)
		}
	}
}

// ladder has its first pairs fought. In each the earlier type won 90, lost 6, and had one unit left on average.
func ladder(t *testing.T, fought int, names ...string) *Study {
	s := &Study{Budget: 1000, Battles: 100, Frames: 50, Ground: "open ground"}
	var types []Type
	for _, name := range names {
		types = append(types, Type{name, 100})
	}
	if err := s.PairUp(types); err != nil {
		t.Fatal(err)
	}
	for i, p := range s.Pairs[:fought] {
		first, second := p.Armies[0].Name, p.Armies[1].Name
		s.Pairs[i].Tally = &wins.Tally{Battles: 100, Wins: map[string]int{first: 90, second: 6}, Stalemates: 4, Survivors: map[string]int{first: 100}}
	}
	return s
}

func written(t *testing.T, write func(io.Writer) error) string {
	var text strings.Builder
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAnInterruptedStudyShowsOnlyItsFinishedPairs(t *testing.T) {
	s := ladder(t, 2, "a", "=b", "c")
	const wantCSV = `type,against,battles,wins,losses,win_rate
a,'=b,100,90,6,0.900000
a,c,100,90,6,0.900000
'=b,a,100,6,90,0.060000
c,a,100,6,90,0.060000
`
	if got := written(t, s.WriteCSV); got != wantCSV {
		t.Errorf("the CSV is\n%s", got)
	}
	text := strings.Join(strings.Fields(written(t, s.WriteText)), " ")
	for _, want := range []string{
		"a wins - 90% 90% 95% interval 82-95% 82-95% stalemates 4% 4% units 10 v 10 10 v 10 cost left 100/1000 100/1000",
		"=b wins 6% - ?", "a 90% 6% 10% 2 0", "Outcome: unknown, as only 2 of 3 pairs were fought",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
}

func TestManyTypesFitATerminal(t *testing.T) {
	for _, count := range []int{2, 10, mostTypesInFull, 30} {
		var names []string
		for i := range count {
			names = append(names, fmt.Sprint("a_long_name_", i))
		}
		s := ladder(t, count*(count-1)/2, names...)
		text := written(t, s.WriteText)
		for line := range strings.SplitSeq(text, "\n") {
			if len(line) > textWidth {
				t.Errorf("with %d types a line is %d wide", count, len(line))
			}
		}
		if lines := strings.Count(text, "\n"); lines > 150 {
			t.Errorf("%d types take %d lines", count, lines)
		}
		if want := fmt.Sprintf("Outcome: no type clearly beats %q; no type clearly loses to %q\n", names[0], names[count-1]); !strings.HasSuffix(text, want) {
			t.Errorf("%d types do not end with %s%s", count, want, text)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	s := ladder(t, 1, "<script>", "\x1b[2J")
	page := written(t, s.WriteHTML)
	text := written(t, s.WriteText)
	if strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;") || strings.Contains(page+text, "\x1b") {
		t.Errorf("got\n%s%s", text, page)
	}
}

func TestOnlyAllAndNoneAreShownAsSuch(t *testing.T) {
	for share, want := range map[float64]int{0: 0, 0.001: 1, 0.285: 28, 0.715: 72, 0.999: 99, 1: 100} {
		if got := percent(share); got != want {
			t.Errorf("%v is %d%%, want %d%%", share, got, want)
		}
	}
}
