package rts

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
)

// hostLead is how many rows the host may be ahead of the device, so that it works while a dispatch runs.
const hostLead = 4096

// checkedAgainst emits the device's rows for as long as the host's are the same.
func checkedAgainst(device, host engine) engine {
	return func(ctx context.Context, emit func(batch.Row) error) error {
		ctx, cancel := context.WithCancel(ctx)
		var hostSide sync.WaitGroup
		defer hostSide.Wait()
		defer cancel()

		expected := make(chan batch.Row, hostLead)
		var hostErr error // set before expected is closed
		hostSide.Go(func() {
			defer close(expected)
			hostErr = host(ctx, func(r batch.Row) error { return sendRow(ctx, expected, r) })
		})
		return device(ctx, func(got batch.Row) error {
			want, hasCome := <-expected
			if !hasCome && hostErr != nil {
				return hostErr
			}
			if !sameRow(got, want) {
				return fmt.Errorf("%w at seed %d: the battle ends\n  %+v on the device, but\n  %+v on the host", define.ErrMismatch, got.Seed, got, want)
			}
			return emit(got)
		})
	}
}

func sendRow(ctx context.Context, rows chan<- batch.Row, r batch.Row) error {
	select {
	case rows <- r:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func sameRow(a, b batch.Row) bool {
	sameEnding := a.Result == b.Result && a.Winner == b.Winner && a.Frame == b.Frame
	return a.Seed == b.Seed && sameEnding && a.Checksum == b.Checksum && slices.Equal(a.Alive, b.Alive)
}
