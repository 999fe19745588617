package compute

import (
	"context"
	"errors"
	"fmt"
)

var (
	errClosed  = errors.New("the pipeline is closed")
	errNotMade = errors.New("the pipeline was not made by New")
)

// usable starts every call, so that a pipeline either works fully or refuses them all.
func (p *Pipeline) usable() error {
	if p == nil || p.ring == nil {
		return errNotMade
	}
	return p.failed
}

// canUseQueue refuses to submit ahead of frames that a host renderer may not have submitted yet.
func (p *Pipeline) canUseQueue(ctx context.Context) error {
	err := p.usable()
	if err == nil && p.ring.HasExternal() {
		return ErrUnfinished
	}
	return errors.Join(err, ctx.Err())
}

// fail keeps the first cause. It does nothing for nil.
func (p *Pipeline) fail(err error) error {
	if err != nil && p.failed == nil {
		p.failed = fmt.Errorf("the pipeline stopped in frame %d: %w", p.frames, err)
	}
	return err
}

// failUnlessHarmless is for waits, which can be taken up again.
func (p *Pipeline) failUnlessHarmless(ctx context.Context, err error) error {
	if errors.Is(err, ctx.Err()) || errors.Is(err, ErrUnfinished) {
		return err
	}
	return p.fail(err)
}
