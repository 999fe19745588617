package profiling

import (
	"errors"
	"io"
	"time"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/memory"
)

// maxOpenRows bounds how far the device's times may trail the host.
const maxOpenRows = 8

// Options configure a [Recorder].
type Options struct {
	CSV    io.Writer // gets the header and a row for each frame; may be nil
	Trace  io.Writer // gets a timeline in Chrome's trace format, for Perfetto; may be nil
	Warmup int       // frames at the start that are numbered but not recorded
	// FirstFrame is the number of the first, for a pipeline that resumes. The warm-up still counts from frame 0.
	FirstFrame int
}

// A Recorder times frames. It is not safe for concurrent use. A nil recorder records nothing, and
// nor does one that [NewRecorder] did not make.
type Recorder struct {
	clock   func() time.Duration
	csv     *csvWriter
	trace   *tracer
	streams []*stream // of those two
	warmup  int
	first   int // the frame that it started with

	columns  []column     // by ID
	order    []columns.ID // in the CSV; it lacks a standard column that has yielded to a program's
	counters []*Counter
	scopes   []*Scope

	phase  Phase
	since  time.Duration // when the phase was entered
	phases phaseTimes
	waits  waits

	hostMemory hostMemory

	rows     [maxOpenRows]row // by frame number, going round
	frame    int              // the one under way
	finished int              // frames before this one have left the rows
	closed   bool

	pipelines int  // that are open
	ownPasses bool // the program has asked for a pass itself
}

// NewRecorder returns a recorder, which must be closed to write its last rows.
func NewRecorder(options Options) *Recorder {
	epoch := clock.Now()
	r := &Recorder{clock: func() time.Duration { return clock.Since(epoch) }, warmup: options.Warmup}
	r.first = max(options.FirstFrame, 0)
	r.frame, r.finished = r.first, r.first
	r.hostMemory = hostMemory{read: memory.Held}
	if options.CSV != nil {
		r.csv = &csvWriter{stream: newStream(options.CSV, "the frame CSV")}
		r.streams = append(r.streams, &r.csv.stream)
	}
	if options.Trace != nil {
		r.trace = newTracer(options.Trace)
		r.streams = append(r.streams, &r.trace.stream)
	}
	for id := range columns.Standard {
		r.appendColumn(id.Name())
	}
	return r
}

func (r *Recorder) off() bool { return r == nil || r.clock == nil }

// Begin starts the current frame afresh, so that set-up counts towards no frame. A new pipeline does so itself.
func (r *Recorder) Begin() {
	if r.off() {
		return
	}
	r.since = r.clock()
	for _, c := range r.counters {
		c.total = 0
	}
	for _, s := range r.scopes {
		s.take(r.since)
	}
	r.forgetTimes()
}

// Frame is the number of the frame under way. The first is [Options.FirstFrame], and warm-up frames count.
func (r *Recorder) Frame() int {
	if r.off() {
		return 0
	}
	return r.frame
}

// Work describes a frame that a program ends itself, having no pipeline.
type Work struct {
	OnDevice bool // the frame's row must wait for [Recorder.Resolve]
}

// EndFrame ends a frame and starts the next at the same instant. A pipeline's Step does so itself.
func (r *Recorder) EndFrame(work Work) error { return r.endFrame(new(feed.Work), work.OnDevice) }

func (r *Recorder) endFrame(work *feed.Work, onDevice bool) error {
	if r.off() {
		return nil
	}
	if r.closed {
		return errors.New("the recorder is closed")
	}
	r.Enter(r.phase)
	row := r.row(r.frame)
	r.fill(row, work)
	if r.frame >= r.warmup {
		r.fillMemory(row) // no sample is taken earlier, so that the first row has one of its own
		r.trace.host(r.columns, row.cells, r.since)
	}
	row.ended = true
	if !onDevice {
		row.resolved = byAll
	}
	r.forgetTimes()
	r.frame++
	if r.frame-r.finished == maxOpenRows {
		r.row(r.finished).resolved = byAll // what has not come by now is taken never to come
	}
	return r.finishRows()
}

// forgetTimes drops the phases and waits that were noted for the frame under way.
func (r *Recorder) forgetTimes() {
	r.phases = phaseTimes{}
	r.waits = waits{}
	r.trace.restart()
}

func (r *Recorder) row(frame int) *row { return &r.rows[frame%maxOpenRows] }

// openRow is nil for a frame that has been written or has not begun, and if there is no recorder.
func (r *Recorder) openRow(frame int) *row {
	if r.off() || frame < r.finished || frame > r.frame {
		return nil
	}
	return r.row(frame)
}

// fill gives a row all that the host knows at the frame's end.
func (r *Recorder) fill(row *row, work *feed.Work) {
	row.cells[columns.Frame] = int64(r.frame)
	row.upload = work.Upload
	row.setPhases(&r.phases)
	row.addCounts(&work.Counts, hostCounts)
	if r.pipelines > 0 {
		r.waits.fill(row.cells)
	}
	for _, c := range r.counters {
		row.add(c.column, c.total)
		c.total = 0
	}
	for _, s := range r.scopes {
		row.cells[s.column] = int64(s.take(r.since))
	}
}

// finishRows passes on the rows that are whole, in order.
func (r *Recorder) finishRows() (err error) {
	for row := r.row(r.finished); row.ended && r.isWhole(row); row = r.row(r.finished) {
		if r.finished >= r.warmup && !row.void {
			for i, cell := range row.cells {
				if cell != empty {
					r.columns[i].series.Add(cell)
				}
			}
			r.csv.write(r.columns, r.order, row)
			r.trace.device(row.cells)
		}
		row.clear()
		r.trace.forgetPasses(r.finished)
		r.finished++
	}
	for _, s := range r.streams {
		err = errors.Join(err, s.flushIfDue(r.since))
	}
	return err
}

// Close writes the remaining rows. Close the pipeline first, so that they have their device
// times. It does not close the writers.
func (r *Recorder) Close() (err error) {
	if r.off() || r.closed {
		return nil
	}
	r.closed = true
	for i := range r.rows {
		r.rows[i].resolved = byAll
	}
	_ = r.finishRows() // each stream keeps its error
	r.csv.writeHeader(r.columns, r.order)
	if r.trace != nil {
		r.trace.text("\n]}\n")
	}
	for _, s := range r.streams {
		err = errors.Join(err, s.flush())
	}
	return err
}
