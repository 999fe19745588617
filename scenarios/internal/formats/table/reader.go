// Package table reads rows of time, id and position from delimited text as people save it.
// What is ambiguous or wrong is an error with the file, the line and the cause.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/textfile"
)

// The header and the first row must lie within this much of the file, where comments count
// only as bytes.
const (
	headLines = 1000
	headBytes = 1 << 20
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
	file    *textfile.Reader
	head    []textfile.Line // read ahead
	layout  layout
	numbers cells.Numbers
	dates   dates

	fields []string
	rows   []Row // of the last line
	taken  int

	short     error // about the last line, if it lacked cells
	shortLine int

	last struct { // most rows have the time of the row before
		cell, day string
		stamp     Stamp
	}
}

// NewReader finds the table in a file.
func NewReader(name string, source io.Reader, options Options) (*Reader, error) {
	file, err := textfile.NewReader(name, source, textfile.MaxTableBytes)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, numbers: cells.Numbers{Given: options.Decimal}, dates: dates{given: options.Dates}}
	var head []textfile.Line
	for lines, size := 0, 0; lines < headLines && size < headBytes; {
		line, err := file.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if !cells.IsBlank(line.Text) || strings.Contains(line.Text, `"`) { // it may close a quote
			head, size = append(head, line), size+len(line.Text)
			if !cells.IsComment(line.Text) {
				lines++
			}
		}
	}
	if len(head) == 0 {
		return nil, file.Errorf(1, "the file is empty")
	}
	r.layout, r.head, err = r.findLayout(head, options.Columns)
	return r, err
}

// Columns are those that the rows come from.
func (r *Reader) Columns() *Columns { return r.layout.columns }

// Dates is the order of day and month, once all rows are read.
func (r *Reader) Dates() DateOrder { return r.dates.order() }

// A MarkError says that some numbers were read with one decimal mark, and the rest of the file proves the other.
type MarkError struct {
	error
	Proven cells.Mark
}

// Next returns the next row, or [io.EOF].
func (r *Reader) Next() (Row, error) {
	for r.taken == len(r.rows) {
		r.rows, r.taken = r.rows[:0], 0
		line, err := r.nextLine()
		if errors.Is(err, io.EOF) {
			return Row{}, cmp.Or(r.doubt(), err)
		} else if err != nil {
			return Row{}, err
		}
		if err := r.readLine(line); err != nil {
			return Row{}, r.file.Errorf(line.Number, "%w", err)
		}
	}
	r.taken++
	return r.rows[r.taken-1], nil
}

// doubt is what only the file's end can show.
func (r *Reader) doubt() error {
	if line, err := r.numbers.Doubt(r.layout.between); err != nil && r.numbers.Proven() != cells.AnyMark {
		return MarkError{r.file.Errorf(line, "%w", err), r.numbers.Proven()}
	} else if err != nil {
		return r.file.Errorf(line, "%w", err)
	}
	if line, err := r.dates.doubt(); err != nil {
		return r.file.Errorf(line, "%w", err)
	}
	if r.short != nil {
		return r.file.Errorf(r.shortLine, "%w", r.short)
	}
	return nil
}

func (r *Reader) nextLine() (line textfile.Line, err error) {
	if len(r.head) == 0 {
		return r.file.Next()
	}
	line, r.head = r.head[0], r.head[1:]
	return line, nil
}

func (r *Reader) readLine(line textfile.Line) error {
	if cells.IsBlank(line.Text) {
		return nil
	}
	if comment, ok := cells.CutComment(line.Text); ok {
		return r.checkComment(line.Text, comment)
	}
	if err := r.split(line.Text); err != nil {
		return err
	}
	err := r.parse(r.fields, line.Number)
	if err == nil {
		return nil
	}
	// Files that were joined repeat their header.
	c := r.layout.columns
	if again := findColumns(names(r.layout.between, line.Text), c.chosen); again.at == c.at {
		r.rows = r.rows[:0]
		return nil
	}
	return err
}

// checkComment refuses to drop what may be a row whose id starts like a comment.
func (r *Reader) checkComment(line, comment string) error {
	l := r.layout
	fields := l.between.Cells(line)
	if l.columns.at[idRole] == 0 && comment == strings.TrimLeft(comment, " \t") && l.numeric(fields) == 3 {
		return fmt.Errorf("%q could be an id or could start a comment: quote the id, or put a space after the comment's mark", fields[0])
	}
	return nil
}

// split fills the cells, reading on while a quote is open.
func (r *Reader) split(text string) error {
	const maxLines = 100
	for range maxLines {
		var closed bool
		if r.fields, closed = r.layout.between.Split(r.fields[:0], text); closed {
			return nil
		}
		more, err := r.nextLine()
		if errors.Is(err, io.EOF) || len(text) > textfile.MaxLineBytes {
			break
		} else if err != nil {
			return err
		}
		text += "\n" + more.Text
	}
	return errors.New("a quote opens here and is not closed")
}
