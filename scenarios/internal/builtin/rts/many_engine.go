package rts

import (
	"context"
	"fmt"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// A row is how one seed's battle ended.
type row struct {
	Seed     uint64
	Result   string // victory, draw or undecided
	Winner   string
	Frame    int   // of the decision or the stalemate; -1 if it ran out of frames
	Alive    []int // by faction; valid only during the call
	Checksum string
}

// fightMany emits rows in seed order, from the caller's goroutine. A nil device means the host. It returns the context's error when interrupted.
func (s *Scenario) fightMany(ctx context.Context, _ *vk.Device, firstSeed uint64, battles, frames int, emit func(row) error) error {
	for i := range uint64(battles) {
		alone := *s
		alone.Seed, alone.OnDevice = firstSeed+i, false
		r, err := alone.fightAlone(ctx, frames)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("seed %d: %w", alone.Seed, err)
		}
		if err := emit(r); err != nil {
			return err
		}
	}
	return nil
}

// fightAlone plays the frames of a single run on the host.
func (s *Scenario) fightAlone(ctx context.Context, frames int) (row, error) {
	if _, err := s.Build(ctx); err != nil {
		return row{}, err
	}
	scene := primitives.NewScene()
	if err := s.Start(scene, profiling.NewRecorder(profiling.Options{})); err != nil {
		return row{}, err
	}
	if err := s.Begin(nil); err != nil {
		return row{}, err
	}
	for frame := 0; frame < frames && !s.Decided(frame-1) && ctx.Err() == nil; frame++ {
		if err := s.Simulate(frame); err != nil {
			return row{}, err
		}
	}
	result, err := s.Finish(ctx, nil)
	outcome := s.ledger.outcome()
	r := row{Seed: s.Seed, Result: outcome.Result, Winner: outcome.Winner, Frame: -1, Alive: s.ledger.alive, Checksum: result.Checksum}
	if outcome.Frame != nil {
		r.Frame = *outcome.Frame
	}
	return r, err
}
