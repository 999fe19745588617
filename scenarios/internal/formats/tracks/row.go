package tracks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/table"
)

// soleID names the entity of a table without ids.
const soleID = "0"

// parse adds a line's rows: one, or in a wide table one for each entity.
func (r *Reader) parse(line table.Row) error {
	fields, err := r.fillWidth(line)
	if err != nil {
		return err
	}
	if err := r.parseWhole(fields, line.Line); err != nil {
		return cmp.Or(r.short, err)
	}
	return nil
}

func (r *Reader) parseWhole(fields []string, line int) error {
	c := r.columns
	time, err := r.parseTime(fields, line)
	if err != nil {
		return err
	}
	for _, t := range c.tracks {
		if err := r.add(Row{Line: line, Time: time, ID: t.id}, fields, t.at); err != nil {
			return err
		}
	}
	if c.tracks != nil {
		return nil
	}
	id := soleID
	if c.at[idRole] != missing {
		id = fields[c.at[idRole]]
	}
	if err := r.add(Row{Line: line, Time: time, ID: id}, fields, [3]int(c.at[xRole:])); err != nil {
		return err
	}
	if isMissingID(id) && !r.rows[0].IsGap {
		return c.blame(fields, c.at[idRole], errors.New("stands for a missing value"))
	}
	return nil
}

// isMissingID is narrower than [cells.IsMissing], as Nan and NA are also names.
func isMissingID(id string) bool {
	return id == "" || id == "NULL" || id == `\N` || strings.EqualFold(id, "nan") && id != "Nan" || slices.Contains(cells.SpreadsheetErrors, id)
}

func (c *Columns) blame(fields []string, column int, err error) error {
	name := c.names[column]
	if name == "" {
		name = fmt.Sprint(column + 1)
	}
	return table.Blame(name, fields[column], err)
}

// add takes a row without x and y for a gap, and a missing z for 0.
func (r *Reader) add(row Row, fields []string, axes [3]int) (err error) {
	row.IsGap = cells.IsMissing(fields[axes[0]]) && cells.IsMissing(fields[axes[1]])
	for axis, column := range axes {
		if row.IsGap || axis == 2 && (column == missing || cells.IsMissing(fields[column])) {
			break
		}
		row.Position[axis], err = r.table.Numbers.Parse(fields[column], row.Line)
		if err != nil {
			return r.columns.blame(fields, column, err)
		}
	}
	r.rows = append(r.rows, row)
	return nil
}

func (r *Reader) parseTime(fields []string, line int) (Stamp, error) {
	c, last := r.columns, &r.last
	cell := fields[c.at[timeRole]]
	if c.day != missing {
		cell = fields[c.day] + " " + cell
	}
	if cell == last.cell && cell != "" {
		return last.stamp, r.checkDay(fields)
	}
	stamp, err := parseTime(&r.table.Numbers, cell, line)
	switch {
	case err != nil:
	case last.stamp.Kind != 0 && stamp.Kind != last.stamp.Kind:
		err = fmt.Errorf("is %s, but the first time is %s", stamp.Kind, last.stamp.Kind)
	default:
		err = r.dates.take(stamp, cell, line)
	}
	if err != nil && c.day != missing {
		return stamp, fmt.Errorf("the date and time %.60q %w", cell, err)
	} else if err != nil {
		return stamp, c.blame(fields, c.at[timeRole], err)
	}
	last.cell, last.stamp = cell, stamp
	return stamp, r.checkDay(fields)
}

// checkDay refuses to fold several days into one.
func (r *Reader) checkDay(fields []string) error {
	c := r.columns
	if kind := r.last.stamp.Kind; kind != TimeOfDay && kind != twoParts {
		return nil
	}
	for _, column := range c.passed {
		if column >= len(fields) || fields[column] == r.last.day || fields[column] == "" || plainName(c.names[column]) != dateName {
			continue
		}
		day, clock := c.names[column], c.names[c.at[timeRole]]
		if r.last.day != "" {
			return fmt.Errorf("%q changes here, but %q has only the time of day: join them with %s, or ignore the date with %s",
				day, clock, c.flagWith(timeRole, day+"+"+clock), c.flagWith(timeRole, clock))
		}
		r.last.day = fields[column]
	}
	return nil
}

// fillWidth gives back the empty cells that spreadsheets leave off a row's end. The last row must be
// whole, as it may have been cut short.
func (r *Reader) fillWidth(line table.Row) ([]string, error) {
	c, count := r.columns, len(line.Cells)
	r.short = nil
	if needed := c.needed(); count < needed {
		err := fmt.Errorf("the row has %d cells, but %q is column %d", count, c.names[needed-1], needed)
		if !r.named || r.table.Separator() == cells.Spaces || count <= c.at[timeRole] {
			return nil, err
		}
		r.short, r.shortLine = err, line.Line
		return append(line.Cells, make([]string, needed-count)...), nil
	}
	if !r.named {
		return line.Cells, nil
	}
	if err := r.table.CheckWidth(line, len(c.names)); err != nil {
		return nil, fmt.Errorf("%w, or %s", err, byPosition)
	}
	return line.Cells, nil
}
