package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"unsafe"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// ErrUnfinished says that a call must wait until [Pipeline.Finished] has had more of the frames
// from [Pipeline.Record]. Nothing has happened.
var ErrUnfinished = frame.ErrExternal

// Recorded is a frame in a host renderer's command buffer. It is valid until the next Record, and
// its handles are until the frame has been given to Finished.
type Recorded struct {
	Number int // for Finished
	// Generation changes when any handle does, as the scene, its meshes or its views grow. Write your descriptors anew then.
	Generation uint64

	Scene []Handle // for throng.glsl's set: each of its bindings is a storage buffer
	Named []Handle // the scene's fields and the [Buffer]s

	Draws     Handle // with culling: VkDrawIndexedIndirectCommand records, end to end and view after view
	DrawCount int    // of one view, with this frame's meshes
}

// A Handle is a VkBuffer, to be bound whole.
type Handle struct {
	Buffer  uint64
	Binding uint32 // among Recorded.Scene
	Name    string // among Recorded.Named
}

// Record is [Pipeline.Step] into a host renderer's VkCommandBuffer, which must be recording and
// outside a render pass. The device is one from [vk.Adopt]. Any later command may read the frame's
// buffers with no barrier of its own.
//
// The host submits the frames in order, on the adopted queue, and calls Finished for each once the
// device is done with it. At most [Options.InFlight] can be unfinished. [Direct] needs all the
// earlier ones finished, so [Auto] leaves it out, and goes by the host's time alone.
func (p *Pipeline) Record(commandBuffer unsafe.Pointer, dt float32) (*Recorded, error) {
	switch s := p.options.Upload.strategy(); {
	case commandBuffer == nil:
		return nil, errors.New("the command buffer is nil")
	case s.submits:
		return nil, fmt.Errorf("%s submits for itself, so it cannot be recorded", s.name)
	}
	if err := p.frame(context.Background(), commandBuffer, dt); err != nil {
		return nil, err
	}
	return &p.shared.Recorded, nil
}

// Finished says that the device is done with a recorded frame, and so with all before it. A pipeline
// that has failed takes note all the same, so that it can be closed.
func (p *Pipeline) Finished(number int) error {
	if number < p.firstFrame || number >= p.frames {
		return fmt.Errorf("frame %d has not been recorded", number)
	}
	return cmp.Or(p.fail(p.ring.Finish(number-p.firstFrame)), p.failed)
}

// rendererBindings are those that throng.glsl declares for any shader.
var rendererBindings = func() (bindings []uint32) {
	for _, row := range layout.Rows() {
		if row.GLSL != nil && row.GLSL.Section == layout.ForAll {
			bindings = append(bindings, uint32(row.Binding))
		}
	}
	return bindings
}()

// shared is what a host renderer may read.
type shared struct {
	Recorded
	buffers []*gpu.Buffer // as of the last frame, in the order that they are shared
	uses    []barrier.Use
}

// releaseToRenderer ends a recorded frame. It orders the renderer's reads after this frame's writes, and
// the next frame's writes after those reads.
func (p *Pipeline) releaseToRenderer(f *frame.Frame) error {
	if !p.current.hosted {
		return nil
	}
	s := &p.shared
	p.context.SendHeader(f)
	s.Number, s.DrawCount, s.Scene, s.Named, s.uses = p.frames, p.cull.DrawCount(), s.Scene[:0], s.Named[:0], s.uses[:0]
	for _, binding := range rendererBindings {
		s.Scene = append(s.Scene, Handle{Buffer: s.share(p.context.At(binding)), Binding: binding})
	}
	for _, c := range p.mirror.Columns[feed.FirstFieldColumn:] {
		s.Named = append(s.Named, Handle{Buffer: s.share(p.context.OrPlaceholder(c)), Name: c.Name})
	}
	if p.cull.Enabled() {
		s.Draws = Handle{Buffer: s.share(p.context.OrPlaceholder(p.cull.Draws))}
	}
	for a := range p.buffers.All() {
		s.Named = append(s.Named, Handle{Buffer: s.share(p.context.OrPlaceholder(a)), Name: a.Name})
	}
	f.Declare(s.uses...)
	return nil
}

func (s *shared) share(r resource.Bindable) uint64 {
	at, buffer := len(s.uses), r.Binding().Buffer
	if at == len(s.buffers) {
		s.buffers = append(s.buffers, nil)
	}
	if s.buffers[at] != buffer {
		s.buffers[at] = buffer
		s.Generation++
	}
	s.uses = append(s.uses, r.Use(gpu.OutsideRead))
	return buffer.Handle()
}
