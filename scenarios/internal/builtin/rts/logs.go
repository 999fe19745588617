package rts

import (
	"encoding/csv"
	"errors"
	"strconv"

	"github.com/throng/throng/internal/cells"
)

// logs write CSV. A csv.Writer keeps its first error, which err returns.
type logs struct {
	events, units   *csv.Writer // either may be nil
	every           int
	factions, types []string
}

func newLogs(b *Battle, files Logs) logs {
	l := logs{every: files.Every}
	if files.Events != nil {
		l.events = csv.NewWriter(files.Events)
	}
	if files.Units != nil {
		l.units = csv.NewWriter(files.Units)
	}
	for _, f := range b.Factions {
		l.factions = append(l.factions, cells.KeepAsText(f.Name))
	}
	for _, t := range b.Types {
		l.types = append(l.types, cells.KeepAsText(t.Name))
	}
	return l
}

func write(w *csv.Writer, cells ...string) {
	if w != nil {
		_ = w.Write(cells)
	}
}

func whole[T int | int32 | uint32](n T) string { return strconv.Itoa(int(n)) }

func (l *logs) writeHeaders() {
	write(l.events, "frame", "event", "id", "faction", "type", "by", "by_faction")
	write(l.units, "frame", "id", "faction", "type", "health", "x", "y")
}

func (l *logs) spawn(frame int, who identity) {
	if l.events != nil {
		write(l.events, whole(frame), "spawn", whole(who.id), l.factions[who.faction], l.types[who.kind], "", "")
	}
}

func (l *logs) kill(frame int, who, by identity) {
	if l.events != nil {
		write(l.events, whole(frame), "kill", whole(who.id), l.factions[who.faction], l.types[who.kind], whole(by.id), l.factions[by.faction])
	}
}

func (l *logs) writeUnits(frame int, units []unit) {
	coordinate := func(v int32) string { return strconv.FormatFloat(float64(v)/one, 'f', -1, 64) }
	for i := range units {
		if u := &units[i]; u.Health > 0 {
			write(l.units, whole(frame), whole(u.ID), l.factions[u.Kind.faction()], l.types[u.Kind.index()], whole(u.Health), coordinate(u.Position.X), coordinate(u.Position.Y))
		}
	}
}

func (l *logs) err() (err error) {
	for _, w := range [...]*csv.Writer{l.events, l.units} {
		if w != nil {
			err = errors.Join(err, w.Error())
		}
	}
	return err
}

// FlushLogs writes what the logs still hold, whether or not the run ended well.
func (s *Scenario) FlushLogs() error {
	for _, w := range [...]*csv.Writer{s.ledger.logs.events, s.ledger.logs.units} {
		if w != nil {
			w.Flush()
		}
	}
	return s.ledger.logs.err()
}
