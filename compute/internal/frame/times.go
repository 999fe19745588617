package frame

import (
	"slices"
	"time"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
)

// clockSlack is well past the error of a calibration.
const clockSlack = 5 * time.Millisecond

// A hostWait is the one that found a frame finished. It is zero if a host renderer did the waiting.
type hostWait struct{ began, woke time.Time }

// measure takes a tick for the start and one for the end of each pass. A frame without passes has
// one for its end, or none at all. It returns how much of the wait the device spent on the frame.
func (f *Frame) measure(ticks []gpu.Tick, wait hostWait) (useful time.Duration) {
	ring, device, done := f.ring, f.ring.Device, &f.Done
	if len(ticks) == 0 {
		if done.Passes = done.Passes[:0]; f.Commands.Empty() && device.Info().Timestamps {
			done.Busy = 0
		}
		return done.Busy
	}
	first, last := ticks[0], ticks[len(ticks)-1]
	busy := device.Between(first, last)
	var start time.Time
	if !f.submitted.IsZero() { // or a host renderer submitted it, and waited for it
		start, _ = device.HostTime(first)
	}
	sound := f.advances(ticks) && f.fitsTheWait(start, busy, wait.woke)
	if f.lastStart = first; !sound {
		done.Passes, ring.lastEnd = done.Passes[:0], 0
		ring.BadTimestamps++
		return feed.Unmeasured
	}
	for i := range done.Passes {
		done.Passes[i].Took = device.Between(ticks[i], ticks[i+1])
	}
	if ring.lastEnd != 0 && !f.submitted.IsZero() { // between a host renderer's frames the device does its work
		ring.timings.Idled(f.number, max(device.Between(ring.lastEnd, first), 0))
	}
	if done.Busy, ring.lastEnd = busy, last; start.IsZero() {
		return feed.Unmeasured
	}
	done.Latency, done.Wake = start.Sub(f.submitted), wait.woke.Sub(start)-busy
	return max(min(busy, wait.woke.Sub(start))-max(wait.began.Sub(start), 0), 0)
}

// ForgetLastEnd keeps a pause that belongs to no frame out of the next one's idle time.
func (r *Ring) ForgetLastEnd() { r.lastEnd = 0 }

// advances is false for ticks that are zero, stale or backward.
func (f *Frame) advances(ticks []gpu.Tick) bool {
	for i := range ticks[1:] {
		if f.ring.Device.Between(ticks[i], ticks[i+1]) < 0 {
			return false
		}
	}
	return ticks[0] != f.lastStart && !slices.Contains(ticks, 0)
}

// fitsTheWait holds the device's work between the submit and the end of the wait, as far as those are known.
func (f *Frame) fitsTheWait(start time.Time, busy time.Duration, woke time.Time) bool {
	if f.submitted.IsZero() {
		return true
	}
	window := woke.Sub(f.submitted)
	slack := clockSlack + window/100
	return busy <= window+slack && (start.IsZero() || f.submitted.Sub(start) <= slack && start.Sub(woke)+busy <= slack)
}
