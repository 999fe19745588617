package define

import (
	"context"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
)

// MaxLatency is the most frames after its own that an outbox takes to arrive.
const MaxLatency = 3

// ErrMismatch says that under --verify the device differed from a model on the host.
var ErrMismatch = errors.New("verification failed")

// A Plan is a run that is ready to start. Every field may be left out. The hooks are in the order of
// their calls, all from one goroutine, and an error from any ends the run.
type Plan struct {
	Title    string   // its size, in words
	Input    []byte   // what it read, or a hash of that, for the workload hash
	Files    []string // that it read besides those that settings name, so that no output overwrites them
	Warnings []string

	ChecksumVaries bool // between equal runs, so a gate leaves it alone
	TrustShaders   bool // its passes stay within their buffers, so robust buffer access can be off
	Resumable      bool // all of its state is on the device, so it can go on from a capture

	// Size lets the runner refuse what cannot fit, before anything is built.
	Size func() *Size
	// Build does the long work, and returns any more Input.
	Build func(ctx context.Context) ([]byte, error)
	// Start fills the empty scene, and may add counters and scopes. It counts towards no frame.
	Start func(scene *primitives.Scene, recorder *profiling.Recorder) error
	// Configure adds buffers, passes, grids and culling. Under --verify, keep the culling's View up to date.
	Configure func(options *compute.Options) error
	// Begin hands over the pipeline, for the later hooks to steer. The runner steps and closes it.
	Begin func(pipeline *compute.Pipeline) error

	// Pause comes before each frame. False ends the run there. If it waits, as for input, it should then call
	// [profiling.Recorder.Begin], so that no frame pays for that.
	Pause func(frame int) (goOn bool, err error)
	// Simulate works out a frame's changes without touching the scene. It is timed as sim_ms. Frames
	// count from 0, warm-up included.
	Simulate func(frame int) error
	// Apply makes those changes. It is timed as set_ms.
	Apply func(scene *primitives.Scene) error
	// Rebase says how far this frame moves the origin.
	Rebase func() mgl32.Vec3
	// Done ends the run after this frame, or if distance bands hold actors back, after the next. To stop at
	// the same frame whatever is in flight, act on an outbox only [MaxLatency] frames after its own.
	Done func(frame int) bool

	// Finish comes once every frame's results are in, with the last positions.
	Finish func(ctx context.Context, final *compute.Snapshot) (Result, error)
	// Close comes last, however the run ended.
	Close func() error

	// Label names a live actor in --positions, --transforms and --buffer-csv, in place of its slot.
	Label func(id primitives.ID) string
	// Node tells --transforms which node of an asset a live primitive stands for, and whether it has a mesh
	// or is only a parent. A negative index leaves the cell empty.
	Node func(id primitives.PrimitiveID) (index int, hasMesh bool)
	// Picture says what --png and --gif show. It is asked after Start.
	Picture func() Picture

	Checks

	// Batch, if set, takes the place of the scene and its frames.
	Batch *Batch
}

// Checks serve --verify, which needs Expected or Audit. The runner adds its own, of derived data and culling.
type Checks struct {
	// Expected lists every live actor, in any order, with the position that the device should hold at the
	// end of the frame: for a passenger, that on its carrier. It is called after Start and after each Apply.
	Expected func() ([]primitives.ID, []mgl32.Vec3)
	// Audit checks the device's buffers: at the start and after every frame, or in a large scene after some pairs of frames.
	Audit func(c *capture.Capture) error
	// PositionsOnly says that Expected covers everything, so that no frame stalls for a capture.
	PositionsOnly bool
	// Audited names what Audit checks, such as "neighbours", for the line that ends a verified run.
	Audited string
}
