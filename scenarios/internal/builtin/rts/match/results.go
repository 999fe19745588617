package match

import "github.com/throng/throng/scenarios/internal/builtin/rts/rules"

// results are those of one frame.
type results struct {
	arrivals  []Identity
	kills     []rules.Kill // by slot
	busy      bool
	hasCensus bool
	census    []rules.Vec
}

func (m *Match) resultsOf(frame int) *results { return &m.recent[frame%len(m.recent)] }

func (r *results) begin(m *Match) {
	r.arrivals, r.busy, r.hasCensus = r.arrivals[:0], false, false
	for _, a := range m.Arrivals {
		r.arrivals = append(r.arrivals, m.Who(a.Slot))
	}
}

// HearKills must come for every frame, in order. It takes them in any order, and does not keep the list.
func (m *Match) HearKills(frame int, kills []rules.Kill) {
	r := m.resultsOf(frame)
	r.kills = append(r.kills[:0], kills...)
	rules.SortKills(r.kills)
	for _, who := range r.arrivals {
		m.countArrival(who)
	}
	for _, k := range r.kills {
		m.Alive[m.Who(k.Slot).Faction]--
	}
	m.judge(frame)
}

// HearBusy comes for a frame in which something changed.
func (m *Match) HearBusy(frame int) { m.resultsOf(frame).busy = true }

// HearCensus takes the positions by slot, with [rules.Dead] for the dead, and does not keep the list.
func (m *Match) HearCensus(frame int, positions []rules.Vec) {
	r := m.resultsOf(frame)
	r.hasCensus = true
	r.census = append(r.census[:0], positions...)
}

// ArrivalsOf lists those who came with a frame, for as long as that may be in flight. Those from Start are not among them.
func (m *Match) ArrivalsOf(frame int) []Identity { return m.resultsOf(frame).arrivals }

// KillsOf lists those of the frame that was last heard of, or of one of the three before, by slot.
func (m *Match) KillsOf(frame int) []rules.Kill { return m.resultsOf(frame).kills }
