package stages

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
)

// Buffers is the stage that readies users' own buffers for their passes.
type Buffers struct {
	*Context
	Outboxes *Outboxes
	Reused   *ReusedSlots

	buffers []*userBuffer
	written int // words, since the last frame
}

type userBuffer struct {
	*Array
	writes  writeQueue
	cleared bool // in every frame

	// If it is cleared and a pass on demand writes to it, backup has what the last frame left.
	backup      *Array
	backupValid bool
}

// CheckName wants a name that is new among the columns and buffers.
func (b *Buffers) CheckName(name string, columns []feed.Column) error {
	if slices.ContainsFunc(columns, func(c feed.Column) bool { return c.Name == name }) ||
		slices.ContainsFunc(b.arrays, func(a *Array) bool { return a.Name == name }) || b.Outboxes.find(name) != nil {
		return errors.New("the scene already has a column or buffer of that name")
	}
	return nil
}

// Add comes before the first frame.
func (b *Buffers) Add(shape resource.Shape, initial []uint32, cleared, scratch, startsAfresh bool) {
	a := b.newArray(shape)
	if !scratch {
		a.Element, a.Resumed = a.plainElement(), !startsAfresh
	}
	u := &userBuffer{Array: a, cleared: cleared, writes: writeQueue{staging: b.Pool.NewStaging(shape.Name + " staging")}}
	u.writes.add(0, initial)
	b.buffers = append(b.buffers, u)
}

// All yields them in the order that they were added.
func (b *Buffers) All() iter.Seq[*Array] {
	return func(yield func(*Array) bool) {
		for _, u := range b.buffers {
			if !yield(u.Array) {
				return
			}
		}
	}
}

// find returns a field, buffer or outbox, or nil.
func (b *Buffers) find(name string) resource.Bindable {
	for _, c := range b.Mirror.Columns[feed.FirstFieldColumn:] {
		if c.Name == name {
			return c
		}
	}
	if u := b.named(name); u != nil {
		return u.Array
	}
	return b.Outboxes.find(name)
}

func (b *Buffers) named(name string) *userBuffer {
	for _, u := range b.buffers {
		if u.Name == name {
			return u
		}
	}
	return nil
}

// IsReadable reports whether a field or buffer of that name goes into captures.
func (b *Buffers) IsReadable(name string) bool {
	switch r := b.find(name).(type) {
	case *Array:
		return r.Element != ""
	case *upload.Column:
		return true
	}
	return false
}

// Write has the next frame set some words of a fixed buffer. It keeps a copy of them.
func (b *Buffers) Write(name string, offset int, words []uint32) error {
	to := b.named(name)
	if to == nil || to.Per != primitives.List || offset < 0 || len(words) > to.Width-offset {
		return fmt.Errorf("there is no fixed buffer %q with room for %d words", name, offset+len(words))
	}
	to.writes.add(offset, slices.Clone(words))
	b.written += len(words)
	return nil
}

// Record gives the buffers their first contents, clears those that ask and the slots that are reused, and sends what the host has written.
func (b *Buffers) Record(f *frame.Frame) error {
	if err := b.Reused.clear(f, b.buffers); err != nil {
		return err
	}
	for _, u := range b.buffers {
		if u.cleared {
			u.clear(f)
			u.backupValid = false
		}
	}
	for _, u := range b.buffers {
		if err := u.writes.send(f, u.Array); err != nil {
			return err
		}
	}
	b.Ring.Work.Add(columns.UploadBytes, 4*b.written)
	b.written = 0
	return nil
}

// BackUpFor comes for each pass that runs on demand.
func (b *Buffers) BackUpFor(p *Pass) {
	for _, declared := range p.kernel.Buffers {
		for _, u := range b.buffers {
			if u.cleared && u.backup == nil && declared.Set > 0 && !declared.ReadOnly && p.sets[declared.Set-1][declared.Binding] == u.Array {
				shape := u.Shape
				shape.Name += " backup"
				u.backup = b.newPrivateArray(shape)
			}
		}
	}
}

// Restore takes what earlier passes on demand wrote back out of the buffers that frames clear.
func (b *Buffers) Restore(f *frame.Frame) error {
	for _, u := range b.buffers {
		switch all := (gpu.Region{Words: u.words}); {
		case u.backup == nil || u.words == 0:
		case u.backupValid:
			u.copyFrom(f, u.backup, all)
		default:
			if err := u.backup.reserve(f, u.words/u.Width); err != nil {
				return err
			}
			u.backup.copyFrom(f, u.Array, all)
			u.backupValid = true
		}
	}
	return nil
}
