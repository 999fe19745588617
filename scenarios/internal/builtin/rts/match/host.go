package match

import (
	"context"

	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Enter makes a world the host's copy of a match that has just started. It reuses the world's memory.
func (m *Match) Enter(w *rules.World) {
	w.Reset(m.Plan.Shape, m.Ground.Corners, m.Seed)
	w.Admit(m.Arrivals)
}

// Play has a world play the frame that was last begun.
func (m *Match) Play(w *rules.World) {
	w.Admit(m.Arrivals)
	if m.Fresh {
		w.Enlist(m.frame, m.Orders, m.Transfers)
	}
	if m.Resting {
		w.Rest(m.frame)
	} else {
		w.Step(m.frame)
	}
}

// Hear takes the results of that frame from the world.
func (m *Match) Hear(w *rules.World) {
	m.HearKills(m.frame, w.Kills)
	if w.Busy {
		m.HearBusy(m.frame)
	}
	if m.Census {
		m.HearCensus(m.frame, w.Census())
	}
}

// Fight plays a match that has just started on the host, until it is over or has had so many frames.
func (m *Match) Fight(ctx context.Context, w *rules.World, frames int) error {
	m.Enter(w)
	for frame := range frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := m.Begin(ctx, frame); err != nil {
			return err
		}
		m.Play(w)
		m.Hear(w)
		if m.IsOver() {
			break
		}
	}
	return nil
}
