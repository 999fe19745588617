package rts

import (
	"fmt"

	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A journal records what a match hears: in the CSV, in the logs, and for whoever steers.
type journal struct {
	files       Logs
	keepsEvents bool

	match    *match.Match
	recorder *profiling.Recorder
	counters []*profiling.Counter // by faction
	logs     logs
	events   []Event
}

// An Event is a spawn or a kill.
type Event struct {
	Frame     int    `json:"frame"`
	Event     string `json:"event"`
	ID        int    `json:"id"`
	Faction   string `json:"faction"`
	Type      string `json:"type"`
	By        *int   `json:"by,omitempty"`
	ByFaction string `json:"by_faction,omitempty"`
}

func (j *journal) open(m *match.Match, recorder *profiling.Recorder) error {
	j.match, j.recorder, j.logs = m, recorder, newLogs(m.Plan.Battle, j.files)
	for _, f := range m.Plan.Battle.Factions {
		counter, err := recorder.Counter("alive_" + f.Name)
		if err != nil {
			return fmt.Errorf("the faction %q: %w", f.Name, err)
		}
		j.counters = append(j.counters, counter)
	}
	return nil
}

// begin records the units of frame 0, which are there even if no frame runs.
func (j *journal) begin() {
	j.logs.writeHeaders()
	for i := range j.match.Arrivals {
		j.noteSpawn(0, j.match.Who(j.match.Arrivals[i].Slot))
	}
}

// noteFrame comes when the match has just heard of a frame's kills.
func (j *journal) noteFrame(frame int) error {
	defer j.recorder.Enter(j.recorder.Enter(profiling.Other))
	for _, who := range j.match.ArrivalsOf(frame) {
		j.noteSpawn(frame, who)
	}
	for _, k := range j.match.KillsOf(frame) {
		j.noteKill(frame, j.match.Who(k.Slot), j.match.Who(k.By))
	}
	for faction, alive := range j.match.Alive {
		j.counters[faction].AddAt(frame, alive)
	}
	return j.logs.err()
}

func (j *journal) noteSpawn(frame int, who match.Identity) {
	j.logs.spawn(frame, who)
	if j.keepsEvents {
		j.events = append(j.events, j.event(frame, "spawn", who))
	}
}

func (j *journal) noteKill(frame int, who, by match.Identity) {
	j.logs.kill(frame, who, by)
	if j.keepsEvents {
		e := j.event(frame, "kill", who)
		e.By, e.ByFaction = new(int(by.ID)), j.match.Plan.Battle.Factions[by.Faction].Name
		j.events = append(j.events, e)
	}
}

func (j *journal) event(frame int, what string, who match.Identity) Event {
	b := j.match.Plan.Battle
	return Event{Frame: frame, Event: what, ID: int(who.ID), Faction: b.Factions[who.Faction].Name, Type: b.Types[who.Type].Name}
}

func (j *journal) logsUnits(frame int) bool { return j.files.Units != nil && frame%j.files.Every == 0 }

func (j *journal) noteUnits(frame int, units []rules.Unit) error {
	if j.logsUnits(frame) {
		defer j.recorder.Enter(j.recorder.Enter(profiling.Other))
		j.logs.writeUnits(frame, units)
	}
	return j.logs.err()
}
