package balance

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"

	"github.com/throng/throng/internal/cells"
)

//go:embed page.html
var pageText string

type page struct {
	Title, Verdict string
	Warnings       []string
	Rows           []pageRow
	Ranking        [][]string
}

type pageRow struct {
	Name  string
	Cells []pageCell
}

type pageCell struct {
	Rate   string // empty if there were no battles
	Lines  []string
	Colour string
	Unwon  bool
}

// WriteHTML is one page with the heat map, which needs no other file.
func (s *Study) WriteHTML(w io.Writer) error {
	layout, err := template.New("page").Funcs(template.FuncMap{"text": cells.Printable, "colour": colourOf}).Parse(pageText)
	if err != nil {
		return err
	}
	p := page{Title: s.title(), Verdict: s.verdict(), Warnings: s.Warnings(), Ranking: s.ranking()}
	for row, t := range s.Types {
		line := pageRow{Name: t.Name}
		for column := range s.Types {
			line.Cells = append(line.Cells, s.pageCell(row, column))
		}
		p.Rows = append(p.Rows, line)
	}
	return layout.Execute(w, p)
}

func (s *Study) pageCell(row, column int) pageCell {
	if row == column {
		return pageCell{Lines: []string{"no mirror"}}
	}
	c := s.cell(row, column)
	if c == nil {
		return pageCell{Lines: []string{"not fought"}}
	}
	lines := []string{c.interval(), c.units() + " units", c.left() + " of " + amount(c.own.Spent()) + " left"}
	for _, e := range otherEndings {
		if count := e.count(c); count > 0 {
			lines = append(lines, fmt.Sprintf("%s: %d of %d", e.name, count, c.Battles))
		}
	}
	lead := float64(c.won()-c.lost()) / float64(c.Battles)
	return pageCell{Rate: c.percent() + c.mark(), Lines: lines, Colour: colourOf(lead), Unwon: c.isMostlyUnwon()}
}

// colourOf takes wins less losses, from -1 to 1, so that a stalemate does not look like a defeat. The ends are
// Okabe and Ito's orange and sky blue, which the colour-blind tell apart, and on which dark text can be read.
func colourOf(lead float64) string {
	even, end := [3]float64{0xf7, 0xf7, 0xf7}, [3]float64{0x56, 0xb4, 0xe9}
	if lead < 0 {
		end = [3]float64{0xe6, 0x9f, 0x00}
	}
	colour := "#"
	for i := range end {
		colour += fmt.Sprintf("%02x", int(math.Round(even[i]+math.Abs(lead)*(end[i]-even[i]))))
	}
	return colour
}
