package compute

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/feed"
)

// Checkpoint finishes the frames in flight, and then captures for [Options.Resume]. It fails if one of those does. Like
// [Pipeline.RunAside], it adds nothing to any frame's counts.
func (p *Pipeline) Checkpoint(ctx context.Context) (*capture.Capture, error) {
	if err := p.usable(); err != nil {
		return nil, err
	}
	defer func(work feed.Work) { p.ring.Work = work }(p.ring.Work)
	if err := p.Flush(ctx); err != nil {
		return nil, err
	}
	p.ring.ForgetLastEnd()
	c, err := p.Capture(ctx)
	if err != nil {
		return nil, err
	}
	for a := range p.buffers.All() {
		if !a.Resumed {
			c.Buffers = slices.DeleteFunc(c.Buffers, func(b capture.Buffer) bool { return b.Name == a.Name })
		}
	}
	return c, nil
}

// prepareToResume comes before the load.
func (p *Pipeline) prepareToResume(changes *feed.Changes) error {
	from := p.options.Resume
	switch {
	case from == nil:
		return nil
	case from.Frames < 0:
		return fmt.Errorf("cannot resume after %d frames", from.Frames)
	case from.Origin != changes.Origin:
		return fmt.Errorf("cannot resume: the scene's origin is %v, but the capture's is %v", changes.Origin, from.Origin)
	}
	p.resume.From, p.options.Resume = from, nil
	p.firstFrame, p.frames, p.context.Number = from.Frames, from.Frames, from.Frames
	return nil
}
