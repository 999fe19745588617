package profiling

import (
	"time"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
)

// OpenFeed is how package compute reports to the recorder. Programs have no use for it, and it may change.
func (r *Recorder) OpenFeed() feed.Timings {
	if r != nil {
		r.pipelines++
	}
	return pipelineFeed{r}
}

type pipelineFeed struct{ recorder *Recorder }

func (f pipelineFeed) Pass(name string) (columns.ID, error) { return f.recorder.addPass(name) }

func (f pipelineFeed) EndFrame(work *feed.Work) error { return f.recorder.endFrame(work, true) }

func (f pipelineFeed) Resolve(frame int, work *feed.DeviceWork) error {
	row, err := f.recorder.rowToResolve(frame)
	if row == nil {
		return err
	}
	row.addCounts(&work.Counts, deviceCounts)
	row.addTime(columns.GPUBusy, work.Busy)
	row.addTime(columns.GPULatency, work.Latency)
	row.addTime(columns.WakeTime, work.Wake)
	for _, p := range work.Passes {
		f.recorder.addPassTime(frame, p)
	}
	row.resolved |= byPipeline
	return nil
}

func (f pipelineFeed) Waited(frame int, useful time.Duration) {
	if !f.recorder.off() {
		f.recorder.waits.add(frame, useful)
	}
}

func (f pipelineFeed) Idled(frame int, idle time.Duration) {
	if row := f.recorder.openRow(frame); row != nil {
		row.cells[columns.GPUIdle] = int64(idle)
	}
}

func (f pipelineFeed) Allocated(bytes int) {
	if row := f.recorder.openRow(f.recorder.Frame()); row != nil {
		row.cells[columns.DeviceBytes] = int64(bytes)
	}
}

func (f pipelineFeed) Void(frame int) {
	if row := f.recorder.openRow(frame); row != nil {
		row.void = true
	}
}

func (f pipelineFeed) Close() {
	if f.recorder != nil {
		f.recorder.pipelines--
	}
}

// waits are those of the frame under way.
type waits struct {
	happened bool
	newest   int           // of the frames waited for
	useful   time.Duration // while the device was at those frames
	unsplit  bool          // for some, that is not known
}

func (w *waits) add(frame int, useful time.Duration) {
	w.happened, w.newest = true, frame
	if useful < 0 {
		w.unsplit = true
	} else {
		w.useful += useful
	}
}

func (w *waits) fill(cells []int64) {
	if w.happened {
		cells[columns.WaitedFrame] = int64(w.newest)
	}
	if !w.unsplit {
		cells[columns.SyncOverhead] = cells[columns.SyncTime] - min(int64(w.useful), cells[columns.WaitTime])
	}
}
