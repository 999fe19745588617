package passes

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// The changed list has two parts. The first is derived in full. In the second only the actors'
// positions have changed, which takes a third of the words to derive and to settle.
const (
	fullPart = iota
	translatedPart
	listParts
)

type deriver struct {
	// Each head has the groups to dispatch over its part, and then where the second part starts.
	heads  [listParts]Array
	filled [listParts]bool // the part may hold something
	empty  shaders.ListHead

	stale, memberChunks upload.List
	clusterChunks       [2]upload.List // those that the host knows to have changed, and the device's own
}

func (d *deriver) init() {
	d.heads[fullPart] = Array{Name: "derived_head", Per: primitives.List, Width: listHeadWords}
	d.heads[translatedPart] = Array{Name: "translated_head", Per: primitives.List, Width: listHeadWords}
}

func (d *deriver) listed() bool { return d.filled[fullPart] || d.filled[translatedPart] }

func (d *deriver) close() {
	for i := range d.heads {
		d.heads[i].buffer.Close()
	}
	for _, list := range []*upload.List{&d.stale, &d.memberChunks, &d.clusterChunks[0], &d.clusterChunks[1]} {
		list.Close()
	}
}

// Simulates reports whether any pass may write to the scene.
func (s *Scene) Simulates() bool { return s.arrays[movedBinding] != nil }

// enableSimulation comes before the first frame, when the array has no memory yet.
func (s *Scene) enableSimulation() {
	s.arrays[movedBinding] = &Array{Name: "moved", Per: primitives.List, Width: listHeadWords}
}

// StartSimulation comes before the passes that simulate, and counts what they move.
func (s *Scene) StartSimulation(f *frame.Frame) {
	s.arrays[movedBinding].clear(f)
	s.counter.want(movedCount, s.arrays[movedBinding])
}

// StartChanges settles the last frame's changed list, and starts this one's.
func (s *Scene) StartChanges(f *frame.Frame) error {
	d := &s.deriver
	for part, variant := range [listParts]shaders.Variant{translatedPart: shaders.Translating} {
		if head := &d.heads[part]; d.filled[part] {
			if err := s.runVariant(f, programKey{shaders.Settle, variant}, reach{list: head}, nil, head); err != nil {
				return err
			}
		}
	}
	wasListed := d.listed()
	if d.filled = s.partsWithWork(); wasListed || d.listed() {
		s.arrays[changedBinding].write(f, s.emptyHead())
		s.header.Stamp, s.outdated = s.header.Stamp+1, true
	}
	return nil
}

// listRows is how many rows of groups a dispatch over the longest list needs, on any device.
func (s *Scene) listRows() uint32 {
	const rowItems = 65535 * 128
	return uint32(Slots(s.changes, primitives.Primitives)/rowItems + 1)
}

func (s *Scene) emptyHead() []uint32 {
	s.deriver.empty = shaders.ListHead{Y: s.listRows(), Z: 1}
	return shaders.Words(&s.deriver.empty)
}

func (s *Scene) partsWithWork() (work [listParts]bool) {
	c := s.changes
	if c.Primitives == 0 {
		return work
	}
	turned := c.Columns[feed.RotationColumn].Changed.Len() + c.Columns[feed.ScaleColumn].Changed.Len()
	work[fullPart] = turned+c.Animated+len(c.Stale)+len(c.Large.Members) > 0 || s.Simulates()
	if c.Moving+c.Columns[feed.PositionColumn].Changed.Len() > 0 && !s.allStale() {
		work[s.partOfMoves()] = true
	}
	return work
}

// allStale is true when loading.
func (s *Scene) allStale() bool { return len(s.changes.Stale) == s.changes.Primitives }

// partOfMoves is the full one if the host may have just taken back an actor whose primitives a pass
// has turned. Their local transforms are sent again then, with only its position to say so.
func (s *Scene) partOfMoves() int {
	if s.Simulates() && s.changes.Columns[feed.LocalColumn].Changed.Len() > 0 {
		return fullPart
	}
	return translatedPart
}

// Derive brings the derived data up to date, after StartChanges. The two visit what changed in this
// frame and in the last, and in a scene at rest record nothing.
func (s *Scene) Derive(f *frame.Frame) error {
	d := &s.deriver
	if !d.listed() {
		return nil
	}
	s.counter.want(derivedCount, s.arrays[changedBinding])
	for part := range d.heads {
		if err := d.heads[part].reserve(s.ring.Device, f, 1); err != nil {
			return err
		}
	}
	if d.filled[fullPart] {
		if err := s.deriveInFull(f); err != nil {
			return err
		}
	}
	if d.filled[translatedPart] {
		if err := s.translate(f); err != nil {
			return err
		}
	}
	if err := s.deriveClusterChunks(f, &d.clusterChunks[0], s.changes.Large.Clusters); err != nil || !s.Simulates() {
		return err
	}
	return s.deriveClusterChunks(f, &d.clusterChunks[1], s.changes.Large.DeviceClusters)
}

func (s *Scene) deriveInFull(f *frame.Frame) error {
	changed, variant := s.arrays[changedBinding], s.sceneVariant()
	if len(s.changes.Stale) > 0 {
		variant |= shaders.HasNewPrimitives
	}
	if err := s.markForFull(f); err != nil {
		return err
	}
	s.deriver.heads[fullPart].copyFrom(f, changed, vk.Region{Words: listHeadWords})
	return s.runVariant(f, programKey{shaders.Derive, variant}, reach{list: changed}, nil)
}

func (s *Scene) translate(f *frame.Frame) error {
	const countAt = listHeadWords - 1
	head := &s.deriver.heads[translatedPart]
	if head.write(f, s.emptyHead()); s.deriver.filled[fullPart] {
		head.copyFrom(f, s.arrays[changedBinding], vk.Region{From: countAt, To: countAt, Words: 1})
	}
	variant := shaders.Translating
	if s.oneListMarks() {
		variant |= shaders.Sole
	}
	if err := s.markMoves(f, variant); err != nil {
		return err
	}
	return s.runVariant(f, programKey{shaders.Translate, s.sceneVariant()}, reach{list: head}, nil, head)
}

func (s *Scene) deriveClusterChunks(f *frame.Frame, list *upload.List, chunks []uint32) error {
	if len(chunks) == 0 {
		return nil
	}
	if err := list.Send(s.ring, f, chunks); err != nil {
		return err
	}
	constants := shaders.Chunks{Count: uint32(len(chunks) / 2), Stamp: s.header.Stamp}
	return s.run(f, shaders.Clusters, reach{items: len(chunks) / 2 * shaders.ChunkLanes}, shaders.Words(&constants), list)
}

// sceneVariant only ever gains bits, so few kernels are compiled.
func (s *Scene) sceneVariant() (variant shaders.Variant) {
	c := s.changes
	for _, feature := range [...]struct {
		bit  shaders.Variant
		used bool
	}{
		{shaders.HasRotations, c.Columns[feed.RotationColumn].Slots > 0},
		{shaders.HasScales, c.Columns[feed.ScaleColumn].Slots > 0},
		{shaders.HasLocals, c.Columns[feed.LocalColumn].Slots > 0},
		{shaders.HasBounds, c.Columns[feed.BoundsColumn].Slots > 0},
		{shaders.HasOffCenterBounds, c.Seen.OffCenterBounds},
		{shaders.HasParents, c.Seen.Parents},
		{shaders.HasSmallClusterSpans, c.Seen.SmallClusterSpans},
	} {
		if feature.used {
			variant |= feature.bit
		}
	}
	return variant
}
