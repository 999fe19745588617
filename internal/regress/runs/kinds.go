package runs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/columns"
)

// A Kind says how a column can explain a frame's time.
type Kind string

// The kinds. Totals, labels, latencies and memory have none.
const (
	Phase Kind = "phase" // on the host; they add up to the frame
	Pass  Kind = "pass"  // on the device
	Scope Kind = "scope" // a program's own time, which overlaps the phases
	Count Kind = "count"
)

// Phases are in the order of a frame.
var Phases = columns.Names(columns.Phases)

// foreignTotals are the plain names of other programs' columns that explain nothing.
var foreignTotals = []string{"frametime", "time_sec"}

// explainsNothing is true of labels, totals, latencies and memory, however they are spelt.
func explainsNothing(column string) bool {
	name := plainName(column)
	if id, isStandard := columns.Named(name); isStandard {
		return id.Kind() != columns.Phase && id.Kind() != columns.Count
	}
	return slices.Contains(foreignTotals, name)
}

// timeUnit is how other programs mark milliseconds too, as in "Physics (ms)".
var timeUnit = regexp.MustCompile(`(?i)[ _(\[]ms[)\]]?$`)

// Kinds returns what gives a column's kind, which is empty for one that explains nothing.
func (r *Run) Kinds() func(column string) Kind {
	waits := r.Column(columns.WaitTime.Name()) != nil
	return func(column string) Kind {
		switch {
		case r.IsCounter(column):
			return Count
		case r.tool != nil && matches(r.tool.scopes, column):
			return Scope
		case r.tool != nil && matches(r.tool.counts, column):
			return Count
		case r.tool.isProfiler(), column == "", column == r.Main, explainsNothing(column):
			return ""
		case columns.Is(column, columns.Phase):
			return Phase
		case !timeUnit.MatchString(column):
			return Count
		case strings.HasPrefix(column, columns.DevicePrefix) && waits:
			return Pass
		}
		return Scope
	}
}

// Numbers has each frame's number, or else its row's.
func (r *Run) Numbers() []float64 {
	if c := r.Column(numberColumn); c != nil {
		return c.Values
	}
	if r.numbers != nil {
		return r.numbers
	}
	numbers := make([]float64, r.Frames)
	for i := range numbers {
		numbers[i] = float64(i)
	}
	return numbers
}

// OfKind lists the columns of numbers that are of a kind.
func (r *Run) OfKind(kind Kind) (found []*Column) {
	kindOf := r.Kinds()
	for i := range r.Columns {
		if c := &r.Columns[i]; c.Err == nil && kindOf(c.Name) == kind {
			found = append(found, c)
		}
	}
	return found
}
