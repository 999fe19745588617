package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/textfile"
	"github.com/throng/throng/profiling/internal/metric"
)

const (
	numberColumn = "frame"
	uploadColumn = "upload"
	headerWithin = 1000 // lines
	maxColumns   = 4096
)

var errNoHeader = fmt.Errorf("this is not a frame CSV: no header names a column %q", metric.FrameColumn)

// ReadCSV reads a frame CSV as Throng, another program or a spreadsheet saved it.
func ReadCSV(ctx context.Context, path string, decimal cells.Mark) (*Run, error) {
	t := &table{Run: Run{Path: path}, numbers: cells.Numbers{Given: decimal}}
	if err := eachLine(path, textfile.MaxTableBytes, func(line textfile.Line) error { return cmp.Or(ctx.Err(), t.take(line)) }); err != nil {
		return nil, err
	}
	if line, doubt := t.numbers.Doubt(t.between); doubt != nil && t.numbers.Proven() != cells.AnyMark {
		return ReadCSV(ctx, path, t.numbers.Proven()) // as with 160.000 bytes beside 0,25 ms
	} else if doubt != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, doubt)
	}
	switch {
	case t.Columns == nil:
		return nil, fmt.Errorf("%s:1: %w", path, errNoHeader)
	case t.open != "":
		return nil, fmt.Errorf("%s:%d: a quote opens here and is not closed", path, t.line)
	case t.Frames == 0:
		return nil, fmt.Errorf("%s has no frames under its header", path)
	case t.short == 1 && t.Frames > 1 && len(t.cells) < len(t.Columns):
		return nil, fmt.Errorf("%s:%d: the last row is cut short", path, t.line)
	}
	return &t.Run, t.checkFrameNumbers()
}

type table struct {
	Run
	between cells.Separator
	numbers cells.Numbers

	frameAt, numberAt, uploadAt int // -1 for a column that is not there

	line  int      // on which the last row starts
	open  string   // the start of a row that goes on in the next line
	cells []string // of the last row
	short int      // rows that lack their last cells, as spreadsheets leave out empty ones
}

func (t *table) take(line textfile.Line) error {
	if t.Columns == nil {
		return t.findHeader(line)
	}
	text := line.Text
	switch {
	case t.open != "":
		text = t.open + "\n" + text
	case cells.IsBlank(text) || cells.IsComment(text):
		return nil
	default:
		t.line = line.Number
	}
	var closed bool
	if t.cells, closed = t.between.Split(t.cells[:0], text); closed {
		t.open = ""
		return t.addRow(text)
	}
	if t.open = text; len(text) > textfile.MaxLineBytes/16 {
		return fmt.Errorf("a quote opens on line %d and is not closed", t.line)
	}
	return nil
}

// findHeader passes over titles. It splits in the first way that sets the needed name apart.
func (t *table) findHeader(line textfile.Line) error {
	if line.Number > headerWithin {
		return errNoHeader
	}
	text := line.Text
	if comment, ok := cells.CutComment(text); ok {
		text = comment
	}
	for _, between := range cells.Separators {
		names := between.Cells(text)
		find := func(name string) int { return findName(names, name) }
		if t.frameAt = find(metric.FrameColumn); t.frameAt < 0 {
			continue
		}
		if len(names) > maxColumns {
			return fmt.Errorf("the header has more than the limit of %d columns", maxColumns)
		}
		t.between, t.numberAt, t.uploadAt = between, find(numberColumn), find(uploadColumn)
		for i, name := range names {
			t.Columns = append(t.Columns, Column{Name: name})
			if first := find(name); name != "" && first < i {
				t.Columns[first].Err = fmt.Errorf("%s:%d: two columns are called %q", t.Path, line.Number, name)
			}
		}
		return nil
	}
	return nil
}

// findName ignores case, and if that finds none, punctuation too: "Frame (ms)" is frame_ms.
func findName(names []string, name string) int {
	if at := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
		return at
	}
	plain := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(" \u00a0_-()[]", c) }), "_")
	}
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(plain(other), plain(name)) })
}

// isUnitsRow is for the row under the header.
func (t *table) isUnitsRow() bool {
	return t.frameAt < len(t.cells) && !strings.ContainsAny(strings.Join(t.cells, ""), "0123456789") &&
		findName([]string{"ms", "msec", "milliseconds"}, t.cells[t.frameAt]) >= 0
}

func (t *table) addRow(text string) error {
	if t.Frames == 0 && t.isUnitsRow() {
		return nil
	}
	if t.Frames == 0 && strings.Contains(strings.ToLower(text), metric.FrameColumn) {
		t.Columns = nil // what was taken for the header was a title that spoke of the column
		return t.findHeader(textfile.Line{Number: t.line, Text: text})
	}
	if t.frameAt < len(t.cells) && strings.EqualFold(t.cells[t.frameAt], t.Columns[t.frameAt].Name) {
		return errors.New("the header comes again, but a file holds one run: put each in its own file, and name their folder")
	}
	width := len(t.Columns)
	if len(t.cells) > width && strings.Join(t.cells[width:], "") != "" || len(t.cells) < width && t.between == cells.Spaces {
		return fmt.Errorf("the row has %d cells, but the header has %d names: quote cells that hold the separator", len(t.cells), width)
	}
	if len(t.cells) < width {
		t.short++
	}
	for i := range t.Columns {
		if err := t.addCell(i); err != nil {
			return err
		}
	}
	t.Frames++
	return nil
}

// addCell refuses a row without its time or number, such as a spreadsheet's totals. In any other
// column text is a fault only if that column is used.
func (t *table) addCell(at int) error {
	c, cell := &t.Columns[at], ""
	if at < len(t.cells) {
		cell = t.cells[at]
	}
	if at == t.uploadAt && cell != "" && len(t.Uploads) < maxColumns && !slices.Contains(t.Uploads, cell) {
		t.Uploads = append(t.Uploads, cell)
	}
	needed := at == t.frameAt || at == t.numberAt
	value, err := math.NaN(), error(nil)
	switch {
	case cell == "" && needed:
		return fmt.Errorf("the %q cell is empty, so this row is no frame", c.Name)
	case cell != "" && (c.Err == nil || needed):
		value, err = t.numbers.Parse(cell, t.line)
	}
	if err == nil && at == t.frameAt && value < 0 {
		err = errors.New("is negative")
	}
	if err != nil {
		if err = fmt.Errorf("in column %q, %.60q %w", c.Name, cell, err); needed {
			return err
		}
		c.Err = fmt.Errorf("%s:%d: %w", t.Path, t.line, err)
	}
	c.Values = append(c.Values, value)
	return nil
}

func (t *table) checkFrameNumbers() error {
	if t.numberAt < 0 {
		return t.Columns[t.frameAt].Err
	}
	numbers := slices.Sorted(slices.Values(t.Columns[t.numberAt].Values))
	for i, number := range numbers[1:] {
		if number == numbers[i] {
			return fmt.Errorf("%s has frame %v twice, but a file holds one run: put each in its own file, and name their folder", t.Path, number)
		}
	}
	return t.Columns[t.frameAt].Err
}
