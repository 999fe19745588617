package profiling

import (
	"math"
	"time"

	"github.com/throng/throng/internal/columns"
)

// empty marks a cell with no value.
const empty = math.MinInt64

// A row is a frame that has not been written yet. Whole nanoseconds make its sums exact.
type row struct {
	cells    []int64 // by column
	upload   string
	ended    bool // on the host
	void     bool // its results are wrong, so it is not recorded
	resolved sources
}

// sources say who has reported a frame's device work.
type sources uint8

const (
	byPipeline sources = 1 << iota
	byProgram

	byAll = byPipeline | byProgram
)

var (
	hostCounts   = columns.With(columns.HostCounts)
	deviceCounts = columns.With(columns.DeviceCounts)
)

func (r *row) clear() {
	for i := range r.cells {
		r.cells[i] = empty
	}
	r.ended, r.void, r.resolved = false, false, 0
}

// add lets the host, the device and the program each have a part in a cell, whichever comes first.
func (r *row) add(id columns.ID, value int64) {
	if r.cells[id] == empty {
		r.cells[id] = 0
	}
	r.cells[id] += value
}

// addTime passes over one that is negative, and so was not measured.
func (r *row) addTime(id columns.ID, took time.Duration) {
	if took >= 0 {
		r.add(id, int64(took))
	}
}

// addCounts takes what was counted, and the columns that are 0 rather than empty if nothing was.
func (r *row) addCounts(counts *columns.Counts, fromZero []columns.ID) {
	for _, id := range fromZero {
		r.add(id, 0)
	}
	for id := range columns.Standard {
		if counts.Has(id) {
			r.add(id, int64(counts.Of(id)))
		}
	}
}

// setPhases also fills the columns that are sums of phases.
func (r *row) setPhases(phases *phaseTimes) {
	for phase, took := range phases {
		r.cells[columns.ByPhase[phase]] = int64(took)
	}
	for id := range columns.Standard {
		for _, part := range id.Parts() {
			r.add(id, r.cells[part])
		}
	}
}
