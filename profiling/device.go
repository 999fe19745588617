package profiling

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/feed"
)

// sources say who has reported a frame's device work.
type sources uint8

const (
	byPipeline sources = 1 << iota
	byProgram

	byAll = byPipeline | byProgram
)

// Pass gives device work a gpu_<name>_ms column. Asking again returns the same pass.
func (r *Recorder) Pass(name string) (Pass, error) {
	pass, err := r.addPass(name)
	if r != nil && err == nil {
		r.ownPasses = true
	}
	return pass, err
}

// Resolve gives a frame its device times, before or after it has ended. A row waits for them for up
// to seven more frames, and after that keeps its empty cells.
//
// Beside a pipeline, the passes, the busy time and the counts are added to the pipeline's own, and
// the latency and the wake time are left to it.
func (r *Recorder) Resolve(frame int, work DeviceWork) error {
	return r.resolve(frame, work, byProgram)
}

func (r *Recorder) resolve(frame int, work DeviceWork, by sources) error {
	switch {
	case r.off() || frame < r.finished:
		return nil
	case frame > r.frame:
		return fmt.Errorf("frame %d has not begun", frame)
	case slices.ContainsFunc(work.Passes, func(p PassTime) bool { return p.Pass.column >= len(r.columns) || !r.columns[p.Pass.column].isPass }):
		return errors.New("the pass belongs to another recorder")
	}
	row, least := r.row(frame), int64(0)
	if by == byProgram && r.pipelines > 0 {
		work.Latency, work.Wake, least = Unmeasured, Unmeasured, 1 // a field that was left out measures nothing
	}
	for _, cell := range [...]struct {
		column int
		value  int64
	}{
		{gpuBusyColumn, int64(work.Busy)}, {gpuLatencyColumn, int64(work.Latency)}, {wakeColumn, int64(work.Wake)},
		{movedColumn, int64(work.Moved)}, {readbackBytesColumn, int64(work.ReadbackBytes)},
		{derivedColumn, int64(work.Derived)}, {visibleColumn, int64(work.Visible)}, {visibleClustersColumn, int64(work.VisibleClusters)},
	} {
		if cell.value >= least {
			add(row.cells, cell.column, cell.value)
		}
	}
	for _, p := range work.Passes {
		if p.Took >= 0 {
			add(row.cells, p.Pass.column, int64(p.Took))
		}
	}
	r.trace.keepPasses(frame, work.Passes)
	row.resolved |= by
	return nil
}

func (r *Recorder) isWhole(row *row) bool {
	switch {
	case r.pipelines == 0:
		return row.resolved != 0
	case r.ownPasses:
		return row.resolved == byAll
	}
	return row.resolved&byPipeline != 0
}

// OpenFeed is how package compute reports to the recorder. Programs have no use for it, and it may change.
func (r *Recorder) OpenFeed() feed.Timings[Pass, DeviceWork] {
	if r != nil {
		r.pipelines++
	}
	return pipelineFeed{r}
}

type pipelineFeed struct{ recorder *Recorder }

func (f pipelineFeed) Pass(name string) (Pass, error) { return f.recorder.addPass(name) }

func (f pipelineFeed) Resolve(frame int, work DeviceWork) error {
	return f.recorder.resolve(frame, work, byPipeline)
}

func (f pipelineFeed) Waited(frame int, useful time.Duration) {
	if r := f.recorder; !r.off() {
		r.waited = waited{true, frame, r.waited.useful + max(useful, 0), r.waited.unsplit || useful < 0}
	}
}

func (f pipelineFeed) Idled(frame int, idle time.Duration) {
	if r := f.recorder; !r.off() && frame >= r.finished && frame <= r.frame {
		r.row(frame).cells[gpuIdleColumn] = int64(idle)
	}
}

func (f pipelineFeed) Close() {
	if f.recorder != nil {
		f.recorder.pipelines--
	}
}

// waited is what the frame under way has waited for.
type waited struct {
	any     bool
	frame   int           // the newest
	useful  time.Duration // while the device was at those frames
	unsplit bool          // for some, that is not known
}

func (w waited) fill(cells []int64) {
	if w.any {
		cells[waitedFrameColumn] = int64(w.frame)
	}
	if !w.unsplit {
		cells[syncOverheadColumn] = cells[syncColumn] - min(int64(w.useful), cells[waitColumn])
	}
}
