package rts

import (
	"encoding/csv"
	"errors"
	"io"
	"strconv"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Logs are the files that a battle can be analysed from. Either may be nil.
type Logs struct {
	Events, Units io.Writer
	Every         int // frames between the logs of units
}

// logs write CSV. A csv.Writer keeps its first error, which err returns.
type logs struct {
	events, units   *csv.Writer // either may be nil
	factions, types []string
}

func newLogs(b *file.Battle, files Logs) logs {
	var l logs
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

func (l *logs) spawn(frame int, who match.Identity) {
	if l.events != nil {
		write(l.events, whole(frame), "spawn", whole(who.ID), l.factions[who.Faction], l.types[who.Type], "", "")
	}
}

func (l *logs) kill(frame int, who, by match.Identity) {
	if l.events != nil {
		write(l.events, whole(frame), "kill", whole(who.ID), l.factions[who.Faction], l.types[who.Type], whole(by.ID), l.factions[by.Faction])
	}
}

func (l *logs) writeUnits(frame int, units []rules.Unit) {
	coordinate := func(v int32) string { return strconv.FormatFloat(float64(v)/rules.One, 'f', -1, 64) }
	for i := range units {
		if u := &units[i]; u.Health > 0 {
			write(l.units, whole(frame), whole(u.ID), l.factions[u.Faction], l.types[u.Type], whole(u.Health), coordinate(u.Position.X), coordinate(u.Position.Y))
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

// flush writes what the logs still hold, whether or not the run ended well.
func (l *logs) flush() error {
	for _, w := range [...]*csv.Writer{l.events, l.units} {
		if w != nil {
			w.Flush()
		}
	}
	return l.err()
}
