package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/profiling"
	"github.com/throng/throng/profiling/internal/cause"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/rank"
)

// A Point is one commit of a series. One that was added again has the median.
type Point struct {
	Commit  string
	Value   float64
	Profile cause.Profile
	Driver  string
	Reason  string // if it is accepted

	values []float64
}

// A Series is one metric of one case, on one device and with one workload.
type Series struct {
	Case     string
	Metric   metric.Metric
	Device   profiling.Device // as it last was
	Workload string
	Command  []string
	Points   []Point
	Ended    bool // the last commit has no part in it

	byCommit map[string]int
}

// value finds a metric, or else a column's mean in the profile.
func (c Case) value(m metric.Metric) (float64, bool) {
	if at := slices.IndexFunc(c.Metrics, func(f Figure) bool { return f.Metric.Column == m.Column && f.Metric.Statistic == m.Statistic }); at >= 0 {
		return c.Metrics[at].Value, true
	}
	mean := c.Profile.Of(m.Column)
	return mean, mean > 0 && m.Statistic == ""
}

func (c Case) ownMetrics() (metrics []metric.Metric) {
	for _, f := range c.Metrics {
		if !f.Extra {
			metrics = append(metrics, f.Metric)
		}
	}
	return metrics
}

// seriesOf follows the metrics that are given, or else those with which each case was added.
func seriesOf(entries []Entry, metrics []metric.Metric) (all []*Series) {
	type key struct {
		name, device, uuid, workload string
		metric                       metric.Metric
	}
	byKey, last := map[key]*Series{}, ""
	for _, e := range entries {
		for _, c := range e.Cases {
			last = e.Commit
			for _, m := range metric.First(metrics, c.ownMetrics()) {
				value, ok := c.value(m)
				if !ok {
					continue
				}
				k := key{c.Name, c.Device.Name, c.Device.UUID, c.Workload, m}
				if byKey[k] == nil {
					byKey[k] = &Series{Case: c.Name, Metric: m, Workload: c.Workload, byCommit: map[string]int{}}
					all = append(all, byKey[k])
				}
				byKey[k].add(e.Commit, value, c)
			}
		}
	}
	for _, s := range all {
		_, isInLast := s.byCommit[last]
		s.Ended = !isInLast
		s.accept(entries)
	}
	return all
}

func (s *Series) add(commit string, value float64, c Case) {
	at, known := s.byCommit[commit]
	if !known {
		at, s.Points = len(s.Points), append(s.Points, Point{Commit: commit})
		s.byCommit[commit] = at
	}
	p := &s.Points[at]
	p.values = append(p.values, value)
	p.Value, p.Profile, p.Driver = rank.Median(p.values), c.Profile, c.Device.Driver
	s.Device, s.Command = c.Device, c.Command
}

func (s *Series) accept(entries []Entry) {
	for _, e := range entries {
		if at, known := s.byCommit[e.Commit]; known && e.Accept != nil && cmp.Or(e.Accept.Case, s.Case) == s.Case {
			s.Points[at].Reason = cmp.Or(e.Accept.Reason, "no reason is given")
		}
	}
}

// FindCommit takes a commit that has results, or the start of just one. The case may be empty.
func FindCommit(entries []Entry, start, name string) (string, error) {
	var found []string
	for _, e := range entries {
		switch has := slices.ContainsFunc(e.Cases, func(c Case) bool { return cmp.Or(name, c.Name) == c.Name }); {
		case has && e.Commit == start:
			return start, nil
		case has && strings.HasPrefix(e.Commit, start) && !slices.Contains(found, e.Commit):
			found = append(found, e.Commit)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", fmt.Errorf("%d commits start with %q, such as %q and %q", len(found), start, found[0], found[1])
	case name != "":
		return "", fmt.Errorf("the history has no case %q at the commit %q", name, start)
	}
	return "", fmt.Errorf("the history has no commit %q", start)
}
