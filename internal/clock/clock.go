// Package clock is time.Now with a resolution fit for timing frames, on every system. Subtract its
// readings only from each other.
package clock

import "time"

// Since is the time from an earlier reading.
func Since(t time.Time) time.Duration { return since(t) }

// Now is a reading.
func Now() time.Time { return now() }
