package define

import "encoding/json"

// A Result is how a run ended. Every field may be left out.
type Result struct {
	Checksum string          // in place of that of the positions
	Verdict  string          // the outcome in words
	Outcome  json.RawMessage // the same for the summary
	Table    [][]string      // printed above the verdict; its first row is the header
	Warnings []string
	// Counters are in the scenario's order, as the last frame left them. The summary has them with that frame's
	// number, and a report draws the [profiling.Counter] of each one's name.
	Counters []Count
}

// A Count is a counter's value.
type Count struct {
	Name  string
	Value int64
}
