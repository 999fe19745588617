package runs

import (
	"fmt"
	"slices"
)

// IsBatch reports whether the run is of many battles. Then it has a summary, and no frames.
func (r *Run) IsBatch() bool { return r.Summary != nil && r.Summary.Batch != "" }

// HasBatches reports whether any run of the set is one.
func (s *Set) HasBatches() bool { return slices.ContainsFunc(s.Groups, Group.HasBatches) }

// HasBatches reports whether any run of the group is one.
func (g Group) HasBatches() bool { return slices.ContainsFunc(g.Runs, (*Run).IsBatch) }

// Admit refuses a batch, unless the reading takes those.
func (how Reading) Admit(r *Run) error {
	if !r.IsBatch() || how.Batches {
		return nil
	}
	return fmt.Errorf("%s is a batch of %s, which has no frames to judge: make the runs without --%[2]s, or see the win rates with `throng report`", r.Path, r.Summary.Batch)
}
