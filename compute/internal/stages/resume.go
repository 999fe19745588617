package stages

import (
	"fmt"
	"slices"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// Resume is the stage that copies a capture over the first contents of all that passes can change. It works once, at load.
type Resume struct {
	*Context
	Buffers *Buffers
	From    *capture.Capture // nil for a fresh start, and after the load
}

// A resumed buffer is a column or an array, with what a capture says of it.
type resumed struct {
	resource.Bindable
	name    string
	per     primitives.Table
	element layout.Element
}

// Record comes before anything is derived.
func (r *Resume) Record(f *frame.Frame) error {
	if r.From == nil {
		return nil
	}
	for _, to := range r.buffers() {
		saved, err := to.findIn(r.From)
		if err != nil {
			return fmt.Errorf("cannot resume: %w", err)
		}
		if err := r.send(f, saved, to); err != nil {
			return err
		}
	}
	r.From = nil // which may be large
	return nil
}

func (r *Resume) buffers() (all []resumed) {
	for _, c := range r.Mirror.Columns {
		if c.Resumed {
			all = append(all, resumed{c, c.Name, c.Per, c.Element})
		}
	}
	for _, a := range slices.AppendSeq(slices.Collect(r.SceneArrays()), r.Buffers.All()) {
		if a.Resumed {
			all = append(all, resumed{a, a.Name, a.Per, a.Element})
		}
	}
	return all
}

// findIn returns the words for the buffer's start.
func (b resumed) findIn(c *capture.Capture) ([]uint32, error) {
	saved, room := c.Find(b.name), b.Binding().Words
	switch {
	case saved == nil && room == 0: // a capture leaves out what is empty
		return nil, nil
	case saved == nil:
		return nil, fmt.Errorf("the capture has no buffer %q", b.name)
	}
	width, savedWidth := b.element.Width(), layout.Element(saved.Layout).Width()
	switch {
	case saved.Per != b.per || savedWidth != width:
		return nil, fmt.Errorf("the buffer %q has %d word(s) for each %s, but the capture's has %d for each %s", b.name, width, b.per, savedWidth, saved.Per)
	case len(saved.Words) > room:
		return nil, fmt.Errorf("the buffer %q has room for %d elements, but the capture's has %d", b.name, room/width, len(saved.Words)/width)
	}
	return saved.Words, nil
}

func (r *Resume) send(f *frame.Frame, words []uint32, to resumed) error {
	if len(words) == 0 {
		return nil
	}
	staging, err := r.Ring.Device.NewBuffer(to.name+" resume", len(words), gpu.UploadMemory)
	if err != nil {
		return err
	}
	f.Discard(staging)
	copy(staging.Mapped(), words)
	f.Declare(to.Use(gpu.CopyWrite))
	f.Commands.Copy(staging, to.Binding().Buffer, gpu.Region{Words: len(words)})
	return nil
}
