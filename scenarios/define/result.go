package define

import "encoding/json"

// A Result is how a run ended. Every field may be left out.
type Result struct {
	Checksum string          // in place of that of the positions
	Verdict  string          // the outcome in words
	Outcome  json.RawMessage // the same for the summary
	Table    [][]string      // printed above the verdict; its first row is the header
	Warnings []string
}
