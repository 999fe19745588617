package rts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/profiling"
)

// A ledger counts the living and logs events, from the frames' results. Those may come up to three frames late, but
// always in order, and before any slot in them has a new unit.
type ledger struct {
	battle   *Battle
	recorder *profiling.Recorder
	logs     logs

	who       []identity // by slot
	alive     []int      // by faction, like the next two
	toCome    []int
	counters  []*profiling.Counter
	decidedAt int // the frame after which at most one faction was left; -1 until then

	recent [freedAfter + 1]struct { // by frame, going round
		arrivals []identity
		kills    []kill
	}
}

type identity struct{ id, faction, kind uint32 }

func (l *ledger) open(b *Battle, logs Logs, recorder *profiling.Recorder) error {
	_, capacity := b.Units()
	*l = ledger{battle: b, recorder: recorder, logs: newLogs(b, logs), who: make([]identity, capacity), alive: make([]int, len(b.Factions)), decidedAt: -1}
	for _, f := range b.Factions {
		counter, err := recorder.Counter("alive_" + f.Name)
		if err != nil {
			return fmt.Errorf("the faction %q: %w", f.Name, err)
		}
		total := 0
		for _, s := range f.Spawns {
			total += s.Count
		}
		l.counters, l.toCome = append(l.counters, counter), append(l.toCome, total)
	}
	return nil
}

// begin records the units of frame 0, which are there even if no frame runs.
func (l *ledger) begin() {
	l.logs.writeHeaders()
	l.recordArrivals(0)
	l.recent[0].arrivals = nil
}

func (l *ledger) noteArrivals(frame int, arrivals []arrival) {
	r := &l.recent[frame%len(l.recent)]
	r.arrivals = r.arrivals[:0]
	for _, a := range arrivals {
		l.who[a.Slot] = identity{a.Unit.ID, a.Unit.Faction, a.Unit.Type}
		r.arrivals = append(r.arrivals, l.who[a.Slot])
	}
}

func (l *ledger) recordArrivals(frame int) {
	for _, who := range l.recent[frame%len(l.recent)].arrivals {
		l.alive[who.faction]++
		l.toCome[who.faction]--
		l.logs.spawn(frame, who)
	}
}

// recordKills takes a frame's kills, in any order.
func (l *ledger) recordKills(frame int, kills []kill) {
	defer l.recorder.Enter(l.recorder.Enter(profiling.Other))
	r := &l.recent[frame%len(l.recent)]
	r.kills = append(r.kills[:0], kills...)
	slices.SortFunc(r.kills, func(a, b kill) int { return cmp.Compare(a.Slot, b.Slot) })
	l.recordArrivals(frame)
	for _, k := range r.kills {
		l.alive[l.who[k.Slot].faction]--
		l.logs.kill(frame, l.who[k.Slot], l.who[k.By])
	}
	standing := 0
	for faction, alive := range l.alive {
		if l.counters[faction].AddAt(frame, alive); alive+l.toCome[faction] > 0 {
			standing++
		}
	}
	if l.decidedAt < 0 && standing <= 1 && len(l.alive) > 1 {
		l.decidedAt = frame
	}
}

// killsOf is by slot.
func (l *ledger) killsOf(frame int) []kill {
	if frame < 0 {
		return nil
	}
	return l.recent[frame%len(l.recent)].kills
}

func (l *ledger) logsUnits(frame int) bool { return l.logs.units != nil && frame%l.logs.every == 0 }

func (l *ledger) report(frame int, units []unit) error {
	if l.logsUnits(frame) {
		defer l.recorder.Enter(l.recorder.Enter(profiling.Other))
		l.logs.writeUnits(frame, units)
	}
	return l.logs.err()
}

// An Outcome is how a battle stands at the end of a run.
type Outcome struct {
	Result string         `json:"result"` // victory, draw or undecided
	Winner string         `json:"winner,omitempty"`
	Frame  *int           `json:"frame,omitempty"` // in which it was decided
	Alive  map[string]int `json:"alive"`
}

func (l *ledger) outcome() Outcome {
	o := Outcome{Result: "undecided", Alive: map[string]int{}}
	if l.decidedAt >= 0 {
		o.Result, o.Frame = "draw", &l.decidedAt
	}
	for i, f := range l.battle.Factions {
		if o.Alive[f.Name] = l.alive[i]; l.decidedAt >= 0 && l.alive[i]+l.toCome[i] > 0 {
			o.Result, o.Winner = "victory", f.Name
		}
	}
	return o
}

func (o Outcome) String() string {
	text := "undecided"
	switch {
	case o.Winner != "":
		text = fmt.Sprintf("%q won in frame %d", o.Winner, *o.Frame)
	case o.Frame != nil:
		text = fmt.Sprintf("a draw in frame %d", *o.Frame)
	}
	var alive []string
	for _, name := range slices.Sorted(maps.Keys(o.Alive)) {
		alive = append(alive, fmt.Sprintf("%s %d", name, o.Alive[name]))
	}
	return text + "; alive: " + strings.Join(alive, ", ")
}
