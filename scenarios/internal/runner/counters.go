package runner

import (
	"fmt"

	"github.com/throng/throng/internal/summaries"
	"github.com/throng/throng/scenarios/define"
)

// takeCounters puts the counters in the summary, with the number that the CSV gives the last frame.
func (r *Runner) takeCounters(counts []define.Count) error {
	var counters summaries.Counters
	for _, count := range counts {
		if _, taken := counters.Of(count.Name); taken || count.Name == "" {
			return fmt.Errorf("the result of %s has a counter called %q: each needs a name of its own", r.Name, count.Name)
		}
		counters = append(counters, summaries.Count(count))
	}
	r.result.Counters = counters
	if frames := r.recorder.Frame(); len(counters) > 0 && frames > 0 {
		r.result.LastFrame = new(frames - 1)
	}
	return nil
}
