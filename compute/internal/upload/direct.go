package upload

import (
	"context"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/parallel"
)

// Direct writes the dirty elements straight into the device's buffers, which must be host-visible. The
// device must have finished every earlier frame.
type Direct struct{}

// FullInPlace is Direct, but copies each dirty column whole where that is safe: past some share of
// dirty elements, one long copy is faster than many short ones.
type FullInPlace struct{}

// Send implements [Strategy].
func (Direct) Send(_ context.Context, m *Mirror, f *frame.Frame) error {
	m.writeInPlace(f, false)
	return nil
}

// Send implements [Strategy].
func (FullInPlace) Send(_ context.Context, m *Mirror, f *frame.Frame) error {
	m.writeInPlace(f, true)
	return nil
}

func (m *Mirror) writeInPlace(f *frame.Frame, wholeColumns bool) {
	m.ring.Recorder.Enter(columns.PackPhase)
	for _, c := range m.Columns {
		slots := c.Dirty.Len()
		if c.Grown {
			clear(c.Mapped()[c.Previous.Len():]) // the device will copy the rest from the old buffer
		}
		switch list, listed := c.Dirty.Listed(); {
		case slots == 0:
		case c.stream != nil:
			c.stream.place()
		case c.Grown:
			c.placeAcrossGrowth()
		case wholeColumns && c.Preserve == nil:
			slots = c.Slots
			m.workers.Run((*copyJob)(c), c.blocks().Tasks(), feed.WorthSplitting(c.Size()))
		case listed:
			m.workers.Run((*listJob)(c), parallel.Split(len(list)).Tasks(), feed.WorthSplitting(c.Size()))
		default:
			m.workers.Run((*walkJob)(c), c.blocks().Tasks(), feed.WorthSplitting(c.Size()))
		}
		m.ring.Work.Add(columns.UploadBytes, 4*c.Width*slots)
	}
	m.ring.Recorder.Enter(columns.RecordPhase)
	m.migrate(f, false)
}

// ShouldSkip implements [Skippable]. Over PCIe each scattered store is a packet or two, and no frame overlaps them.
// On an H100 it still beat a full copy at 90,000 runs.
func (Direct) ShouldSkip(device gpu.DeviceType, c *feed.Column) bool {
	const maxRuns = 1 << 17
	return device == gpu.Discrete && hasMoreRuns(c, maxRuns, 0)
}

// ShouldSkip implements [Skippable].
func (FullInPlace) ShouldSkip(_ gpu.DeviceType, c *feed.Column) bool { return isMostlyClean(c) }

// placeAcrossGrowth is for when the device has yet to copy the old buffer over the start of the new
// one. So changes to that part go into the old buffer.
func (c *Column) placeAcrossGrowth() {
	kept, changed := c.Previous.Len(), c.Dirty.Sorted()
	split, _ := slices.BinarySearch(changed, uint32(kept/c.Width))
	if split > 0 {
		place(c.Previous.Mapped(), c.Words[:min(kept, len(c.Words))], changed[:split], c.Width)
	}
	place(c.Mapped(), c.Words, changed[split:], c.Width)
}

// blockSlots is what one word of a dirty set's summary covers.
const blockSlots = 4096

// blocks splits the column for jobs that go through it in order.
type blocks int

func (c *Column) blocks() blocks { return blocks((c.Slots + blockSlots - 1) / blockSlots) }

func (b blocks) Tasks() int { return min(int(b), 64) }

func (b blocks) Range(task int) (from, to int) {
	return task * int(b) / b.Tasks() * blockSlots, (task + 1) * int(b) / b.Tasks() * blockSlots
}

// A column as a job: to copy whole, to place by its dirty list, or to walk by its dirty set.
type (
	copyJob Column
	listJob Column
	walkJob Column
)

func (j *copyJob) Do(task int) {
	from, to := (*Column)(j).blocks().Range(task)
	copy(j.Mapped()[from*j.Width:], j.Words[from*j.Width:min(to, j.Slots)*j.Width])
}

func (j *listJob) Do(task int) {
	list, _ := j.Dirty.Listed()
	from, to := parallel.Split(len(list)).Range(task)
	place(j.Mapped(), j.Words, list[from:to], j.Width)
}

func (j *walkJob) Do(task int) {
	var buffer [512]uint32
	to, cursor := j.Mapped(), j.Dirty.Cursor((*Column)(j).blocks().Range(task))
	for {
		loose, first, end, more := cursor.Next(buffer[:])
		if !more {
			return
		}
		place(to, j.Words, loose, j.Width)
		copy(to[first*j.Width:], j.Words[first*j.Width:end*j.Width])
	}
}
