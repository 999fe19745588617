package upload

import (
	"math"

	"github.com/throng/throng/compute/internal/shaders"
)

// Indexes into a record's slots.
const (
	actorTable = iota
	primitiveTable
)

const noSlot = math.MaxUint32

type recordScratch struct {
	placements []shaders.Placement // by column
	cursors    [][]uint32          // by column: the changes not yet in a record
	parts      []uint32
	carried    map[uint32]uint32 // by changed primitive: its columns that no record carries yet
}

// fillRecords makes a record for each primitive of each changed actor, or for the actor alone if
// it has none, and one for each other primitive that changed.
func (m *Mirror) fillRecords() {
	r := &m.records
	r.start(m.Columns)
	for part, columns := r.next(primitiveTable); columns != 0; part, columns = r.next(primitiveTable) {
		r.carried[part] = columns
	}
	for actor, columns := r.next(actorTable); columns != 0; actor, columns = r.next(actorTable) {
		r.parts = m.feed.AppendPrimitives(r.parts[:0], actor)
		if len(r.parts) == 0 {
			r.add(m.Columns, actor, noSlot, columns)
		}
		for _, part := range r.parts {
			r.add(m.Columns, actor, part, columns|r.carried[part])
			delete(r.carried, part)
			columns = 0 // so that no two invocations write one element
		}
	}
	for part, columns := range r.carried {
		r.add(m.Columns, noSlot, part, columns)
	}
}

// start lays the columns out in a record, one after another.
func (r *records) start(columns []*Column) {
	r.list, r.placements, r.cursors = r.list[:0], r.placements[:0], r.cursors[:0]
	r.carried = map[uint32]uint32{}
	field := 0
	for i, c := range columns {
		at := shaders.Placement{Table: actorTable, Bit: 1 << i, Field: uint32(field)}
		if c.PerPrimitive {
			at.Table = primitiveTable
		}
		r.placements, r.cursors = append(r.placements, at), append(r.cursors, c.Changed)
		field += c.Width
	}
}

// next takes the lowest changed slot of a table, with a bit for each column that changed there.
func (r *records) next(table uint32) (slot, columns uint32) {
	slot = noSlot
	for i, changed := range r.cursors {
		if len(changed) > 0 && r.placements[i].Table == table {
			slot = min(slot, changed[0])
		}
	}
	for i, changed := range r.cursors {
		if len(changed) > 0 && r.placements[i].Table == table && changed[0] == slot {
			r.cursors[i] = changed[1:]
			columns |= r.placements[i].Bit
		}
	}
	return slot, columns
}

// add fills a whole record, whatever part of it changed.
func (r *records) add(columns []*Column, actor, part, carries uint32) {
	r.list = append(r.list, shaders.Record{Slots: [2]uint32{actor, part}, Carries: carries})
	record := &r.list[len(r.list)-1]
	for i, at := range r.placements {
		if c, slot := columns[i], record.Slots[at.Table]; slot != noSlot && len(c.Words) > 0 {
			copy(record.Fields[at.Field:], element(c.Words, slot, c.Width))
		}
	}
}
