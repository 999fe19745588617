package roster

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/table"
	"github.com/throng/throng/internal/textfile"
)

// axes are the places of x and y among a header's names, or -1. They tell a header from a title.
type axes [2]int

var format = table.Format[axes]{Recognise: findAxes, IsData: isAllNumbers}

func findAxes(names []string) (at axes, isHeader bool) {
	for axis := range at {
		at[axis] = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(withoutUnit(name), axisNames[axis]) })
	}
	return at, at.Flaws() < len(at)
}

// Flaws counts the axes that are missing.
func (a axes) Flaws() (missing int) {
	for _, at := range a {
		if at < 0 {
			missing++
		}
	}
	return missing
}

// Fits reports whether x and y are numbers.
func (a axes) Fits(fields []string) bool {
	return !slices.ContainsFunc(a[:], func(at int) bool { return at < 0 || !isNumber(cellAt(fields, at)) })
}

// areUnits knows a row of units by its x and y. Any other text there is a bad cell.
func (a axes) areUnits(fields []string) bool {
	return !slices.ContainsFunc(a[:], func(at int) bool { return !slices.Contains(lengthUnits, strings.Trim(cellAt(fields, at), "()[]")) })
}

var lengthUnits = strings.Fields("m cm mm km ft px metres meters")

// cellAt gives back the empty cells that spreadsheets leave off a row's end.
func cellAt(fields []string, at int) string {
	if at >= len(fields) {
		return ""
	}
	return fields[at]
}

func isNumber(cell string) bool {
	_, err := new(cells.Numbers).Parse(cell, 0)
	return err == nil
}

func isAllNumbers(fields []string) bool {
	return len(fields) >= len(axes{}) && !slices.ContainsFunc(fields, func(cell string) bool { return !isNumber(cell) })
}

// withoutUnit is for names such as "x [m]" and "energy (J)".
func withoutUnit(name string) string {
	if unit := strings.IndexAny(name, "(["); unit > 0 {
		return strings.TrimSpace(name[:unit])
	}
	return name
}

// withoutTrailing drops the empty columns at a row's end.
func withoutTrailing(fields []string) []string {
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// start finds the columns, and leaves the table at its first row.
func (r *reader) start() (err error) {
	head := r.rows.Head()
	if len(head) == 0 {
		return r.rows.Errorf(1, "the file is empty: it needs a header such as x,y")
	}
	header, at := format.FindHeader(r.rows)
	if header == nil {
		first := max(slices.IndexFunc(head, func(line textfile.Line) bool { return !cells.IsComment(line.Text) }), 0)
		return r.rows.Errorf(head[first].Number, "no header above the rows names the columns x and y: the file starts with %.60q", head[first].Text)
	}
	if missing := slices.Index(at[:], -1); missing >= 0 {
		return r.rows.Errorf(header.Line, "the header has no column %q, only %s", axisNames[missing], listed(header.Names))
	}
	r.names = withoutTrailing(header.Names)
	if r.columns, err = bind(r.names, r.Buffers); err != nil {
		return r.rows.Errorf(header.Line, "%w", err)
	}
	r.rows.StartUnder(header)
	if header.InComment {
		r.rows.FindSeparator(at.Fits)
	}
	r.rows.SkipWhile(at.areUnits)
	if r.startsWithText() {
		r.rows.Screen = func(line string) (bool, error) { return false, r.rows.CheckComment(line, at.Fits) }
	}
	return nil
}

// startsWithText reports whether the first column is one that is not read, such as a name.
func (r *reader) startsWithText() bool { return r.columns.read[0].at > 0 }
