package gltf

import (
	"cmp"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/throng/throng/internal/memory"
)

func (l *loader) checkViews() error {
	for i, view := range l.views {
		b, err := at(l.buffers, "buffer", view.Buffer)
		if err != nil {
			return fmt.Errorf("buffer view %d: %w", i, err)
		}
		if !fits(view.ByteOffset, view.ByteLength, b.ByteLength) {
			return fmt.Errorf("buffer view %d: %d bytes from %d on do not fit the %d of buffer %d", i, view.ByteLength, view.ByteOffset, b.ByteLength, view.Buffer)
		}
	}
	return nil
}

func fits(offset, length, size int) bool { return offset >= 0 && length >= 0 && offset <= size-length }

// A span is a run of elements in a buffer view.
type span struct {
	view, offset, count int
	component           schema.ComponentType
	width               int // components in an element
	normalized          bool
}

func denseSpan(a *schema.Accessor) span {
	return span{*a.BufferView, a.ByteOffset, a.Count, a.ComponentType, a.Type.Components(), a.Normalized}
}

func sparseSpans(a *schema.Accessor) (indices, values span) {
	s := a.Sparse
	return span{s.Indices.BufferView, s.Indices.ByteOffset, s.Count, s.Indices.ComponentType, 1, false},
		span{s.Values.BufferView, s.Values.ByteOffset, s.Count, a.ComponentType, a.Type.Components(), a.Normalized}
}

// checkAccessors covers those that are never decoded too, since a file with one out of range is damaged.
func (l *loader) checkAccessors() error {
	for i, a := range l.accessors {
		if err := l.checkAccessor(a); err != nil {
			return fmt.Errorf("accessor %d: %w", i, err)
		}
	}
	return nil
}

func (l *loader) checkAccessor(a *schema.Accessor) error {
	if a.Count < 1 {
		return fmt.Errorf("its count is %d", a.Count)
	}
	if a.BufferView != nil {
		if err := l.checkSpan(denseSpan(a)); err != nil {
			return err
		}
	}
	if a.Sparse == nil {
		return nil
	}
	indices, values := sparseSpans(a)
	if indices.count < 1 || indices.count > a.Count {
		return fmt.Errorf("its sparse count is %d, and must be from 1 to %d", indices.count, a.Count)
	}
	if c := indices.component; c != schema.ComponentUbyte && c != schema.ComponentUshort && c != schema.ComponentUint {
		return fmt.Errorf("its sparse indices are of type %v, and must be unsigned integers", c)
	}
	return cmp.Or(l.checkSpan(indices), l.checkSpan(values))
}

func (l *loader) checkSpan(s span) error {
	view, err := at(l.views, "buffer view", s.view)
	if err != nil {
		return err
	}
	size := s.width * s.component.ByteSize()
	stride := cmp.Or(view.ByteStride, size)
	if stride < size {
		return fmt.Errorf("its elements have %d bytes, but buffer view %d has a byteStride of %d", size, s.view, stride)
	}
	if !fits(s.offset, memory.Times(s.count-1, stride)+size, view.ByteLength) {
		return fmt.Errorf("%d elements from byte %d on do not fit the %d bytes of buffer view %d", s.count, s.offset, view.ByteLength, s.view)
	}
	return nil
}
