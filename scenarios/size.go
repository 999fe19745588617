package scenarios

import (
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/scenarios/internal/budget"
	"github.com/throng/throng/vk"
)

// A sized scenario knows how large it will be before it starts.
type sized interface{ Size() *budget.Size }

// checkSize refuses a run that cannot fit before any time or memory goes into building it.
func (r *run) checkSize(device vk.Info) error {
	if _, known := r.builtin().(sized); !known {
		return nil
	}
	size, need := r.size()
	if err := size.CheckBindings(device); err != nil || !r.checkMemory {
		return err
	}
	return need.Check(device, memory.Limits())
}

func (r *run) size() (*budget.Size, budget.Need) {
	size := r.builtin().(sized).Size()
	size.Derive(r.own.stage.cull > 0)
	size.AddBuffers(r.Buffers...)
	settings := budget.Run{Upload: r.Upload, InFlight: r.InFlight, Reads: r.Readback > 0, Verifies: r.Verify}
	if r.audits() {
		settings.Captures = 3 // this frame's, the last one's, and one that is yet to be collected
	} else if r.Capture != "" {
		settings.Captures = 1
	}
	return size, size.Need(settings)
}

// checkHostMemory is for a size that shows only while a file is read.
func (c *Config) checkHostMemory(bytes int) error {
	if !c.checkMemory {
		return nil
	}
	return budget.Need{Host: bytes}.Check(vk.Info{}, memory.Limits())
}
