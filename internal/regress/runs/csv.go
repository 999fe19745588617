package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/table"
	"github.com/throng/throng/internal/textfile"
)

const maxColumns = textfile.MaxColumns

var numberColumn, uploadColumn = columns.Frame.Name(), columns.Upload.Name()

var (
	errNoHeader = fmt.Errorf("this is not a frame CSV: no header names a column %q, the frame time of PresentMon, MangoHud or Unreal, or the column of a --metric", metric.FrameColumn)

	errHeaderAgain = errors.New("the header comes again, but a file holds one run: put each in its own file, and name their folder")
	errTooWide     = fmt.Errorf("there are more than the limit of %d columns", maxColumns)
)

// ReadCSV reads a frame CSV as Throng, another program or a spreadsheet saved it.
func ReadCSV(ctx context.Context, path string, how Reading) (*Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	run, err := table.Read(path, file, how.Decimal, func(rows *table.Reader) (*Run, error) {
		t := &frameTable{Run: Run{Path: path}, how: how, rows: rows}
		return &t.Run, t.read(ctx)
	})
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	return run, run.trim(how)
}

// A frameTable is a run while its rows are read.
type frameTable struct {
	Run
	how      Reading
	rows     *table.Reader
	filters  []filter
	sources  []source
	unpicked choices // the applications of the rows that were not picked

	// Each is -1 for a column that is not there.
	mainAt, numberAt, uploadAt        int
	processAt, applicationAt, chainAt int
	frameTypeAt                       int

	row   table.Row // the last one
	short int       // rows that lack their last cells, as spreadsheets leave out empty ones

	frameTypes   []frameType // by frame, in a capture of PresentMon's
	hasGenerated bool        // some row, picked or not, is no rendered frame

	ended        bool // by Unreal's last header
	startsAtBoot bool // Unreal's first row is the engine's start
	hasFirstRow  bool // the first row was picked
}

func (t *frameTable) cell(at int) string {
	if at < 0 || at >= len(t.row.Cells) {
		return ""
	}
	return t.row.Cells[at]
}

func (t *frameTable) read(ctx context.Context) error {
	if err := t.start(); err != nil {
		return err
	}
	t.rows.Screen = t.screen
	if err := t.rows.Each(func(row table.Row) error { return cmp.Or(ctx.Err(), t.addRow(row)) }); err != nil {
		return err
	}
	if err := t.checkEnd(); err != nil {
		return err
	}
	if err := t.checkFrameNumbers(); err != nil || t.tool == nil {
		return err
	}
	return t.finishTool()
}

// screen takes the lines that tools write among their rows.
func (t *frameTable) screen(line string) (skip bool, err error) {
	switch t.tool {
	case unreal:
		return t.takeUnrealMetadata(line), nil
	case presentMon:
		return false, checkNothingLost(line)
	}
	return false, nil
}

func (t *frameTable) checkEnd() error {
	onlyLastIsShort := t.short == 1 && len(t.row.Cells) < len(t.Columns)
	switch {
	case t.Frames == 0 && t.leftOut > 0:
		return t.noneIsPicked()
	case t.Frames == 0:
		return fmt.Errorf("%s has no frames under its header", t.Path)
	case onlyLastIsShort && t.Frames > 1 && !t.ended:
		return t.rows.Errorf(t.row.Line, "the last row is cut short")
	case t.endsInTotal():
		return t.rows.Errorf(t.row.Line, "the last row is called %q, so it is no frame: remove it", t.cell(0))
	}
	return nil
}

// endsInTotal finds the row that a spreadsheet adds under the frames, where no frame number gives it away.
func (t *frameTable) endsInTotal() bool {
	return t.tool != plainTable && len(t.filters) == 0 && t.Frames > 1 && table.IsTotal(t.cell(0))
}

func (t *frameTable) addRow(row table.Row) error {
	t.row = row
	if t.tool == unreal {
		if taken, err := t.takeUnrealRow(); taken || err != nil {
			return err
		}
	}
	if strings.EqualFold(t.cell(t.mainAt), t.Columns[t.mainAt].Name) {
		return errHeaderAgain
	}
	if err := t.rows.CheckWidth(row, len(t.Columns)); err != nil {
		return err
	}
	if len(row.Cells) < len(t.Columns) {
		t.short++
	}
	return t.addFrame()
}

// isUnmeasured is for the main cell. Where every row should have one, an empty cell is a fault.
func (t *frameTable) isUnmeasured(cell string) bool {
	return isMissing(cell) && (t.tool == plainTable || cell != "" && (t.tool == presentMon || t.tool == ownTable))
}

// addFrame takes a sound row, if it is picked and measured.
func (t *frameTable) addFrame() error {
	kind := frameTypeOf(t.cell(t.frameTypeAt))
	t.hasGenerated = t.hasGenerated || kind != rendered
	if !t.isPicked() {
		t.leftOut++
		if t.tool == presentMon && t.applicationAt >= 0 {
			t.unpicked.add(t.cell(t.applicationAt))
		}
		return nil
	}
	if t.isUnmeasured(t.cell(t.mainAt)) {
		return nil
	}
	if t.tool != nil && t.processAt >= 0 {
		t.noteSource()
	}
	if t.tool == presentMon {
		t.frameTypes = append(t.frameTypes, kind)
	}
	t.hasFirstRow = t.hasFirstRow || t.leftOut == 0
	for i := range t.Columns {
		if err := t.addCell(i); err != nil {
			return err
		}
	}
	t.Frames++
	return nil
}

// isMissing leaves NaN to be refused, as that may be the result of a fault.
func isMissing(cell string) bool {
	return cells.IsMissing(cell) && !strings.HasSuffix(strings.ToLower(cell), "nan")
}

// addCell refuses a row without its time or number, such as a spreadsheet's totals. In any other
// column text is a fault only if that column is used.
func (t *frameTable) addCell(at int) error {
	c, cell := &t.Columns[at], t.cell(at)
	if at == t.uploadAt && cell != "" && len(t.Uploads) < maxColumns && !slices.Contains(t.Uploads, cell) {
		t.Uploads = append(t.Uploads, cell)
	}
	needed := at == t.mainAt || at == t.numberAt
	value, err := math.NaN(), error(nil)
	switch {
	case cell == "" && needed:
		return fmt.Errorf("the %q cell is empty, so this row is no frame", c.Name)
	case needed || c.Err == nil && !isMissing(cell):
		value, err = t.rows.Numbers.Parse(cell, t.row.Line)
	}
	if t.tool == mangoHud && !needed && errors.Is(err, cells.ErrNotFinite) { // it divided by a time of 0
		value, err = math.NaN(), nil
	}
	if err == nil && at == t.mainAt && value < 0 && t.tool != plainTable {
		err = errors.New("is negative")
	}
	if err != nil {
		err = table.Blame(c.Name, cell, err)
		if needed {
			return err
		}
		c.Err = t.rows.Errorf(t.row.Line, "%w", err)
	}
	c.Values = append(c.Values, value)
	return nil
}

func (t *frameTable) checkFrameNumbers() error {
	if t.numberAt < 0 {
		return t.Columns[t.mainAt].Err
	}
	numbers := slices.Sorted(slices.Values(t.Columns[t.numberAt].Values))
	for i, number := range numbers[1:] {
		if number == numbers[i] {
			return fmt.Errorf("%s has frame %v twice, but a file holds one run: put each in its own file, and name their folder", t.Path, number)
		}
	}
	return t.Columns[t.mainAt].Err
}
