package passes

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
)

// markForFull lists all that needs more than a new translation.
func (s *Scene) markForFull(f *frame.Frame) error {
	c, d := s.changes, &s.deriver
	if err := s.markSent(f, 0, &d.stale, c.Stale, len(c.Stale)); err != nil || s.allStale() {
		return err
	}
	if err := s.markSent(f, shaders.OfChunks, &d.memberChunks, c.Large.Members, len(c.Large.Members)/2); err != nil {
		return err
	}
	for _, column := range [...]int{feed.RotationColumn, feed.ScaleColumn} {
		if err := s.markDirty(f, shaders.OfActors, column); err != nil {
			return err
		}
	}
	if err := s.mark(f, shaders.OfActors, s.mirror.Columns[feed.AnimatedColumn], c.Animated); err != nil || s.partOfMoves() != fullPart {
		return err
	}
	return s.markMoves(f, 0)
}

// markMoves lists the primitives of the actors that the host or a velocity has moved.
func (s *Scene) markMoves(f *frame.Frame, variant shaders.Variant) error {
	if err := s.markDirty(f, variant|shaders.OfActors, feed.PositionColumn); err != nil {
		return err
	}
	return s.mark(f, variant|shaders.OfActors, s.mirror.Columns[feed.MoverColumn], s.changes.Moving)
}

// oneListMarks reports whether all of the frame's work is in one of markMoves's two lists.
func (s *Scene) oneListMarks() bool {
	c := s.changes
	return !s.deriver.filled[fullPart] && len(c.Large.Clusters) == 0 && min(c.Moving, c.Columns[feed.PositionColumn].Changed.Len()) == 0
}

func (s *Scene) markDirty(f *frame.Frame, variant shaders.Variant, index int) error {
	column := s.mirror.Columns[index]
	if column.Changed.Len() == 0 {
		return nil
	}
	list, err := column.ChangedList(s.ring, f)
	if err != nil {
		return err
	}
	return s.mark(f, variant, list, column.Changed.Len())
}

func (s *Scene) markSent(f *frame.Frame, variant shaders.Variant, list *upload.List, words []uint32, count int) error {
	if count == 0 {
		return nil
	}
	if err := list.Send(s.ring, f, words); err != nil {
		return err
	}
	return s.mark(f, variant, list, count)
}

func (s *Scene) mark(f *frame.Frame, variant shaders.Variant, list Resource, count int) error {
	over := reach{items: count}
	if variant&shaders.OfChunks != 0 {
		over.items *= shaders.ChunkLanes
	}
	marking := shaders.Marking{Count: uint32(count), Stamp: s.header.Stamp, Rows: s.listRows()}
	return s.runVariant(f, programKey{shaders.Mark, variant}, over, shaders.Words(&marking), list, &s.deriver.heads[translatedPart])
}
