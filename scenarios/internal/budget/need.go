package budget

import (
	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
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
	snapshotBytes = 16 // for an actor
	dirtyBytes    = 24 // for a change, in lists that grow
	recordBytes   = 256
	fixedBytes    = 16 << 20 // kernels and command buffers
)

// Derive adds what a pipeline keeps for the primitives and clusters.
func (s *Size) Derive(culls bool) {
	s.Add("local_to_world", primitives.Primitives, 48, DeviceOnly, 0)
	s.Add("previous_local_to_world", primitives.Primitives, 48, DeviceOnly, 0)
	s.Add("world_bounds", primitives.Primitives, 16, DeviceOnly, 0)
	s.Add("world_cluster", primitives.Clusters, 32, DeviceOnly, 0)
	lists := []string{"changed", "stamps", "generations"}
	if culls {
		lists = append(lists, "visible", "ranks")
		s.Add("visible_clusters", primitives.Clusters, 4, DeviceOnly, 0)
	}
	for _, name := range lists {
		s.Add(name, primitives.Primitives, 4, DeviceOnly, 0)
	}
}

// Need is exact for the device's own memory, until a scene grows. The rest is an estimate, since Go's
// collector and the driver have a say in it.
func (s *Size) Need(run Run) (n Need) {
	var loading, staging, changed int
	for _, b := range s.Buffers {
		switch b.Kind {
		case Outbox:
			n.Transfer += Times(run.InFlight, b.size())
			continue
		case Column:
			// A column doubles as it fills, and some of the halves are still there at the end.
			n.Host += Times(CeilPow2(b.Count), b.Bytes)*3/2 + dirtyBytes*b.Changed
			loading, staging, changed = loading+b.size(), staging+run.staging(b), max(changed, b.Changed)
		case Initial:
			n.Host += b.size() // in the first command buffer
		}
		n.Device += b.size()
	}
	if s.Primitives > 0 { // the lists of what to derive
		n.Host, n.Transfer = n.Host+8*s.Actors+24*s.Primitives, n.Transfer+8*s.Primitives
	}
	if records := Times(changed, max(s.Primitives/max(s.Actors, 1), 1)); run.Upload == compute.PerActor || run.Upload == compute.PerActorSync {
		n.Device, n.Host = n.Device+Times(records, recordBytes), n.Host+Times(records, recordBytes*(4+run.InFlight))
	}
	snapshots := snapshotBytes * s.Actors
	if run.Reads || run.Verifies {
		snapshots *= 2 + run.InFlight
	}
	if n.Host += snapshots + run.Captures*n.Device + s.Host + fixedBytes; run.Verifies {
		n.Host += snapshots * 5 / 4 // the model's positions
	}
	n.Transfer += max(loading, Times(run.InFlight, staging)+snapshots+min(run.Captures, 1)*n.Device)
	return n
}

// staging is twice what a frame sends, but never more than the column with a word for each slot.
func (r Run) staging(b Buffer) int {
	const mostGap = 128
	whole := Times(b.Count, b.Bytes+4)
	switch {
	case b.Changed == 0:
	case r.Upload == compute.Auto, r.Upload == compute.Full:
		return whole
	case r.Upload == compute.Ranges:
		return min(Times(2*b.Changed, b.Bytes+mostGap/4), whole)
	case r.Upload == compute.Scatter:
		return min(Times(2*b.Changed, b.Bytes+4), whole)
	}
	return 0
}
