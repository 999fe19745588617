package feed

import (
	"time"

	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/triples"
)

// A Sink takes the positions of a scene that keeps no copy of them.
type Sink interface {
	// Write must not keep the moves. The scene has so many actor slots by now.
	Write(moves *Moves, slots int)
	// InPlace returns the positions' own memory, if moves can go straight there. They then can until the next frame.
	InPlace(slots int) []triples.Triple
	// NoteWriter says how long one of the writers that may have worked side by side spent in that memory.
	NoteWriter(took time.Duration)
}

// Moves are a batch of new positions that has been checked.
type Moves struct {
	IDs       [][2]uint32 // each starts with its slot
	Positions []triples.Triple
	Distinct  bool // no slot comes twice
	First     bool // nor has any moved before in this frame
	Relative  bool // some are passengers', which no read may find among the positions in the world

	column []triples.Triple
}

// WorthSplitting is false for a column of so few words that it stays in one core's cache. Other
// cores that wrote to it at random would only take its lines away.
func WorthSplitting(words int) bool { return words > 1<<17 }

// Store writes them into a column that has their slots. Where a slot comes twice, the last holds.
func (m *Moves) Store(pool *parallel.Pool, column []triples.Triple) {
	if !m.Distinct || !WorthSplitting(3*len(column)) {
		triples.Store(column, m.Positions, m.IDs)
		return
	}
	m.column = column
	pool.Run((*storeJob)(m), parallel.Split(len(m.IDs)).Tasks(), true)
	m.column = nil
}

type storeJob Moves

func (j *storeJob) Do(task int) {
	from, to := parallel.Split(len(j.IDs)).Range(task)
	triples.Store(j.column, j.Positions[from:to], j.IDs[from:to])
}
