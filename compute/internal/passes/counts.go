package passes

import (
	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/vk"
)

// What the device counts for a frame's row.
const (
	derivedCount = iota
	visibleCount
	visibleClusterCount
	movedCount

	countKinds
)

// A counter brings the lengths of lists back with their frame, as timestamps come back.
type counter [frame.MaxInFlight]struct {
	buffer  *vk.Buffer
	history [countKinds]barrier.History
	asked   [countKinds]bool
}

func (s *Scene) count(f *frame.Frame, kind int, list *Array) (err error) {
	if s.ring.Recorder == nil || f.Index == frame.MaxInFlight {
		return nil
	}
	c := &s.counter[f.Index]
	if c.buffer == nil {
		if c.buffer, err = s.ring.Device.NewBuffer("counts", countKinds, vk.ReadbackMemory); err != nil {
			return err
		}
	}
	if c.asked == [countKinds]bool{} {
		f.Notify(&s.counter)
	}
	c.asked[kind] = true
	f.Declare(list.Use(vk.CopyRead), barrier.Use{Buffer: &c.history[kind], Access: vk.CopyWrite})
	f.Commands.Copy(list.buffer, c.buffer, vk.Region{From: listHeadWords - 1, To: kind, Words: 1})
	f.Declare(barrier.Use{Buffer: &c.history[kind], Access: vk.HostAccess})
	return nil
}

// Finished puts the counts on the frame's row.
func (all *counter) Finished(f *frame.Frame) error {
	c := &all[f.Index]
	words, err := c.buffer.Read()
	if err != nil {
		return err
	}
	for kind, into := range [countKinds]*int{&f.Done.Derived, &f.Done.Visible, &f.Done.VisibleClusters, &f.Done.Moved} {
		if c.asked[kind] {
			*into, c.asked[kind] = int(words[kind]), false
		}
	}
	return nil
}

func (all *counter) close() {
	for i := range all {
		all[i].buffer.Close()
	}
}
