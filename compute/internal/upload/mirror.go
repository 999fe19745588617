// Package upload keeps a device's copy of a scene's columns, and has the ways of sending changes.
package upload

import (
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/vk"
)

// A Placement says whether the columns should lie where the host can write to them.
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
	placement Placement
	changed   []*Column
	uses      []barrier.Use
	kernels   map[kernelKey]*vk.Kernel
	records   records
	workers   *parallel.Pool
}

type kernelKey struct {
	shader shaders.Shader
	width  int
}

// NewMirror returns a mirror with no columns yet.
func NewMirror(ring *frame.Ring, placement Placement, workers *parallel.Pool) *Mirror {
	if placement == SharedIfPossible && !ring.Device.Info().SharedMemory {
		placement = Private
	}
	return &Mirror{ring: ring, placement: placement, workers: workers, kernels: map[kernelKey]*vk.Kernel{}}
}

// Shared reports whether the host can write to every column, as [Mirror.Direct] needs.
func (m *Mirror) Shared() bool { return m.placement != Private }

// Measure returns how many words changed, and how many the changed columns hold. A column that
// no longer fits the device is an error.
func (m *Mirror) Measure(changes *feed.Changes) (changed, total int, err error) {
	for i := range changes.Columns {
		c := &changes.Columns[i]
		if limit := m.maxWords(c.Width); c.Size() > limit {
			info := m.ring.Device.Info()
			return 0, 0, fmt.Errorf("%d slots are %w: their %s buffer needs %d bytes, but %s binds at most %d (maxStorageBufferRange), or %d slots",
				c.Slots, vk.ErrUnsupported, c.Name, 4*c.Size(), info.Name, info.MaxBindingBytes, limit/c.Width)
		}
		if c.Changed.Len() > 0 {
			changed += c.Width * c.Changed.Len()
			total += c.Size()
		}
	}
	return changed, total, nil
}

func (m *Mirror) maxWords(width int) int {
	return m.ring.Device.Info().MaxBindingBytes / 4 / width * width
}

// Follow takes in changes that have been measured, and gives a larger buffer to each column that
// needs one. An upload must come next.
func (m *Mirror) Follow(changes *feed.Changes) error {
	m.changed = m.changed[:0]
	for i := range changes.Columns {
		if i == len(m.Columns) {
			m.Columns = append(m.Columns, new(Column))
		}
		c := m.Columns[i]
		c.Column = changes.Columns[i]
		c.slots.forget()
		if c.Changed.Len() > 0 {
			m.changed = append(m.changed, c)
		}
		if c.Size() > c.buffer.Len() {
			buffer, err := m.allocate(c.Name, c.Width*Room(c.Slots, c.buffer.Len()/c.Width, m.maxWords(c.Width)/c.Width))
			if err != nil {
				return fmt.Errorf("grow the %s buffer: %w", c.Name, err)
			}
			c.replace(buffer)
		}
	}
	return nil
}

// Room is how many slots a buffer should have once it has outgrown its old size. A small buffer
// doubles. A large one gains a quarter, to waste little memory.
func Room(needed, old, most int) int {
	const least, small = 1024, 1 << 14
	return min(max(needed, least, old+max(min(old, small), old/4)), most)
}

func (m *Mirror) allocate(name string, words int) (*vk.Buffer, error) {
	if m.Shared() {
		buffer, err := m.ring.Device.NewBuffer(name, words, vk.SharedMemory)
		// Without resizable BAR, shared memory is a small part of a GPU's.
		if m.placement == Shared || !errors.Is(err, vk.ErrOutOfMemory) && !errors.Is(err, vk.ErrUnsupported) {
			return buffer, err
		}
		m.placement = Private
	}
	return m.ring.Device.NewBuffer(name, words, vk.DeviceMemory)
}

// Load sends every column whole, through memory that is freed afterwards.
func (m *Mirror) Load(f *frame.Frame) error {
	m.moveIn(f, false)
	for _, c := range m.Columns {
		if c.Size() == 0 {
			continue
		}
		staging, err := m.ring.Device.NewBuffer(c.Name+" load", c.Size(), vk.UploadMemory)
		if err != nil {
			return err
		}
		f.Discard(staging)
		copy(staging.Mapped(), c.Words)
		f.Declare(c.Use(vk.CopyWrite))
		f.Commands.Copy(staging, c.buffer, vk.Region{Words: c.Size()})
	}
	return nil
}

// HandBack ends a frame: it orders the device's writes before any that the host makes later.
func (m *Mirror) HandBack(f *frame.Frame) {
	if m.Shared() {
		f.Declare(m.use(m.Columns, vk.HostAccess)...)
	}
}

// use lets one barrier serve work on several columns. The list is valid until the next call.
func (m *Mirror) use(columns []*Column, access vk.Access) []barrier.Use {
	m.uses = m.uses[:0]
	for _, c := range columns {
		m.uses = append(m.uses, c.Use(access))
	}
	return m.uses
}

// kernel compiles a shader for a column's width on first use.
func (m *Mirror) kernel(shader shaders.Shader, c *Column) (*vk.Kernel, error) {
	key := kernelKey{shader, c.Width}
	if kernel := m.kernels[key]; kernel != nil {
		return kernel, nil
	}
	module, err := shader.Load()
	if err != nil {
		return nil, err
	}
	kernel, err := module.Compile(m.ring.Device, string(shader), uint32(c.Width))
	if err == nil {
		m.kernels[key] = kernel
	}
	return kernel, err
}

// Close frees everything. The device must have finished every frame.
func (m *Mirror) Close() {
	for _, c := range m.Columns {
		c.close()
	}
	for _, kernel := range m.kernels {
		kernel.Close()
	}
	m.records.close()
}
