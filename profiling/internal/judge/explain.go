package judge

import (
	"fmt"
	"slices"

	"github.com/throng/throng/profiling/internal/cause"
	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/runs"
)

// needsCause is true of a regression, and of a change past the threshold that is not sure.
func (c Check) needsCause(rule Rule) bool {
	if c.Verdict != Inconclusive || c.Change == nil {
		return c.Verdict == Regression
	}
	m, _ := metric.Parse(c.Name) // the name of any timed check is one
	return m.Sign()**c.Change > rule.Threshold
}

// Explain gives causes to the checks of a case. It comes after the verdicts, and changes none.
func (r *Result) Explain(c *Case, reproduce string) {
	for i := range c.Checks {
		check := &c.Checks[i]
		if !check.needsCause(r.Rule) {
			continue
		}
		c.Reproduce = reproduce
		at := slices.IndexFunc(c.Samples, func(s Sample) bool { return s.Metric.String() == check.Name })
		switch {
		case check.Exact && check.Hashes == [2]string{}:
			check.Explanation = &cause.Explanation{Causes: []cause.Cause{{Column: check.Name, Kind: runs.Count, Old: check.Baseline, New: check.Candidate}}}
		case !check.Exact && at >= 0:
			check.Explanation = cause.Explain(c.Samples[at].Metric, c.Samples[at].profiles, r.Paired)
		}
	}
}

// A Diagnosis is a check and its cause, in words.
type Diagnosis struct {
	Case, Check, Change string
	Verdict             Verdict
	Cause               string // with its label
	Reproduce           string // only in a case's last; empty if it is not known
}

// Diagnoses has one for each check that needs a cause.
func (r *Result) Diagnoses() (all []Diagnosis) {
	for _, c := range r.Cases {
		before := len(all)
		for _, check := range c.Checks {
			d := Diagnosis{Case: c.Name, Check: check.Name, Change: check.row(c.Name).Change, Verdict: check.Verdict, Cause: "cause: " + check.InWords()}
			switch {
			case !check.needsCause(r.Rule), check.Verdict == Inconclusive && check.Explanation == nil:
				continue
			case check.Verdict == Inconclusive:
				d.Cause = "possible " + d.Cause
			case check.Hashes != [2]string{}:
				d.Change, d.Cause = "differs", "cause: the two sides end in different states"
			}
			all = append(all, d)
		}
		if len(all) > before {
			all[len(all)-1].Reproduce = c.Reproduce
		}
	}
	return all
}

// Heading is its first line.
func (d Diagnosis) Heading() string {
	return fmt.Sprintf("%s  %s %s  %s", d.Case, d.Check, d.Change, d.Verdict)
}

// Lines are all of it, as plain text.
func (d Diagnosis) Lines() []string {
	if d.Reproduce == "" {
		return []string{d.Heading(), "  " + d.Cause}
	}
	return []string{d.Heading(), "  " + d.Cause, "  reproduce: " + d.Reproduce}
}
