package judge

import (
	"fmt"
	"slices"
	"strings"
)

// An Acceptance lets one change to one case through.
type Acceptance struct {
	Case, Reason string
	Hashes       [2]string
	Slowdown     *float64 // nil if none is given
	Lost         []string // the evidence that a side may lack
}

// Accept finds the entry for just this change, and says why others for the case do not apply.
func (c *Case) Accept(entries []Acceptance) *Acceptance {
	// Where the sides are alike, the baseline's hash has a prefix, and the candidate's is the baseline's too.
	alike := strings.Contains(c.Hashes[0], "-")
	for _, a := range entries {
		switch {
		case a.Case != c.Name:
		case a.Hashes == c.Hashes && c.accepted == nil:
			c.accepted, c.Verdict = &a, Worse(c.Verdict, Accepted)
			c.Notef("Accepted%s: %s", a.limit(), a.Reason)
		case a.Hashes[1] == c.Hashes[0], alike && a.Hashes[1] == c.Hashes[1]:
			c.Notef("The accept entry %q has lapsed, since the baseline has moved on: remove it.", a.Reason)
		default:
			c.Notef("The accept entry %q does not apply: it is for other hashes.", a.Reason)
		}
	}
	return c.accepted
}

func (a *Acceptance) limit() string {
	if a.Slowdown == nil {
		return ""
	}
	return ", with a slowdown of " + Percent(*a.Slowdown)
}

// Allowed is the slowdown that is accepted.
func (c *Case) Allowed() float64 {
	if c.accepted == nil || c.accepted.Slowdown == nil {
		return 0
	}
	return *c.accepted.Slowdown
}

// NoteStrayAccepts takes the names of all the cases that there are, in every shard.
func (r *Result) NoteStrayAccepts(entries []Acceptance, names []string) {
	for _, a := range entries {
		if !slices.Contains(names, a.Case) {
			r.Notes = append(r.Notes, fmt.Sprintf("The accept entry for %q names no case of this gate.", a.Case))
		}
	}
}
