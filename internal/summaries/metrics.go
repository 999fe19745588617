package summaries

import "github.com/throng/throng/profiling"

// Metrics are in JSON an object with a key for each column.
type Metrics profiling.Metrics

// Of returns a column's metric, whose Count is zero if it has none.
func (m Metrics) Of(column string) profiling.Metric { return profiling.Metrics(m).Of(column) }

type storedMetric struct {
	Column string  `json:"-"`
	Count  int     `json:"count"`
	Mean   float64 `json:"mean"`
	P50    float64 `json:"p50"`
	P95    float64 `json:"p95"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

// MarshalJSON keeps the order of the columns.
func (m Metrics) MarshalJSON() ([]byte, error) {
	return marshalObject(m, func(metric profiling.Metric) (string, storedMetric) { return metric.Column, storedMetric(metric) })
}

// UnmarshalJSON keeps the order of the columns.
func (m *Metrics) UnmarshalJSON(object []byte) (err error) {
	*m, err = unmarshalObject(object, "metrics", func(column string, stored storedMetric) profiling.Metric {
		stored.Column = column
		return profiling.Metric(stored)
	})
	return err
}
