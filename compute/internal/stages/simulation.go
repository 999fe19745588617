package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/profiling"
)

// Simulation counts the actors that users' passes move. It is off unless some pass may write to the scene.
type Simulation struct {
	*Context
	Counts *Counts
	moved  *counter
}

func (s *Simulation) enabled() bool { return s.moved != nil }

// Enable comes before the first frame.
func (s *Simulation) Enable() {
	if !s.enabled() {
		s.moved = s.Counts.add(s.newSceneArray(fixed("moved", listHeadWords), ""), func(w *profiling.DeviceWork) *int { return &w.Moved })
	}
}

// Record is the stage before those passes.
func (s *Simulation) Record(f *frame.Frame) error {
	if s.enabled() {
		s.moved.list.clear(f)
		s.moved.requested = true
	}
	return nil
}
