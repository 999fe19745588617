package runs

import (
	"slices"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/summaries"
)

// Counters are as the run's last frame left them, if its summary says.
func (r *Run) Counters() summaries.Counters {
	if r.Summary == nil {
		return nil
	}
	return r.Summary.Counters
}

// LastFrame reports false unless the summary gives one.
func (r *Run) LastFrame() (frame int, found bool) {
	if r.Summary == nil || r.Summary.LastFrame == nil {
		return 0, false
	}
	return *r.Summary.LastFrame, true
}

// IsCounter reports whether a column is one of those, so that its name says nothing of time or memory.
func (r *Run) IsCounter(column string) bool {
	return slices.ContainsFunc(r.Counters(), func(c summaries.Count) bool { return c.Name == column })
}

// CounterNames are those of [Run.Counters]. If there are none, they are the counts that a program added to Throng's CSV.
func (r *Run) CounterNames() (names []string) {
	for _, count := range r.Counters() {
		names = append(names, count.Name)
	}
	if names != nil || r.Column(columns.UniformUpdates.Name()) == nil {
		return names
	}
	for _, c := range r.OfKind(Count) {
		if _, isStandard := columns.Named(plainName(c.Name)); !isStandard {
			names = append(names, c.Name)
		}
	}
	return names
}

// EndedInWarmup is true of a whole run with counters that stopped before any frame was recorded. It has only a summary.
func (r *Run) EndedInWarmup() bool {
	s := r.Summary
	return s != nil && s.Complete && len(s.Counters) > 0 && len(s.Metrics) == 0
}
