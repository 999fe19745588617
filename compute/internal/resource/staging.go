package resource

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/gpu"
)

const (
	keptWords = 16 << 10 // a buffer up to this size is not worth freeing
	idleTurns = 16       // a larger one goes once its frame has come round so often with little use for it
	littleUse = 4        // which is under one part in so many
)

// Staging is upload memory for writes that come in bursts. A steady writer allocates nothing, and a
// burst's memory is given back.
type Staging struct {
	buffers *PerFrame
	idle    [frame.MaxInFlight + 1]int // turns since each buffer was well used
}

// NewStaging allocates nothing yet.
func (p *Pool) NewStaging(name string) *Staging {
	return &Staging{buffers: p.NewPerFrame(name, gpu.UploadMemory)}
}

// Age comes once in every frame, before Reserve. It frees the frame's buffer if that is large and has long been idle.
func (s *Staging) Age(f *frame.Frame) {
	buffer := s.buffers.At(f.Index)
	if buffer.Len() <= keptWords {
		return
	}
	s.idle[f.Index]++
	if s.idle[f.Index] > idleTurns {
		buffer.Close()
		*buffer = Buffer{}
	}
}

// Reserve returns room for so many words until the frame has finished. No frame will ask for more than limit.
func (s *Staging) Reserve(f *frame.Frame, words, limit int) (*gpu.Buffer, error) {
	if f.Index == frame.MaxInFlight { // a one-time submit may never come round again
		buffer, err := s.buffers.device.NewBuffer(s.buffers.name, words, gpu.UploadMemory)
		if err == nil {
			f.Discard(buffer)
		}
		return buffer, err
	}
	buffer, err := s.buffers.Reserve(f.Index, words, min(words+words/2, limit))
	if err != nil {
		return nil, err
	}
	if words*littleUse >= buffer.Len() {
		s.idle[f.Index] = 0
	}
	return buffer.Buffer, nil
}
