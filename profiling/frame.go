package profiling

import "time"

// A Phase is one of the parts that a frame's wall time is split into.
type Phase int

// The phases. Programs enter Sim and Set themselves; the pipeline enters the next five.
const (
	Other    Phase = iota // time that nobody claims
	Sim                   // working out what changes, with no call into the scene or pipeline
	Set                   // applying changes to the scene
	Pack                  // writing them to staging or host-visible memory
	Record                // recording commands
	Submit                // in the queue submit
	Wait                  // blocked on the device
	Readback              // reading results

	phaseCount = iota
)

// Work is what a frame did, as the pipeline counted it.
type Work struct {
	Actors, Primitives, Moved int
	Upload                    string

	UploadBytes, ReadbackBytes                 int
	Submits, Waits, Dispatches, UniformUpdates int

	OnDevice bool // the frame's row must wait for [Recorder.Resolve]
}

// Unmeasured stands for a time or count that is not known, and leaves its cell empty. So does any
// other negative one.
const Unmeasured = -1

// DeviceWork says what the device did for a frame.
type DeviceWork struct {
	Busy    time.Duration
	Latency time.Duration // from the submit to the device's start
	Wake    time.Duration // from the device's end to the host's wait returning
	Passes  []PassTime    // those that ran; one that is listed twice is summed

	Derived, Visible, VisibleClusters int // as the device counted them
	Moved, ReadbackBytes              int // by passes, on top of the frame's [Work]
}

// A Pass is a named piece of device work, from [Recorder.Pass].
type Pass struct{ column int }

// A PassTime is how long a pass took.
type PassTime struct {
	Pass Pass
	Took time.Duration
}
