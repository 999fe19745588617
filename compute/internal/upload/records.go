package upload

import (
	"math"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
)

// Indexes into a record's slots.
const (
	actorTable = iota
	primitiveTable
)

const (
	noSlot = math.MaxUint32

	// A record carries a bit for each column that it shares with others. A column that has no place
	// among those sends each element in a record of its own, which carries this bit and its index.
	alone = 1 << 31
)

type recordScratch struct {
	placements []unpackConstants // by column
	cursors    [][]uint32        // by column: the changes that are in no record yet
	carried    map[uint32]uint32 // by changed primitive: its columns that no record carries yet
}

// fill makes a record for each primitive of each changed actor, or for the actor alone if it has
// none, and one for each other primitive that changed.
func (r *records) fill(columns []*Column) {
	r.start(columns)
	for part, bits := r.next(primitiveTable); bits != 0; part, bits = r.next(primitiveTable) {
		r.carried[part] = bits
	}
	for actor, bits := r.next(actorTable); bits != 0; actor, bits = r.next(actorTable) {
		parts := membersOf(columns, actor)
		if len(parts) == 0 {
			r.add(columns, actor, noSlot, bits)
		}
		for _, part := range parts {
			r.add(columns, actor, part, bits|r.carried[part])
			delete(r.carried, part)
			bits = 0 // so that no two invocations write one element
		}
	}
	for part, bits := range r.carried {
		r.add(columns, noSlot, part, bits)
	}
}

func membersOf(columns []*Column, actor uint32) []uint32 {
	spans := columns[feed.MemberSpanColumn]
	if len(spans.Words) == 0 {
		return nil
	}
	span := element(spans.Words, actor, spans.Width)
	return columns[feed.MemberColumn].Words[span[0]:][:span[1]]
}

// start lays the columns out in a record one after another, and sends those that do not fit.
func (r *records) start(columns []*Column) {
	r.list, r.placements, r.cursors = r.list[:0], r.placements[:0], r.cursors[:0]
	r.carried = map[uint32]uint32{}
	field, bit := 0, uint32(1)
	for i, c := range columns {
		// The seats' spans would take room from the fields, also in a scene without attachments.
		fits := field+c.Width <= len(record{}.Fields) && bit != alone && i != feed.SeatSpanColumn
		if fits && (c.Per == primitives.Actors || c.Per == primitives.Primitives) {
			at := unpackConstants{Table: actorTable, Mask: alone | bit, Want: bit, Field: uint32(field)}
			if c.Per == primitives.Primitives {
				at.Table = primitiveTable
			}
			r.placements, r.cursors = append(r.placements, at), append(r.cursors, c.Dirty.Sorted())
			field, bit = field+c.Width, bit<<1
			continue
		}
		at := unpackConstants{Mask: math.MaxUint32, Want: alone | uint32(i)}
		r.placements, r.cursors = append(r.placements, at), append(r.cursors, nil)
		for _, slot := range c.Dirty.Sorted() {
			single := record{Slots: [2]uint32{slot}, Carries: at.Want}
			copy(single.Fields[:], element(c.Words, slot, c.Width))
			r.list = append(r.list, single)
		}
	}
}

// next takes the lowest changed slot of a table, with a bit for each column that changed there.
func (r *records) next(table uint32) (slot, bits uint32) {
	slot = noSlot
	for i, changed := range r.cursors {
		if len(changed) > 0 && r.placements[i].Table == table {
			slot = min(slot, changed[0])
		}
	}
	for i, changed := range r.cursors {
		if len(changed) > 0 && r.placements[i].Table == table && changed[0] == slot {
			r.cursors[i] = changed[1:]
			bits |= r.placements[i].Want
		}
	}
	return slot, bits
}

// add fills a whole record, whatever part of it changed.
func (r *records) add(columns []*Column, actor, part, carries uint32) {
	r.list = append(r.list, record{Slots: [2]uint32{actor, part}, Carries: carries})
	added := &r.list[len(r.list)-1]
	for i, c := range columns {
		if at := &r.placements[i]; len(c.Words) > 0 && at.Want&alone == 0 && added.Slots[at.Table] != noSlot {
			copy(added.Fields[at.Field:], element(c.Words, added.Slots[at.Table], c.Width))
		}
	}
}
