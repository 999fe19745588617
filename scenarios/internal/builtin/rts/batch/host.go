package batch

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// OnHost emits the rows in the order of their seeds, from the caller's goroutine. It needs no Vulkan.
func (j Job) OnHost(ctx context.Context, emit func(Row) error) error {
	const queued = 8 // for each core, so that none waits for the caller's goroutine to be woken
	cores := runtime.GOMAXPROCS(0)
	seeds, rows := make(chan uint64, queued*cores), make(chan Row, queued*cores)
	var workers sync.WaitGroup
	defer workers.Wait()
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for range cores {
		workers.Go(func() { stop(j.work(working, seeds, rows)) })
	}

	s := newSequencer(j, queued*cores, emit)
	for !s.isDone() {
		offered := seeds
		if !s.hasSeed() {
			offered = nil
		}
		select {
		case offered <- s.nextSeed():
			s.issued++
		case r := <-rows:
			if err := s.take(r); err != nil {
				return err
			}
		case <-working.Done():
			return cmp.Or(ctx.Err(), context.Cause(working))
		}
	}
	return nil
}

// work goes on until a battle fails, or the context ends.
func (j Job) work(ctx context.Context, seeds <-chan uint64, rows chan<- Row) error {
	var world rules.World
	for {
		var seed uint64
		select {
		case seed = <-seeds:
		case <-ctx.Done():
			return ctx.Err()
		}
		m, err := j.Plan.Start(ctx, seed)
		if err == nil {
			err = m.Fight(ctx, &world, j.Frames)
		}
		if err != nil {
			return seedError(seed, err)
		}
		select {
		case rows <- rowOf(seed, m, world.Units):
		case <-ctx.Done():
		}
	}
}
