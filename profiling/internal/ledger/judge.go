package ledger

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/throng/throng/profiling/internal/cause"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/rank"
	"github.com/throng/throng/profiling/internal/trend"
)

const (
	alpha        = 0.01 // for all series together
	causeCommits = 10   // on each side of a change
	// FewestCommits is how many it takes to see a lasting change.
	FewestCommits = 2 * trend.Lasting
)

// A Verdict is of a series.
type Verdict string

// The verdicts.
const (
	Pass       Verdict = "pass"
	Regression Verdict = "regression"
	TooShort   Verdict = "too short"
	Ended      Verdict = "ended"
)

// A Trend is a series with its verdict.
type Trend struct {
	*Series  `json:"-"`
	Verdict  Verdict   `json:"verdict"`
	Fitted   []float64 `json:"-"`      // for each point
	Since    int       `json:"-"`      // the point that was last accepted, from which it is judged
	Change   float64   `json:"change"` // from its best to now, as a share
	Findings []Finding `json:"findings,omitempty"`
}

// A Finding is a change for the worse that still holds.
type Finding struct {
	Kind     string  `json:"kind"` // step or drift
	FirstBad string  `json:"first_bad_commit"`
	From     string  `json:"from"` // the last commit before a step, or the first of a drift
	To       string  `json:"to"`
	Change   float64 `json:"change"`
	Driver   string  `json:"driver,omitempty"` // if it changed too
	*cause.Explanation

	Point int `json:"-"` // of the first bad commit
}

// Judge reads a history. The threshold is a share.
func Judge(path string, metrics []metric.Metric, threshold float64) ([]Trend, error) {
	entries, err := Read(path)
	if err != nil {
		return nil, err
	}
	all := seriesOf(entries, metrics)
	for _, m := range metrics {
		if !slices.ContainsFunc(all, func(s *Series) bool { return s.Metric == m && !s.Ended }) {
			return nil, fmt.Errorf("the last commit in %s has no %v: give that --metric to `history add` too", path, m)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no results: add some with `throng history add`", path)
	}
	current := len(slices.DeleteFunc(slices.Clone(all), func(s *Series) bool { return s.Ended }))
	var trends []Trend
	for _, s := range all {
		trends = append(trends, s.judge(alpha/float64(max(current, 1)), threshold))
	}
	return trends, nil
}

func (s *Series) judge(alpha, threshold float64) Trend {
	t, sign := Trend{Series: s, Verdict: Pass}, s.Metric.Sign()
	var values []float64
	for _, p := range s.Points {
		values = append(values, p.Value)
	}
	values = rank.Logs(values)
	floats.Scale(sign, values)
	var fit []trend.Segment
	for end := 1; end <= len(values); end++ {
		if end < len(values) && s.Points[end].Reason == "" {
			continue
		}
		t.Since = len(t.Fitted)
		fit = trend.Fit(values[t.Since:end], alpha)
		for _, segment := range fit {
			for i := segment.From; i < segment.To; i++ {
				t.Fitted = append(t.Fitted, math.Exp(sign*segment.At(i)))
			}
		}
	}
	rises, total := trend.Rises(fit, math.Log1p(threshold))
	switch t.Change = math.Expm1(sign * total); {
	case s.Ended:
		t.Verdict = Ended
	case len(values)-t.Since < FewestCommits:
		t.Verdict = TooShort
	case len(rises) > 0:
		t.Verdict = Regression
		for _, rise := range rises {
			t.Findings = append(t.Findings, t.finding(rise))
		}
	}
	return t
}

func (t Trend) finding(r trend.Rise) Finding {
	points := t.Points[t.Since:]
	f := Finding{Kind: "step", FirstBad: points[r.FirstBad].Commit, Point: t.Since + r.FirstBad, Change: math.Expm1(t.Metric.Sign() * r.Size)}
	before, after := points[max(r.Before, r.From-causeCommits):r.From], points[r.From:min(r.To, r.From+causeCommits)]
	from, to := r.From-1, r.From
	if r.IsDrift {
		count := min((r.To-r.From)/2, causeCommits)
		f.Kind, before, after, from, to = "drift", points[r.From:][:count], points[r.To-count:r.To], r.From, r.To-1
	}
	if f.From, f.To = points[from].Commit, points[to].Commit; points[from].Driver != points[to].Driver {
		f.Driver = points[from].Driver + " → " + points[to].Driver
	}
	var sides [2][]cause.Profile
	for side, some := range [2][]Point{before, after} {
		for _, p := range some {
			sides[side] = append(sides[side], p.Profile)
		}
	}
	f.Explanation = cause.Explain(t.Metric, sides, false)
	return f
}
