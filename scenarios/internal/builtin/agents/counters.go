package agents

import (
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/scenarios/define"
)

// counters are those that the passes add to.
type counters struct {
	names, stopAtZero []string
	warmup            int
	pipeline          *compute.Pipeline
}

// addTo has the host wait for each frame if its counts may end the run. Frames in flight would play on past that.
func (c *counters) addTo(options *compute.Options) {
	options.Agents.Counters = c.names
	if len(c.stopAtZero) > 0 {
		options.InFlight = 1
	}
}

func (c *counters) begin(pipeline *compute.Pipeline) error {
	c.pipeline = pipeline
	return nil
}

// stoppedBy names a counter that ends the run, if one does.
func (c *counters) stoppedBy(census compute.Census) string {
	for _, name := range c.stopAtZero {
		if census.Frames > 0 && census.Counts[slices.Index(c.names, name)] == 0 {
			return name
		}
	}
	return ""
}

func (c *counters) goOn(int) (bool, error) { return c.stoppedBy(c.pipeline.Census()) == "", nil }

// last is empty before the first frame.
func (c *counters) last() (counts []define.Count) {
	census := c.pipeline.Census()
	if census.Frames == 0 {
		return nil
	}
	for i, name := range c.names {
		counts = append(counts, define.Count{Name: name, Value: census.Counts[i]})
	}
	return counts
}

// notes are for a picture's legend. That counts its colours itself, so a counter of the same name is left out.
func (c *counters) notes(colors []string) (notes []string) {
	for _, count := range c.last() {
		if !slices.Contains(colors, count.Name) {
			notes = append(notes, fmt.Sprint(count.Name, " ", count.Value))
		}
	}
	return notes
}

func (c *counters) result() define.Result {
	result, census := define.Result{Counters: c.last()}, c.pipeline.Census()
	name := c.stoppedBy(census)
	if name == "" {
		return result
	}
	result.Verdict = fmt.Sprintf("%s reached 0 in frame %d, which ended the run", name, census.Frames-1)
	if census.Frames <= c.warmup {
		result.Warnings = []string{fmt.Sprintf("the run stopped within its warm-up of %d frames, so none was recorded: set `warmup: 0`", c.warmup)}
	}
	return result
}
