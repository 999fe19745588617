package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
)

// soleID names the entity of a table without ids.
const soleID = "0"

// parse adds a line's rows: one, or in a wide table one for each entity.
func (r *Reader) parse(fields []string, line int) (err error) {
	if fields, err = r.fillWidth(fields); err != nil {
		return err
	}
	if r.shortLine, err = line, r.parseWhole(fields, line); err != nil {
		return cmp.Or(r.short, err)
	}
	return nil
}

func (r *Reader) parseWhole(fields []string, line int) (err error) {
	c := r.layout.columns
	row := Row{Line: line, ID: soleID}
	if row.Time, err = r.parseTime(fields, line); err != nil {
		return err
	}
	if c.tracks != nil {
		for _, t := range c.tracks {
			if row.ID = t.id; err == nil {
				err = r.add(row, fields, t.at)
			}
		}
		return err
	}
	if err := r.add(row, fields, [3]int(c.at[xRole:])); err != nil || c.at[idRole] == missing {
		return err
	}
	added := &r.rows[len(r.rows)-1]
	if added.ID = fields[c.at[idRole]]; !added.IsGap && isMissingID(added.ID) {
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
	if fields[column] == "" {
		return fmt.Errorf("the %q cell is empty", name)
	}
	return fmt.Errorf("in column %q, %.60q %w", name, fields[column], err)
}

// add takes a row without x and y for a gap, and a missing z for 0.
func (r *Reader) add(row Row, fields []string, axes [3]int) (err error) {
	row.IsGap = cells.IsMissing(fields[axes[0]]) && cells.IsMissing(fields[axes[1]])
	for axis, column := range axes {
		if row.IsGap || axis == 2 && (column == missing || cells.IsMissing(fields[column])) {
			break
		}
		if row.Position[axis], err = r.numbers.Parse(fields[column], row.Line); err != nil {
			return r.layout.columns.blame(fields, column, err)
		}
	}
	r.rows = append(r.rows, row)
	return nil
}

func (r *Reader) parseTime(fields []string, line int) (Stamp, error) {
	c, last := r.layout.columns, &r.last
	cell := fields[c.at[timeRole]]
	if c.day != missing {
		cell = fields[c.day] + " " + cell
	}
	if cell == last.cell && cell != "" {
		return last.stamp, r.checkDay(fields)
	}
	stamp, err := parseTime(&r.numbers, cell, line)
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
	c := r.layout.columns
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
// whole, as it may have been cut short. Between spaces an empty cell lets the others slip from under their names.
func (r *Reader) fillWidth(fields []string) ([]string, error) {
	l, count := r.layout, len(fields)
	needed, width := l.columns.needed(), len(l.columns.names)
	r.short = nil
	if count < needed {
		err := fmt.Errorf("the row has %d cells, but %q is column %d", count, l.columns.names[needed-1], needed)
		if !l.named || l.between == cells.Spaces || count <= l.columns.at[timeRole] {
			return nil, err
		}
		r.short = err
		return append(fields, make([]string, needed-count)...), nil
	}
	switch {
	case !l.named, count == width, count < width && l.between != cells.Spaces:
	case count > width && (cells.IsComment(fields[width]) || strings.Join(fields[width:], "") == ""):
	default:
		return nil, fmt.Errorf("the row has %d cells, but the header has %d names: quote cells that hold the separator, or %s", count, width, byPosition)
	}
	return fields, nil
}
