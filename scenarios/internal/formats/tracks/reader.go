// Package tracks reads rows of time, id and position.
//
// Package table finds the header and splits the rows. This one knows what they mean: the usual names of the
// columns, the forms of a time, and wide tables, which have columns for each entity.
// What is ambiguous or wrong is an error with the file, the line and the cause.
package tracks

import (
	"io"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/table"
)

// Options decide what a file leaves open.
type Options struct {
	Columns Choice
	Decimal cells.Mark
	Dates   DateOrder
}

// A Row is one observation, or a gap: a time at which something was not seen.
type Row struct {
	Line     int
	Time     Stamp
	ID       string
	Position [3]float64 // z is 0 if the file has none
	IsGap    bool
}

// A Reader yields a file's rows in the file's order.
type Reader struct {
	table   *table.Reader
	columns *Columns
	named   bool // by the file's own header, so rows must be as wide as it is
	dates   dates

	rows []Row // of the last line

	short     error // about the last line, if it lacked cells
	shortLine int

	last struct { // most rows have the time of the row before
		cell, day string
		stamp     Stamp
	}
}

// Read finds the table in a file, and hands it to read. Like [table.Read], it may do so twice.
func Read[T any](name string, file io.ReadSeeker, options Options, read func(*Reader) (T, error)) (T, error) {
	return table.Read(name, file, options.Decimal, func(t *table.Reader) (none T, err error) {
		r := &Reader{table: t, dates: dates{given: options.Dates}}
		t.Screen = r.checkComment
		if err := r.start(options.Columns); err != nil {
			return none, err
		}
		return read(r)
	})
}

// Columns are those that the rows come from.
func (r *Reader) Columns() *Columns { return r.columns }

// Dates is the order of day and month, once all rows are read.
func (r *Reader) Dates() DateOrder { return r.dates.order() }

// Each hands over the rows, and puts the file and line in front of what take returns.
func (r *Reader) Each(take func(Row) error) error {
	if err := r.table.Each(func(line table.Row) error { return r.takeLine(line, take) }); err != nil {
		return err
	}
	if line, err := r.dates.doubt(); err != nil {
		return r.table.Errorf(line, "%w", err)
	}
	if r.short != nil {
		return r.table.Errorf(r.shortLine, "%w", r.short)
	}
	return nil
}

func (r *Reader) takeLine(line table.Row, take func(Row) error) error {
	r.rows = r.rows[:0]
	err := r.parse(line)
	if err != nil && r.repeatsHeader(line) {
		return nil
	} else if err != nil {
		return err
	}
	for _, row := range r.rows {
		if err := take(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) repeatsHeader(line table.Row) bool {
	return findColumns(r.table.AsNames(line), r.columns.chosen).at == r.columns.at
}

// checkComment refuses to drop what may be a row whose id starts like a comment.
func (r *Reader) checkComment(line string) (skip bool, err error) {
	if r.columns.at[idRole] != 0 {
		return false, nil
	}
	return false, r.table.CheckComment(line, r.columns.Fits)
}
