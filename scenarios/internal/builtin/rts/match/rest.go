package match

import "slices"

// activity tells when a battle is at rest.
type activity struct {
	lastBusy   int // the last frame that had new orders or units, or of which the rules have said so
	lastFresh  int
	lastCensus int
	hunts      bool // some order that stands is a hunt
	hasGaps    bool // units have died since the crowds last closed up
}

func (m *Match) noteOrders(frame int, keys []fieldKey, isOrdered, closedUp bool) {
	m.lastFresh = frame
	m.hasGaps = m.hasGaps && !closedUp
	m.hunts = slices.ContainsFunc(keys, func(key fieldKey) bool { return key.isHunt })
	if !isOrdered {
		return
	}
	m.lastBusy = frame
	m.Census = slices.ContainsFunc(keys, func(key fieldKey) bool {
		_, has := m.pool.places[key]
		return !has
	})
}

func (m *Match) isCensusStale() bool { return m.hunts && m.lastBusy > m.lastCensus }

// isQuiet reports whether every unit has had its turn to look since anything changed, and no hunt has news to come.
func (m *Match) isQuiet(frame int) bool {
	quietFrames := frame - latency - max(m.lastBusy, m.lastFresh, m.lastCensus)
	return quietFrames >= int(m.Plan.LookPeriod) && !m.isCensusStale()
}

// closesUp has crowds that have lost units draw together, or two at one goal could rest out of each other's sight.
func (m *Match) closesUp(frame int) bool {
	if !m.hasGaps || !m.isQuiet(frame) {
		return false
	}
	return m.teamsOnTheField() > 1
}

// teamsOnTheField goes by the slots, which unlike the score do not depend on the frames in flight.
func (m *Match) teamsOnTheField() int {
	var teams []uint32
	for _, g := range m.groups.list {
		if g.members > 0 && !slices.Contains(teams, m.teams[g.faction]) {
			teams = append(teams, m.teams[g.faction])
		}
	}
	return len(teams)
}

func (m *Match) planRest(frame int) {
	if m.isCensusStale() && frame >= m.lastCensus+m.Plan.censusPeriod() {
		m.Census = true
	}
	if m.Census {
		m.lastCensus = frame
	}
	m.Resting = m.isQuiet(frame) && !m.Plan.Setup.Restless
}
