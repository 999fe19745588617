package device

import "github.com/throng/throng/scenarios/internal/builtin/rts/rules"

// played reports whether an arena's battle had a frame in a step.
func (s seat) played(step int) bool {
	return s.match != nil && step >= s.firstStep && step <= s.lastStep
}

// receiveKills is the first to be called for a step.
func (a *Arenas) receiveKills(step int, kills []rules.Kill) error {
	a.kills = append(a.kills[:0], kills...)
	rules.SortKills(a.kills)
	left := a.kills
	for arena, s := range a.seats {
		count := 0
		for ; count < len(left) && int(left[count].Slot>>a.slotShift) == arena; count++ {
			left[count].Slot -= uint32(arena) << a.slotShift
		}
		if s.played(step) {
			s.match.HearKills(step-s.firstStep, left[:count])
		}
		left = left[count:]
	}
	if a.hooks.Heard == nil {
		return nil
	}
	return a.hooks.Heard(step)
}

func (a *Arenas) receiveBusy(step int, arenas []uint32) error {
	for _, arena := range arenas {
		if s := a.seats[arena]; s.played(step) {
			s.match.HearBusy(step - s.firstStep)
		}
	}
	return nil
}

// share is that of the arena in some place of a list, among records for all their slots.
func share[T any](records []T, place, arenas int) []T {
	slots := len(records) / arenas
	return records[place*slots:][:slots]
}

func (a *Arenas) receiveCensus(step int, positions []rules.Vec) error {
	listed := a.listingOf(step)[censusList]
	for place, arena := range listed {
		s := a.seats[arena]
		own := share(positions, place, len(listed))
		s.match.HearCensus(step-s.firstStep, own[:min(len(own), s.match.Slots())])
	}
	return nil
}

func (a *Arenas) receiveReports(step int, units []rules.Unit) error {
	listed := a.listingOf(step)[reportList]
	for place, arena := range listed {
		frame := step - a.seats[arena].firstStep
		if a.isBatch {
			a.seats[arena] = seat{}
		}
		if err := a.hooks.Report(int(arena), frame, share(units, place, len(listed))); err != nil {
			return err
		}
	}
	return nil
}
