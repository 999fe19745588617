package balance

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/cells"
)

const (
	mostTypesInFull = 12  // beyond which a cell is only its win rate
	textWidth       = 120 // beyond which the matrix goes on below
)

// WriteText is the matrix, the ranking and the verdict, for a terminal.
func (s *Study) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintln(&text, cells.Printable(s.title()))
	if len(s.Types) <= mostTypesInFull {
		fmt.Fprintln(&text, "Each row is a type against the type in the column. No type fights itself.")
		writeInBlocks(&text, s.fullMatrix(), 2)
	} else {
		fmt.Fprintln(&text, "Each row is a type's wins, in percent, against the type with the column's number. No type fights itself.")
		fmt.Fprintln(&text, "A ~ says that nobody won most of those battles. --html has the intervals, the armies and the cost left.")
		writeInBlocks(&text, s.briefMatrix(), 1)
	}
	text.WriteByte('\n')
	cells.WriteAligned(&text, s.ranking())
	fmt.Fprintf(&text, "\nOutcome: %s\n", cells.Printable(s.verdict()))
	_, err := io.WriteString(w, text.String())
	return err
}

func (s *Study) fullMatrix() [][]string {
	header := []string{"", ""}
	for _, t := range s.Types {
		header = append(header, t.Name)
	}
	table := [][]string{header}
	for row, t := range s.Types {
		add := func(label string, show func(*cell) string) {
			table = append(table, append([]string{"", label}, s.line(row, "", "", show)...))
		}
		rates := s.line(row, "-", "?", func(c *cell) string { return c.percent() + c.mark() })
		table = append(table, append([]string{t.Name, "wins"}, rates...))
		add("95% interval", (*cell).interval)
		for _, e := range otherEndings {
			if slices.ContainsFunc(s.row(row), func(c *cell) bool { return e.count(c) > 0 }) {
				add(e.name, e.share)
			}
		}
		add("units", (*cell).units)
		add("cost left", func(c *cell) string { return c.left() + "/" + amount(c.own.Spent()) })
	}
	return table
}

// share is empty where no battle ended so, which makes the others stand out.
func (e ending) share(c *cell) string {
	if e.count(c) == 0 {
		return ""
	}
	return fmt.Sprintf("%d%%", percent(float64(e.count(c))/float64(c.Battles)))
}

func (s *Study) briefMatrix() [][]string {
	table := [][]string{{""}}
	for row, t := range s.Types {
		table[0] = append(table[0], strconv.Itoa(row+1))
		table = append(table, append([]string{fmt.Sprintf("%d %s", row+1, t.Name)}, s.line(row, "-", "?", (*cell).brief)...))
	}
	return table
}

func (c *cell) brief() string {
	text := strconv.Itoa(percent(c.rate().Share)) + c.mark()
	if c.isMostlyUnwon() {
		text += "~"
	}
	return text
}

func (c *cell) isMostlyUnwon() bool { return 2*(c.won()+c.lost()) < c.Battles }

// line has one text for each column of a row.
func (s *Study) line(row int, onDiagonal, unfought string, show func(*cell) string) (texts []string) {
	for column := range s.Types {
		switch c := s.cell(row, column); {
		case column == row:
			texts = append(texts, onDiagonal)
		case c == nil:
			texts = append(texts, unfought)
		default:
			texts = append(texts, show(c))
		}
	}
	return texts
}

// writeInBlocks cuts a wide table between its columns, and repeats the first few in each block.
func writeInBlocks(text *strings.Builder, table [][]string, labels int) {
	const padding = 2
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for column, cell := range row {
			widths[column] = max(widths[column], utf8.RuneCountInString(cell)+padding)
		}
	}
	room := textWidth + padding
	for _, width := range widths[:labels] {
		room -= width
	}
	for from := labels; from < len(widths); {
		to := from + 1
		for used := widths[from]; to < len(widths) && used+widths[to] <= room; to++ {
			used += widths[to]
		}
		var block [][]string
		for _, row := range table {
			block = append(block, slices.Concat(row[:labels], row[from:to]))
		}
		text.WriteByte('\n')
		cells.WriteAligned(text, block)
		from = to
	}
}
