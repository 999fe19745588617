// Package capture holds a copy of a pipeline's buffers, and saves and loads it.
// It needs no device.
//
// Each buffer carries its own layout, so a capture opens whole whichever release made it.
package capture

import (
	"encoding/json"
	"slices"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// A Capture is a device's buffers after a frame.
type Capture struct {
	Frames  int        `json:"frames"` // how many had run
	Origin  [3]float64 `json:"origin"`
	Buffers []Buffer   `json:"buffers"`
	// Run is what --capture notes of its run, for --resume. It may be empty, and its form may change.
	Run json.RawMessage `json:"run,omitempty"`
}

// A Buffer is an array of elements. Its Layout has a letter for each word of one: f, i or u for float32,
// int32 or uint32, and s for a [primitives.State]. Spaces may split it into parts, each after a name and a colon.
type Buffer struct {
	Name   string           `json:"name"`
	Per    primitives.Table `json:"per"`
	Layout string           `json:"layout"`
	Words  []uint32         `json:"-"`
}

// Find returns the buffer of that name, or nil. A column that was never used has none.
func (c *Capture) Find(name string) *Buffer {
	if at := slices.IndexFunc(c.Buffers, func(b Buffer) bool { return b.Name == name }); at >= 0 {
		return &c.Buffers[at]
	}
	return nil
}

func (b *Buffer) element() layout.Element { return layout.Element(b.Layout) }

func (b *Buffer) width() int { return b.element().Width() }
