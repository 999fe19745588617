// Package summaries is the format of a run's summary: what ran, on which device, how it ended, and each
// column's statistics. The runner writes it as JSON and as text, and the gate, the history and the report
// read the JSON, which other programs may write too.
package summaries

import (
	"encoding/json"
	"io"
	"time"
)

const version = 1

// HostType is the type of the device of a batch that ran on none.
const HostType = "host"

// A Device says what a run ran on.
type Device struct {
	Name   string `json:"name"`
	Type   string `json:"type"` // as in vk.DeviceType, or HostType
	Driver string `json:"driver"`
	UUID   string `json:"uuid"`
}

// A Summary is the outcome of a run.
type Summary struct {
	Complete bool            `json:"complete"` // the run reached its end, and passed its checks
	Device   Device          `json:"device"`
	Config   json.RawMessage `json:"config"`
	Workload string          `json:"workload"`           // a hash of all that decides the work done
	Checksum string          `json:"checksum,omitempty"` // of the final state, read from the device
	// ChecksumVaries says that another run of the same workload may end with another checksum.
	ChecksumVaries bool            `json:"checksum_varies,omitempty"`
	Outcome        json.RawMessage `json:"outcome,omitempty"` // of a scenario that has one
	Counters       Counters        `json:"counters,omitempty"`
	LastFrame      *int            `json:"last_frame,omitempty"` // only with counters, and if a frame was played
	Metrics        Metrics         `json:"metrics"`
	// Batch says what a run without frames is made of, such as "battles". Its one metric is their [RateColumn].
	Batch string `json:"batch,omitempty"`

	Commit  string    `json:"commit,omitempty"`  // of the code that was measured
	Date    time.Time `json:"date,omitzero"`     // of the run's start
	Command []string  `json:"command,omitempty"` // that makes the run again, without its outputs
}

// RateColumn names the metric of a batch's speed.
func RateColumn(batch string) string { return batch + "_per_second" }

// SetRate records how many of a batch were finished in a second.
func (s *Summary) SetRate(rate float64) {
	s.Metrics = Metrics{{Column: RateColumn(s.Batch), Count: 1, Mean: rate, P50: rate, P95: rate, P99: rate, Max: rate}}
}

// WriteJSON writes the summary with the format's version.
func (s Summary) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version int `json:"version"`
		Summary
	}{version, s})
}
