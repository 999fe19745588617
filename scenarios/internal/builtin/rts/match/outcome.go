package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A Score is as of the last frame that has been heard of.
type Score struct {
	Alive     []int // by faction, like toCome
	toCome    []int
	decidedAt int // the frame after which at most one team was left; -1 until then
}

func newScore(b *file.Battle) Score {
	s := Score{Alive: make([]int, len(b.Factions)), toCome: make([]int, len(b.Factions)), decidedAt: -1}
	for i, f := range b.Factions {
		for _, spawn := range f.Spawns {
			s.toCome[i] += spawn.Count
		}
	}
	return s
}

func (s *Score) countArrival(who Identity) {
	s.Alive[who.Faction]++
	s.toCome[who.Faction]--
}

// isContested reports whether two teams have units alive or still to come. A battle with only one is never decided.
func (m *Match) isContested() bool {
	var teams uint
	for faction, alive := range m.Alive {
		if alive+m.toCome[faction] > 0 {
			teams |= 1 << m.teams[faction]
		}
	}
	return bits.OnesCount(teams) > 1 || m.Plan.Teams == 1
}

func (m *Match) judge(frame int) {
	if m.isContested() {
		m.decidedAt = -1 // a spawn that was not in the file can undo a decision
	} else if m.decidedAt < 0 {
		m.decidedAt = frame
	}
}

func (m *Match) isStalemate() bool {
	return m.Resting && m.schedule.nextFrame() == never && m.isContested()
}

// IsOver reports whether the frame that was last begun is the battle's last. It waits as long for a victory as the slowest
// pipeline would, so that a battle's length never depends on the frames in flight. One that is steered can always go on from a stalemate.
func (m *Match) IsOver() bool {
	isDecided := m.decidedAt >= 0 && m.frame >= m.decidedAt+latency-1
	return isDecided || m.isStalemate() && m.Plan.Setup.Spare == 0
}

// An Outcome is how a battle stands.
type Outcome struct {
	Result string         `json:"result"`           // victory, draw or undecided
	Winner string         `json:"winner,omitempty"` // a team, or a faction that has none
	Frame  *int           `json:"frame,omitempty"`  // in which it was decided, or came to a stalemate
	Reason string         `json:"reason,omitempty"` // for a stalemate
	Alive  map[string]int `json:"alive"`
}

// Outcome needs the results of every frame that was begun.
func (m *Match) Outcome() Outcome {
	o := Outcome{Result: "undecided", Alive: map[string]int{}}
	isDecided := m.decidedAt >= 0 && !m.isContested()
	if isDecided {
		o.Result, o.Frame = "draw", new(m.decidedAt)
	} else if m.isStalemate() {
		o.Frame, o.Reason = new(m.lastBusy), m.stalemateReason()
	}
	for i, f := range m.Plan.Battle.Factions {
		o.Alive[f.Name] = m.Alive[i]
		if isDecided && m.Alive[i]+m.toCome[i] > 0 {
			o.Result, o.Winner = "victory", cmp.Or(f.Team, f.Name)
		}
	}
	return o
}

func (m *Match) stalemateReason() string {
	if m.Plan.Teams == 1 {
		return "every unit rests, and there is no enemy"
	}
	living := slices.DeleteFunc(slices.Clone(m.groups.list), func(g group) bool { return g.members == 0 })
	for _, g := range living {
		canHarm := func(other group) bool {
			return m.teams[g.faction] != m.teams[other.faction] && m.Plan.Damage[g.unitType*len(m.Plan.Types)+other.unitType] > 0
		}
		if slices.ContainsFunc(living, canHarm) {
			return "every unit rests, with no enemy in sight that it can get at"
		}
	}
	return "no unit that is left can harm an enemy"
}

func (o Outcome) String() string {
	text := "undecided"
	switch {
	case o.Winner != "":
		text = fmt.Sprintf("%q won in frame %d", o.Winner, *o.Frame)
	case o.Reason != "":
		text = fmt.Sprintf("a stalemate since frame %d, as %s, so it is undecided", *o.Frame, o.Reason)
	case o.Frame != nil:
		text = fmt.Sprintf("a draw in frame %d", *o.Frame)
	}
	var alive []string
	for _, name := range slices.Sorted(maps.Keys(o.Alive)) {
		alive = append(alive, fmt.Sprintf("%s %d", name, o.Alive[name]))
	}
	return text + "; alive: " + strings.Join(alive, ", ")
}

// Checksum covers each living unit's slot and its whole state.
func Checksum(units []rules.Unit) string {
	const bytesShown = 8
	hash := sha256.New()
	var bytes []byte
	for slot := range units {
		if units[slot].Health <= 0 {
			continue
		}
		bytes = binary.LittleEndian.AppendUint32(bytes[:0], uint32(slot))
		for _, word := range words.Of(&units[slot]) {
			bytes = binary.LittleEndian.AppendUint32(bytes, word)
		}
		hash.Write(bytes)
	}
	return hex.EncodeToString(hash.Sum(nil)[:bytesShown])
}
