package scenarios

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/verify"
)

// A Scenario is the rules of a run.
type Scenario interface {
	// Start fills the empty scene, and may add counters and scopes. It counts towards no frame.
	Start(scene *primitives.Scene, recorder *profiling.Recorder) error
	// Simulate works out a frame's changes without touching the scene. It is timed as sim_ms.
	// Frames count from 0, warm-up included.
	Simulate(frame int) error
	// Apply makes those changes. It is timed as set_ms.
	Apply(scene *primitives.Scene) error
}

// A Model is a scenario that can be verified.
type Model interface {
	// Expected lists every live actor, in any order, with the position that the device should hold
	// at the end of the frame. It is called once after Start and once after each Apply, and only
	// under [Config.Verify].
	Expected() ([]primitives.ID, []mgl32.Vec3)
}

// ErrMismatch says that under [Config.Verify] the device differed from the host's model.
var ErrMismatch = verify.ErrMismatch

// A simulator has passes of its own, once it has started.
type simulator interface {
	Passes() ([]compute.Buffer, []compute.Pass)
}

// A rebaser says after each Apply how far that frame moves the origin.
type rebaser interface{ Shift() mgl32.Vec3 }

// An audited scenario has a check of its own for the device's buffers.
type audited interface {
	Audit(c *capture.Capture) error
}

// A labeller has its own names for actors, which go into the positions file in place of slots.
type labeller interface {
	Label(id primitives.ID) string
}
