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

// stoppedBy names a counter that ends the run after so many frames, if one does.
func (c *counters) stoppedBy(frames int) string {
	_, counts := c.pipeline.Census()
	for _, name := range c.stopAtZero {
		if frames > 0 && counts[slices.Index(c.names, name)] == 0 {
			return name
		}
	}
	return ""
}

func (c *counters) goOn(frame int) (bool, error) { return c.stoppedBy(frame) == "", nil }

// notes are for a picture's legend. That counts its colours itself, so a counter of the same name is left out.
func (c *counters) notes(colors []string) (notes []string) {
	_, counts := c.pipeline.Census()
	for i, name := range c.names {
		if !slices.Contains(colors, name) {
			notes = append(notes, fmt.Sprint(name, " ", counts[i]))
		}
	}
	return notes
}

func (c *counters) result(frames int) (result define.Result) {
	name := c.stoppedBy(frames)
	if name == "" {
		return result
	}
	result.Verdict = fmt.Sprintf("Stopped with frame %d, which left %s at 0.", frames-1, name)
	if frames <= c.warmup {
		result.Warnings = []string{fmt.Sprintf("the run stopped within its warm-up of %d frames, so none was recorded: set `warmup: 0`", c.warmup)}
	}
	return result
}
