package compute

import (
	"context"
	"fmt"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// BufferOf describes a buffer with a T for each slot of a table, or for [primitives.List] a fixed one
// as long as its data. It keeps the data, which the first slots start with.
//
// Here and below, T is made of float32, int32 and uint32, in arrays and structs, or [New] refuses
// the buffer. Go adds no padding, so give a vec3 in an array a fourth word.
func BufferOf[T any](name string, per primitives.Table, data ...T) Buffer {
	b := Buffer{Name: name, Per: per, badType: words.Check[T]()}
	if b.badType == nil {
		if b.Words, b.Data = words.In[T](), words.OfSlice(data); b.isFixed() {
			b.Words *= max(len(data), 1)
		}
	}
	return b
}

// OutboxOf describes an outbox that passes append records to. A shader declares it as
//
//	buffer Kills { uint count; layout(offset = 16) Kill kills[]; };
//
// and counts past the capacity, though it must not write there. That stops the pipeline, as
// records were lost. Otherwise receive is called as [Buffer.Receive] is, and must not keep the records.
func OutboxOf[T any](name string, capacity int, receive func(frame int, records []T) error) Buffer {
	b := Buffer{Name: name, badType: words.Check[T]()}
	if b.badType == nil && (capacity < 0 || capacity > 1<<32 || receive == nil) {
		b.badType = fmt.Errorf("an outbox needs a function to receive it, and room for 0 to 2³² records, not %d", capacity)
	}
	b.RecordWords = words.In[T]()
	b.Words = layout.OutboxHead + capacity*b.RecordWords
	b.Receive = func(frame int, data []uint32) (int, error) {
		count := int(data[0])
		if count > capacity {
			return 1, fmt.Errorf("frame %d: passes counted %d records in the outbox %q, which has room for %d", frame, count, name, capacity)
		}
		return 1 + count*words.In[T](), receive(frame, words.As[T](data[layout.OutboxHead:])[:count])
	}
	return b
}

// WriteBuffer is [Pipeline.Write] with values.
func WriteBuffer[T any](p *Pipeline, name string, values ...T) error {
	if err := words.Check[T](); err != nil {
		return fmt.Errorf("buffer %q: %w", name, err)
	}
	return p.Write(name, words.OfSlice(values))
}

// ReadBuffer returns a field or a [Buffer] as it is after the last frame: by slot, free ones too.
// Like [Pipeline.Capture] it blocks.
func ReadBuffer[T any](ctx context.Context, p *Pipeline, name string) ([]T, error) {
	if err := p.usable(); err != nil {
		return nil, err
	}
	if !p.buffers.IsReadable(name) {
		return nil, fmt.Errorf("there is no field or buffer %q to read: an outbox or a scratch buffer cannot be", name)
	}
	c, err := p.Capture(ctx, name)
	if err != nil {
		return nil, err
	}
	return capture.Elements[T](c, name)
}
