// Package batch fights one battle under many seeds, on every core of the host or side by side on a device. Each ends just as it would alone.
package batch

import (
	"fmt"

	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A Job is so many seeds, from the first on.
type Job struct {
	Plan      *match.Plan // which has been shared
	FirstSeed uint64
	Battles   int
	Frames    int // the most for each
}

// A Row is how one seed's battle ended.
type Row struct {
	Seed     uint64
	Result   string // victory, draw or undecided
	Winner   string
	Frame    int   // of the decision or the stalemate; -1 if it ran out of frames
	Alive    []int // by faction
	Checksum string
}

func rowOf(seed uint64, m *match.Match, units []rules.Unit) Row {
	o := m.Outcome()
	r := Row{Seed: seed, Result: o.Result, Winner: o.Winner, Frame: -1, Alive: m.Alive, Checksum: match.Checksum(units)}
	if o.Frame != nil {
		r.Frame = *o.Frame
	}
	return r
}

func seedError(seed uint64, err error) error { return fmt.Errorf("seed %d: %w", seed, err) }

// A sequencer hands out the seeds, and puts their rows back in order. So that its memory stays flat, it hands out none that is
// too far ahead of the first whose battle is still going.
type sequencer struct {
	Job
	emit            func(Row) error
	issued, emitted int
	waiting         []Row // going round; one without a result is still to come
}

// newSequencer is told how many battles are fought at once.
func newSequencer(job Job, atOnce int, emit func(Row) error) *sequencer {
	const lead = 64 // a battle may take this many times as long as the others, and hold none up
	return &sequencer{Job: job, emit: emit, waiting: make([]Row, min(lead*atOnce, job.Battles))}
}

func (s *sequencer) hasSeed() bool { return s.issued < min(s.Battles, s.emitted+len(s.waiting)) }

func (s *sequencer) nextSeed() uint64 { return s.FirstSeed + uint64(s.issued) }

func (s *sequencer) isDone() bool { return s.emitted == s.Battles }

func (s *sequencer) take(r Row) error {
	s.waiting[int(r.Seed-s.FirstSeed)%len(s.waiting)] = r
	for {
		next := &s.waiting[s.emitted%len(s.waiting)]
		if next.Result == "" {
			return nil
		}
		if err := s.emit(*next); err != nil {
			return err
		}
		*next = Row{}
		s.emitted++
	}
}
