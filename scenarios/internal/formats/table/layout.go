package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/textfile"
)

// A layout says how to read a file's rows.
type layout struct {
	columns *Columns
	between cells.Separator
	named   bool // by the file's own header, so rows must be as wide as it is
}

// countNumeric counts NaN too, so that a bad row is reported and not taken for a title.
func countNumeric(fields ...string) (count int) {
	for _, cell := range fields {
		if _, err := parseTime(new(cells.Numbers), cell, 0); err == nil || errors.Is(err, cells.ErrNotFinite) {
			count++
		}
	}
	return count
}

// numeric counts the numbers among a line's time, x and y.
func (l layout) numeric(fields []string) (count int) {
	for _, r := range []role{timeRole, xRole, yRole} {
		if at := l.columns.at[r]; at < len(fields) {
			count += countNumeric(fields[at])
		}
	}
	return count
}

func (l layout) fits(line textfile.Line) bool {
	return !cells.IsComment(line.Text) && l.numeric(l.between.Cells(line.Text)) == 3
}

// couldBeRow is looser than fits, so that a damaged first row is not skipped as a title.
func (l layout) couldBeRow(line textfile.Line) bool {
	if cells.IsComment(line.Text) {
		return false
	}
	fields := l.between.Cells(line.Text)
	at := l.columns.at[timeRole]
	return l.numeric(fields) >= 2 || l.between != cells.Spaces && len(fields) >= l.columns.needed() && countNumeric(fields[at]) == 1
}

// findLayout works from the file's first lines, and returns those of them that come after the
// titles and the header.
func (r *Reader) findLayout(lines []textfile.Line, given Choice) (layout, []textfile.Line, error) {
	h := findHeader(lines, given.names)
	l := layout{columns: given.positions}
	if l.columns == nil {
		if err := r.checkHeader(lines, h); err != nil {
			return l, nil, err
		}
		l = layout{columns: &h.columns, named: true}
	}
	whole := h.whole() && (l.named || h.columns.tracks == nil)
	candidates := cells.Separators
	if whole {
		// A header in a comment is often set apart by spaces, whatever the rows use.
		lines, candidates = lines[h.index+1:], append([]cells.Separator{h.between}, cells.Separators...)
	}
	fitting := slices.IndexFunc(candidates, func(between cells.Separator) bool {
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
		if whole && !cells.IsComment(line.Text) && countNumeric(l.between.Cells(line.Text)...) > 0 {
			return l, lines[i:], nil
		}
	}
	// The comments just above the first row go along, since they may be rows with ids such as #1.
	for first > 0 && cells.IsComment(lines[first-1].Text) {
		first--
	}
	return l, lines[first:], nil
}

// noRowFits explains the first line that looks like data, split in the way that finds most numbers.
func (r *Reader) noRowFits(lines []textfile.Line, columns *Columns) error {
	line := firstData(lines)
	between := slices.MaxFunc(cells.Separators, func(a, b cells.Separator) int {
		return countNumeric(a.Cells(line.Text)...) - countNumeric(b.Cells(line.Text)...)
	})
	r.layout = layout{columns: columns, between: between}
	err := r.parse(between.Cells(line.Text), line.Number)
	return r.file.Errorf(line.Number, "no row fits --columns: %w", cmp.Or(err, fmt.Errorf("%q is a comment", line.Text)))
}
