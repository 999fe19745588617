package upload

import (
	"slices"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/triples"
)

// A moveList has each slot that moved in a frame once, with its last position. The positions fill
// the staging memory that it was given, which is never read, and the rest spill into the host's own.
type moveList struct {
	slots   []uint32
	staged  []triples.Triple // all of that memory
	spilled []triples.Triple

	// index says by slot where the first so many entries are, and holds leftovers for other slots. Only
	// a frame that moves some actor twice fills it in.
	index   []uint32
	indexed int
}

func (l *moveList) reset(staging []triples.Triple) {
	l.slots, l.staged, l.spilled, l.indexed = l.slots[:0], staging, l.spilled[:0], 0
}

// split returns the slots of the staged positions and of the spilled ones.
func (l *moveList) split() (staged, spilled []uint32) {
	at := len(l.slots) - len(l.spilled)
	return l.slots[:at], l.slots[at:]
}

// add takes moves in a scene of so many slots.
func (l *moveList) add(moves *feed.Moves, slots int) {
	if moves.First {
		l.append(moves.IDs, moves.Positions)
		return
	}
	if len(l.index) < slots {
		l.index = slices.Grow(l.index, slots-len(l.index))[:slots]
	}
	for i, id := range moves.IDs {
		for ; l.indexed < len(l.slots); l.indexed++ {
			l.index[l.slots[l.indexed]] = uint32(l.indexed)
		}
		switch at := int(l.index[id[0]]); {
		case at >= len(l.slots) || l.slots[at] != id[0]:
			l.append(moves.IDs[i:i+1], moves.Positions[i:i+1])
		case at < len(l.staged):
			l.staged[at] = moves.Positions[i]
		default:
			l.spilled[at-len(l.staged)] = moves.Positions[i]
		}
	}
}

func (l *moveList) append(ids [][2]uint32, positions []triples.Triple) {
	at := len(l.slots)
	staged := copy(l.staged[min(at, len(l.staged)):], positions)
	l.spilled = append(l.spilled, positions[staged:]...)
	l.slots = slices.Grow(l.slots, len(ids))[:at+len(ids)]
	for i, added := 0, l.slots[at:]; i < len(ids); i++ {
		added[i] = ids[i][0]
	}
}
