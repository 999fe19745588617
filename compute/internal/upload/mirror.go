// Package upload keeps a device's copy of a scene's columns. Each [Strategy] for sending their dirty
// elements is a file.
package upload

import (
	"context"
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/parallel"
)

// A Strategy brings the device's columns up to date. It must also call migrate, for those that grew.
type Strategy interface {
	Send(ctx context.Context, m *Mirror, f *frame.Frame) error
}

// A Placement says whether the columns should lie in host-visible memory.
type Placement int

// The placements.
const (
	Private Placement = iota
	SharedIfPossible
	Shared
)

// A Mirror is a scene's columns on a device.
type Mirror struct {
	Columns []*Column // by the scene's column index

	ring      *frame.Ring
	pool      *resource.Pool
	kernels   *shaders.Cache
	workers   *parallel.Pool
	placement Placement
	dirty     []*Column
	uses      []barrier.Use
	records   records
}

// NewMirror returns a mirror with no columns yet.
func NewMirror(ring *frame.Ring, pool *resource.Pool, kernels *shaders.Cache, workers *parallel.Pool, placement Placement) *Mirror {
	if placement == SharedIfPossible && !ring.Device.Info().SharedMemory {
		placement = Private
	}
	return &Mirror{ring: ring, pool: pool, kernels: kernels, workers: workers, placement: placement}
}

// Shared reports whether the host can write to every column, as [Direct] needs.
func (m *Mirror) Shared() bool { return m.placement != Private }

// Measure returns how many words are dirty, and how many the dirty columns hold. A column that
// no longer fits the device is an error.
func (m *Mirror) Measure(changes *feed.Changes) (dirty, total int, err error) {
	device := m.ring.Device.Info()
	for i := range changes.Columns {
		c := &changes.Columns[i]
		if c.Slots == 0 {
			continue
		}
		if err := shapeOf(c).Check(&device, c.Slots); err != nil {
			return 0, 0, err
		}
		if c.Dirty.Len() > 0 {
			dirty += c.Width * c.Dirty.Len()
			total += c.Size()
		}
	}
	return dirty, total, nil
}

// Update takes in changes that have been measured, and gives a larger buffer to each column that
// needs one. An upload must come next.
func (m *Mirror) Update(changes *feed.Changes) error {
	m.dirty = m.dirty[:0]
	for i := range changes.Columns {
		if i == len(m.Columns) {
			m.Columns = append(m.Columns, newColumn(m.pool, &changes.Columns[i]))
		}
		c := m.Columns[i]
		c.Column = changes.Columns[i]
		c.dirtyList.reset()
		if c.Dirty.Len() > 0 {
			m.dirty = append(m.dirty, c)
		}
		if c.Holds(c.Slots, c.Room) {
			continue
		}
		if err := m.grow(c); err != nil {
			return fmt.Errorf("grow the %s buffer: %w", c.Name, err)
		}
	}
	return nil
}

func (m *Mirror) grow(c *Column) error {
	if m.Shared() {
		err := c.Reserve(c.Slots, c.Room, gpu.SharedMemory)
		// Without resizable BAR, host-visible memory is a small part of a GPU's.
		if m.placement == Shared || !errors.Is(err, gpu.ErrOutOfMemory) && !errors.Is(err, gpu.ErrUnsupported) {
			return err
		}
		m.placement = Private
	}
	return c.Reserve(c.Slots, c.Room, gpu.DeviceMemory)
}

// migrate copies grown columns on the device, as only there are the positions that the device owns.
func (m *Mirror) migrate(f *frame.Frame, zeroTheRest bool) {
	for _, c := range m.Columns {
		c.Migrate(f, zeroTheRest)
	}
}

// ReleaseToHost ends a frame: it orders the device's writes before any that the host makes later.
func (m *Mirror) ReleaseToHost(f *frame.Frame) error {
	if m.Shared() {
		f.Declare(m.use(m.Columns, gpu.HostAccess)...)
	}
	return nil
}

// use lets one barrier serve work on several columns. The list is valid until the next call.
func (m *Mirror) use(columns []*Column, access gpu.Access) []barrier.Use {
	m.uses = m.uses[:0]
	for _, c := range columns {
		m.uses = append(m.uses, c.Use(access))
	}
	return m.uses
}
