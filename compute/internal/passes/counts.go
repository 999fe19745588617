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
type counter struct {
	wanted [countKinds]*Array // of the frame that is being recorded
	uses   []barrier.Use
	frames [frame.MaxInFlight]struct {
		buffer  *vk.Buffer
		history barrier.History
		asked   [countKinds]bool
	}
}

func (c *counter) want(kind int, list *Array) { c.wanted[kind] = list }

// CopyCounts comes after the last timed pass, so that no pass pays for the profiler.
func (s *Scene) CopyCounts(f *frame.Frame) (err error) {
	wanted := s.counter.wanted
	if s.counter.wanted = [countKinds]*Array{}; wanted == s.counter.wanted || s.ring.Recorder == nil || f.Index == frame.MaxInFlight {
		return nil
	}
	c := &s.counter.frames[f.Index]
	if c.buffer == nil {
		if c.buffer, err = s.ring.Device.NewBuffer("counts", countKinds, vk.ReadbackMemory); err != nil {
			return err
		}
	}
	uses := s.counter.uses[:0]
	uses = append(uses, barrier.Use{Buffer: &c.history, Access: vk.CopyWrite})
	for kind, list := range wanted {
		if c.asked[kind] = list != nil; list != nil {
			uses = append(uses, list.Use(vk.CopyRead))
		}
	}
	s.counter.uses = uses
	f.Declare(uses...)
	for kind, list := range wanted {
		if list != nil {
			f.Commands.Copy(list.buffer, c.buffer, vk.Region{From: listHeadWords - 1, To: kind, Words: 1})
		}
	}
	f.Declare(barrier.Use{Buffer: &c.history, Access: vk.HostAccess})
	f.Notify(&s.counter)
	return nil
}

// Finished puts the counts on the frame's row.
func (c *counter) Finished(f *frame.Frame) error {
	counts := &c.frames[f.Index]
	words, err := counts.buffer.Read()
	if err != nil {
		return err
	}
	for kind, into := range [countKinds]*int{&f.Done.Derived, &f.Done.Visible, &f.Done.VisibleClusters, &f.Done.Moved} {
		if counts.asked[kind] {
			*into = int(words[kind])
		}
	}
	return nil
}

func (c *counter) close() {
	for i := range c.frames {
		c.frames[i].buffer.Close()
	}
}
