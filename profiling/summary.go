package profiling

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

const summaryVersion = 1

// A Metric summarises one numeric column over the frames in which it has a value. Percentiles
// are nearest-rank: exact up to 10,000 frames, and within 0.1% beyond.
type Metric struct {
	Column string  `json:"-"`
	Count  int     `json:"count"`
	Mean   float64 `json:"mean"`
	P50    float64 `json:"p50"`
	P95    float64 `json:"p95"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

// Metrics are in the CSV's order. In JSON they are an object with a key for each column.
type Metrics []Metric

// Metrics summarises the rows written so far; after Close that is all of them. A column that
// never had a value is left out.
func (r *Recorder) Metrics() Metrics {
	if r.off() {
		return nil
	}
	var metrics Metrics
	for _, at := range r.order {
		c := r.columns[at]
		s, unit := c.series, 1.0
		if c.isTime {
			unit = float64(time.Millisecond)
		}
		if s.Count() > 0 {
			metrics = append(metrics, Metric{
				c.name, s.Count(), s.Mean() / unit,
				s.Quantile(0.5) / unit, s.Quantile(0.95) / unit, s.Quantile(0.99) / unit, s.Max() / unit,
			})
		}
	}
	return metrics
}

// Of returns a column's metric, whose Count is zero if it has none.
func (m Metrics) Of(column string) Metric {
	for _, metric := range m {
		if metric.Column == column {
			return metric
		}
	}
	return Metric{Column: column}
}

// MarshalJSON keeps the order of the columns.
func (m Metrics) MarshalJSON() ([]byte, error) {
	object := []byte{'{'}
	for i, metric := range m {
		key, err := json.Marshal(metric.Column)
		if err != nil {
			return nil, err
		}
		value, err := json.Marshal(metric)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%s:%s", key, value)
	}
	return append(object, '}'), nil
}

// UnmarshalJSON keeps the order of the columns.
func (m *Metrics) UnmarshalJSON(object []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); open == nil {
		return err
	} else if open != json.Delim('{') {
		return errors.New("the metrics are not an object")
	}
	for *m = nil; decoder.More(); {
		key, err := decoder.Token()
		metric := Metric{Column: fmt.Sprint(key)}
		if err == nil {
			err = decoder.Decode(&metric)
		}
		if err != nil {
			return err
		}
		*m = append(*m, metric)
	}
	return nil
}

// A Device says what a run ran on.
type Device struct {
	Name   string `json:"name"`
	Type   string `json:"type"` // as in vk.DeviceType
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
	Metrics        Metrics         `json:"metrics"`

	Commit  string    `json:"commit,omitempty"`  // of the code that was measured
	Date    time.Time `json:"date,omitzero"`     // of the run's start
	Command []string  `json:"command,omitempty"` // that makes the run again, without its outputs
}

// WriteJSON writes the summary with the format's version.
func (s Summary) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version int `json:"version"`
		Summary
	}{summaryVersion, s})
}
