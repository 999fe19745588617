package budget

import (
	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/sizing"
)

// A Run is the settings that cost memory whatever the scene.
type Run struct {
	Upload   compute.Upload
	InFlight int
	Reads    bool // positions back in frames
	Verifies bool
	Captures int // how many captures the host holds at once
}

const (
	dirtyBytes  = 24 // for a change, in lists that grow
	recordBytes = 256
	fixedBytes  = 16 << 20 // kernels and command buffers
	aheadBytes  = 88 << 20 // the kernels that are compiled ahead for a scene with primitives
)

// Need is exact for the device's own memory, until a scene grows. The rest is an estimate, since Go's
// collector and the driver have a say in it.
func (r Run) Need(s *define.Size) (n Need) {
	var loading, staging, changed int
	for _, b := range s.Buffers {
		switch b.Storage {
		case sizing.HostOutbox:
			n.Transfer += memory.Times(r.InFlight, bytesOf(b))
			continue
		case sizing.Outbox:
			n.Transfer += memory.Times(r.InFlight, bytesOf(b))
		case sizing.Column:
			// A column doubles as it fills, and some of the halves are still there at the end.
			n.Host += memory.Times(memory.CeilPow2(b.Count), b.Bytes)*3/2 + dirtyBytes*b.Dirty
			loading, staging, changed = loading+bytesOf(b), staging+r.staging(b), max(changed, b.Dirty)
		case sizing.Preloaded:
			n.Transfer += bytesOf(b) // staged for the first submit
		}
		n.Device += bytesOf(b)
		if b.Name == layout.Index.Name {
			n.Later += bytesOf(b)
		}
	}
	if s.Primitives > 0 { // the lists of what to derive
		n.Host, n.Transfer = n.Host+8*s.Actors+24*s.Primitives+aheadBytes, n.Transfer+8*s.Primitives
	}
	if records := memory.Times(changed, max(s.Primitives/max(s.Actors, 1), 1)); r.Upload == compute.PerActor || r.Upload == compute.PerActorSync {
		n.Device, n.Host = n.Device+memory.Times(records, recordBytes), n.Host+memory.Times(records, recordBytes*(4+r.InFlight))
	}
	snapshots := (layout.Position.Bytes() + layout.State.Bytes()) * s.Actors
	if r.Reads || r.Verifies {
		snapshots *= 2 + r.InFlight
	}
	if n.Host += snapshots + r.Captures*n.Device + s.HostBytes + fixedBytes; r.Verifies {
		n.Host += snapshots * 5 / 4 // the model's positions
	}
	n.Transfer += max(loading, memory.Times(r.InFlight, staging)+snapshots+min(r.Captures, 1)*n.Device)
	return n
}

// staging is twice what a frame sends, but never more than the column with a word for each slot.
func (r Run) staging(b sizing.Buffer) int {
	const maxGap = 128
	whole := memory.Times(b.Count, b.Bytes+4)
	switch {
	case b.Dirty == 0:
	case r.Upload == compute.Full, r.Upload == compute.Auto && !feed.IsMostlyClean(bytesOf(b), b.Count, b.Dirty):
		return whole
	case r.Upload == compute.Ranges, r.Upload == compute.Auto:
		return min(memory.Times(2*b.Dirty, b.Bytes+maxGap/4), whole)
	case r.Upload == compute.Scatter:
		return min(memory.Times(2*b.Dirty, b.Bytes+4), whole)
	}
	return 0
}
