// Package checkpoint is what a capture notes of its run, so that another can go on from it: what decides the
// results, where the run was to end, and how far its CSV had come. It is a stored format.
package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/value"
)

// A Record is the "run" in a capture's header.
type Record struct {
	Scenario string `json:"scenario"`
	Facts    []Fact `json:"facts,omitempty"` // only of a run that can be resumed

	Frames int    `json:"frames"` // the setting
	End    int    `json:"end"`    // the frame before which the run was to end
	Status Status `json:"status"`
	CSV    Mark   `json:"csv,omitzero"`
}

// A Status says how the run stood.
type Status string

// The statuses.
const (
	Unfinished Status = "unfinished" // it had frames to play, or outputs to write
	Finished   Status = "finished"
	Failed     Status = "failed"
)

// Of returns a capture's record, or says why no run can go on from it.
func Of(c *capture.Capture) (*Record, error) {
	if len(c.Run) == 0 {
		return nil, errors.New("the capture does not say what run it is of, as it is from an earlier release or from a program's own pipeline: only `throng inspect` opens it")
	}
	r := new(Record)
	if err := json.Unmarshal(c.Run, r); err != nil {
		return nil, fmt.Errorf("the capture is damaged: %w", err)
	}
	switch {
	case r.Status == Failed:
		return nil, errors.New("the capture holds the state after its run had failed: only `throng inspect` opens it")
	case c.Frames < 0 || c.Frames > r.End || r.End > 2*value.MaxWhole:
		return nil, fmt.Errorf("the capture is damaged: it is after %d frames of %d", c.Frames, r.End)
	}
	return r, nil
}

// AddTo puts the record in a capture.
func (r Record) AddTo(c *capture.Capture) (err error) {
	c.Run, err = json.Marshal(r)
	return err
}

// EndFor is where a run ends that goes on from the first frame, with those settings. The same command finishes a job that was cut short.
func (r Record) EndFor(first, warmup, frames int) int {
	if r.Status == Unfinished && frames == r.Frames {
		return r.End
	}
	return max(first, warmup) + frames
}
