package frame

import (
	"slices"
	"time"

	"github.com/throng/throng/vk"
)

// clockSlack is well past the error of a calibration.
const clockSlack = 5 * time.Millisecond

// measure takes a tick for the start and one for the end of each pass. A frame without passes has
// one for its end, or none at all.
func (f *Frame) measure(ticks []vk.Tick, woke time.Time) {
	device, done := f.ring.Device, &f.Done
	if len(ticks) == 0 {
		if done.Passes = done.Passes[:0]; f.Commands.Empty() && device.Info().Timestamps {
			done.Busy = 0
		}
		return
	}
	busy := device.Between(ticks[0], ticks[len(ticks)-1])
	var start time.Time
	if !f.submitted.IsZero() { // or a host renderer submitted it, and waited for it
		start, _ = device.HostTime(ticks[0])
	}
	sound := f.advances(ticks) && f.fitsTheWait(start, busy, woke)
	if f.lastStart = ticks[0]; !sound {
		done.Passes = done.Passes[:0]
		f.ring.BadTimestamps++
		return
	}
	for i := range done.Passes {
		done.Passes[i].Took = device.Between(ticks[i], ticks[i+1])
	}
	if done.Busy = busy; !start.IsZero() {
		done.Latency, done.Wake = start.Sub(f.submitted), woke.Sub(start)-busy
	}
}

// advances is false for ticks that are zero, stale or backward.
func (f *Frame) advances(ticks []vk.Tick) bool {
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
