package profiling

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/throng/throng/internal/columns"
)

// Flush writes the rows that are whole. After the pipeline's Flush or Checkpoint, that is one for each frame so far.
func (r *Recorder) Flush() (err error) {
	if r.off() {
		return nil
	}
	_ = r.finishRows() // each stream keeps its error
	for _, s := range r.streams {
		err = errors.Join(err, s.flush())
	}
	return err
}

// Continue reads the CSV that an earlier recorder wrote, so that this one's rows can follow it. The rows count towards the
// metrics, and the header decides the columns and is not written again. It comes after the last column is added.
func (r *Recorder) Continue(earlier io.Reader) error {
	if r.off() {
		return nil
	}
	if r.frame > r.first {
		return errors.New("the earlier rows come too late: give them before the first frame ends")
	}
	table := csv.NewReader(earlier)
	table.ReuseRecord = true
	cells, err := table.Read()
	if err == nil {
		r.adoptHeader(cells)
	}
	for err == nil {
		if cells, err = table.Read(); err == nil {
			err = r.countRow(cells)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("the earlier rows: %w", err)
}

// adoptHeader leaves a column empty that only the earlier recorder had.
func (r *Recorder) adoptHeader(headings []string) {
	var order []columns.ID
	for _, heading := range headings {
		id, found := r.find(heading)
		if !found {
			id = r.appendColumn(heading)
		}
		order = append(order, id)
	}
	r.order = order
	if r.csv != nil {
		r.csv.hasHeader = true
	}
}

func (r *Recorder) countRow(cells []string) error {
	for at, id := range r.order {
		if cells[at] == "" || id == columns.Upload {
			continue
		}
		c := r.columns[id]
		value, err := strconv.ParseFloat(cells[at], 64)
		if err != nil {
			return fmt.Errorf("in column %q, %.60q is not a number", c.name, cells[at])
		}
		if c.isTime {
			value *= float64(time.Millisecond)
		}
		c.series.Add(int64(math.Round(value)))
	}
	return nil
}
