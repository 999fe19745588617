package feed

import (
	"time"

	"github.com/throng/throng/internal/columns"
)

// Timings is how a pipeline reports to a recorder. It is apart from the public methods, so that the
// recorder can tell the pipeline's reports from a program's.
type Timings interface {
	// Pass gives device work a column.
	Pass(name string) (columns.ID, error)
	// EndFrame ends the frame under way. Its row waits for Resolve.
	EndFrame(work *Work) error
	// Resolve adds what the device did to a frame's row.
	Resolve(frame int, work *DeviceWork) error
	// Waited says that the frame under way has waited for a frame, and for how long of that the device was
	// at work on it, which may be Unmeasured.
	Waited(frame int, useful time.Duration)
	// Idled gives the time from the device's last work to its start on a frame.
	Idled(frame int, idle time.Duration)
	// Allocated gives the bytes that the device's buffers take at the end of the frame under way.
	Allocated(bytes int)
	// Void drops the row of a frame whose results are wrong. It comes before that frame is resolved.
	Void(frame int)
	Close()
}

// Work is what the host did in a frame.
type Work struct {
	columns.Counts
	Upload string // the strategy
}

// Unmeasured stands for a time that is not known, and leaves its cell empty. So does any other negative one.
const Unmeasured time.Duration = -1

// DeviceWork is what the device did for a frame. Its counts are added to the host's.
type DeviceWork struct {
	columns.Counts
	Busy    time.Duration
	Latency time.Duration // from the submit to the device's start
	Wake    time.Duration // from the device's end to the host's wait returning
	Passes  []PassTime    // those that ran; one that is listed twice is summed
}

// A PassTime is how long a pass took.
type PassTime struct {
	Pass columns.ID
	Took time.Duration
}
