package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/scenarios/internal/textfile"
)

// A layout says how to read a file's rows.
type layout struct {
	columns *Columns
	between separator
	named   bool // by the file's own header, so rows must be as wide as it is
}

// A header is a line that names columns, though perhaps not all that are needed.
type header struct {
	index     int // among the file's first lines
	columns   Columns
	between   separator
	inComment bool
}

func readHeader(text string) (best header, found bool) {
	comment, inComment := cutComment(text)
	if inComment {
		text = comment
		if label, rest, ok := strings.Cut(text, ": "); ok && !strings.ContainsAny(label, ",;\t") {
			text = rest // as in "# columns: frame id x y"
		}
	}
	fewest := 3 // a line with one usual name is a title
	for _, between := range separators {
		columns := findColumns(between.names(text))
		if lacking := len(columns.lacking()); lacking < fewest {
			best, found, fewest = header{columns: columns, between: between, inComment: inComment}, true, lacking
		}
	}
	return best, found
}

// findHeader searches the lines above the data. It prefers more of the needed names, then a line
// that is no comment, then the later one.
func findHeader(lines []textfile.Line) (best *header) {
	flaws := func(h *header) int {
		if h.inComment {
			return 2*len(h.columns.lacking()) + 1
		}
		return 2 * len(h.columns.lacking())
	}
	for i, line := range lines {
		if _, isComment := cutComment(line.Text); !isComment && looksLikeData(line.Text) && (best != nil && len(best.columns.lacking()) == 0 || isAllData(line.Text)) {
			break
		}
		if h, ok := readHeader(line.Text); ok && (best == nil || flaws(&h) <= flaws(best)) {
			h.index, best = i, &h
		}
	}
	return best
}

// looksLikeData wants a time and two coordinates, in any columns.
func looksLikeData(text string) bool {
	return slices.ContainsFunc(separators, func(between separator) bool { return countNumeric(between.cells(text)...) >= 3 })
}

// isAllData tells a row from a title with numbers in it: a row has at most its id in words.
func isAllData(text string) bool {
	return slices.ContainsFunc(separators, func(between separator) bool {
		cells := slices.DeleteFunc(between.cells(text), func(cell string) bool { return cell == "" })
		return len(cells) >= 4 && countNumeric(cells...) >= len(cells)-1
	})
}

// countNumeric counts NaN too, so that a bad row is reported and not taken for a title.
func countNumeric(cells ...string) (count int) {
	for _, cell := range cells {
		if _, err := new(numbers).parseTime(cell, 0); err == nil || errors.Is(err, errNotFinite) {
			count++
		}
	}
	return count
}

// numeric counts the numbers among a line's time, x and y.
func (l layout) numeric(cells []string) (count int) {
	for _, r := range []role{timeRole, xRole, yRole} {
		if at := l.columns.at[r]; at < len(cells) {
			count += countNumeric(cells[at])
		}
	}
	return count
}

func (l layout) fits(line textfile.Line) bool {
	_, isComment := cutComment(line.Text)
	return !isComment && l.numeric(l.between.cells(line.Text)) == 3
}

// couldBeRow is looser than fits, so that a damaged first row is not skipped as a title.
func (l layout) couldBeRow(line textfile.Line) bool {
	if _, isComment := cutComment(line.Text); isComment {
		return false
	}
	cells := l.between.cells(line.Text)
	at := l.columns.at[timeRole]
	return l.numeric(cells) >= 2 || l.between != spaces && len(cells) >= l.columns.needed() && countNumeric(cells[at]) == 1
}

// findLayout works from the file's first lines, and returns those of them that come after the
// titles and the header.
func (r *Reader) findLayout(lines []textfile.Line, given *Columns) (layout, []textfile.Line, error) {
	h := findHeader(lines)
	l := layout{columns: given}
	if given == nil {
		if err := r.checkHeader(lines, h); err != nil {
			return l, nil, err
		}
		l = layout{columns: &h.columns, named: true}
	}
	whole := h != nil && len(h.columns.lacking()) == 0
	candidates := separators
	if whole {
		// A header in a comment is often set apart by spaces, whatever the rows use.
		lines, candidates = lines[h.index+1:], append([]separator{h.between}, separators...)
	}
	fitting := slices.IndexFunc(candidates, func(between separator) bool {
		return slices.ContainsFunc(lines, layout{columns: l.columns, between: between}.fits)
	})
	switch {
	case fitting >= 0:
		l.between = candidates[fitting]
	case whole:
		l.between = h.between // the first row will say what is wrong with it
		return l, lines, nil
	default:
		return l, nil, r.noRowFits(lines, l.columns)
	}

	first := slices.IndexFunc(lines, l.couldBeRow)
	for i, line := range lines[:first] {
		// Under a header only a row of units may come before the data.
		if _, isComment := cutComment(line.Text); whole && !isComment && countNumeric(l.between.cells(line.Text)...) > 0 {
			return l, lines[i:], nil
		}
	}
	// The comments just above the first row go along, since they may be rows with ids such as #1.
	for ; first > 0; first-- {
		if _, isComment := cutComment(lines[first-1].Text); !isComment {
			break
		}
	}
	return l, lines[first:], nil
}

const columnsAdvice = "name the columns in order with --columns, such as --columns frame,id,x,y (_ skips one)"

func (r *Reader) checkHeader(lines []textfile.Line, h *header) error {
	if h == nil || h.inComment && len(h.columns.lacking()) > 1 {
		first := max(slices.IndexFunc(lines, func(line textfile.Line) bool { return looksLikeData(line.Text) }), 0)
		return r.file.Errorf(lines[first].Number, "no header above the data names the frame, id, x and y: %s", columnsAdvice)
	}
	number := lines[h.index].Number
	if lacking := h.columns.lacking(); len(lacking) > 0 {
		return r.file.Errorf(number, "the header has no %v column among %q: %s", lacking[0], h.columns.names, columnsAdvice)
	}
	if err := h.columns.ambiguity(); err != nil {
		return r.file.Errorf(number, "%w", err)
	}
	return nil
}

// noRowFits explains the first line that looks like data, split in the way that finds most numbers.
func (r *Reader) noRowFits(lines []textfile.Line, columns *Columns) error {
	line := lines[max(slices.IndexFunc(lines, func(line textfile.Line) bool { return looksLikeData(line.Text) }), 0)]
	between := slices.MaxFunc(separators, func(a, b separator) int {
		return countNumeric(a.cells(line.Text)...) - countNumeric(b.cells(line.Text)...)
	})
	r.layout = layout{columns: columns, between: between}
	_, err := r.parse(between.cells(line.Text), line.Number)
	return r.file.Errorf(line.Number, "no row fits --columns: %w", cmp.Or(err, fmt.Errorf("%q is a comment", line.Text)))
}
