package define

import (
	"context"

	"github.com/throng/throng/vk"
)

// A Batch is a run of many small simulations, in place of one scene and its frames. Of a plan's other hooks
// only Build and Close are called. The runner refuses the outputs and options that need a scene or frames.
type Batch struct {
	Of string // what it counts, in the plural, such as "battles"

	// Where it may run. With both, it gets a GPU if there is one and otherwise no device, unless the user
	// asks for one by --device, --require-gpu, --validate or --verify.
	OnHost, OnDevice bool

	// Run does all the work, with a nil device on the host. Under --verify it checks the device itself. If the
	// context ends, it returns that error, and the result so far.
	Run func(ctx context.Context, device *vk.Device, progress func(done, total int)) (Result, error)
}
