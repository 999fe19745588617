package main

// #include "boundary.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/compute"
)

//export goStep
func goStep(handle C.throng_pipeline, seconds C.float) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error { return p.Step(context.Background(), float32(seconds)) })
}

//export goFlush
func goFlush(handle C.throng_pipeline) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error { return p.Flush(context.Background()) })
}

//export goRecord
func goRecord(handle C.throng_pipeline, commandBuffer unsafe.Pointer, seconds C.float, out *C.throng_frame) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		switch err := foreign.ClearOutput("frame", out); {
		case err != nil:
			return err
		case commandBuffer == nil:
			return foreign.Null("command_buffer")
		case !p.device.isAdopted:
			return errors.New("the device is Throng's own, so the command buffer cannot be of it: adopt yours, or call throng_step")
		}
		recorded, err := p.Record(commandBuffer, float32(seconds))
		if err == nil {
			p.recorded = recorded
			p.describeFrame(out)
		}
		return err
	})
}

func (p *pipeline) describeFrame(out *C.throng_frame) {
	r := p.recorded
	bindings, buffers := p.bindings.reset(len(r.Scene)), p.buffers.reset(len(r.Scene))
	for i, h := range r.Scene {
		bindings[i], buffers[i] = C.uint32_t(h.Binding), C.uint64_t(h.Buffer)
	}
	out.number, out.generation = C.uint64_t(r.Number), C.uint64_t(r.Generation)
	out.draws, out.draw_count = C.uint64_t(r.Draws.Buffer), C.uint32_t(r.DrawCount)
	out.bindings, out.binding_count = lend(bindings)
	out.buffers, _ = lend(buffers)
}

//export goFieldBuffer
func goFieldBuffer(handle C.throng_pipeline, fieldHandle C.throng_field, out *C.uint64_t) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		f, err := fields.Get(uint64(fieldHandle.handle))
		switch {
		case err != nil:
			return err
		case out == nil:
			return foreign.Null("buffer")
		case f.scene != p.scene:
			return fmt.Errorf("the field %q is of another scene than the pipeline's", f.name)
		case p.recorded == nil:
			return errors.New("no frame has been recorded yet: call throng_record first")
		}
		at := slices.IndexFunc(p.recorded.Named, func(h compute.Handle) bool { return h.Name == f.name })
		*out = C.uint64_t(p.recorded.Named[at].Buffer)
		return nil
	})
}

//export goFinished
func goFinished(handle C.throng_pipeline, number C.uint64_t) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error { return p.Finished(int(min(number, math.MaxInt))) })
}
