// Package generations checks IDs against a bit or a byte for each slot, which stay in the cache
// where whole states do not.
package generations

import (
	"math"
	"math/bits"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/pages"
	"github.com/throng/throng/internal/triples"
)

// ahead is the prefetch distance, in IDs.
const ahead = 48

// none is no ID's generation, also once it is widened with its sign.
const none = -1

// A Table has the generation of each slot that it admits. It can admit none past 127, so an ID that
// it does not know may still be good.
type Table struct {
	bytes []int8
	first []uint64 // a bit for each slot that is admitted in generation 1
	later int      // slots that have had another
}

// Admit sets a slot's generation. A new slot is the one after the last.
func (t *Table) Admit(slot, generation uint32) {
	if t.Revoke(slot); generation <= math.MaxInt8 {
		t.bytes[slot] = int8(generation)
	}
	switch generation {
	case 1:
		t.first[slot/64] |= 1 << (slot % 64)
	case 2:
		t.later++
	}
}

// Revoke has a slot admit no ID. A new slot is the one after the last.
func (t *Table) Revoke(slot uint32) {
	if int(slot) == cap(t.bytes) {
		t.bytes = pages.Double(t.bytes)
	}
	if int(slot/64) == len(t.first) {
		t.first = append(t.first, 0)
	}
	t.bytes = t.bytes[:max(len(t.bytes), int(slot)+1)]
	t.bytes[slot] = none
	t.first[slot/64] &^= 1 << (slot % 64)
}

// Reserve makes room for so many slots.
func (t *Table) Reserve(slots int) {
	if slots > cap(t.bytes) {
		t.bytes = pages.WithRoom(t.bytes, slots)
	}
}

// Admitted is the table's own memory.
func (t *Table) Admitted() triples.Admitted {
	return triples.Admitted{First: t.first, Generations: t.bytes}
}

// Admits reports whether a slot has that generation, which has at most 31 bits.
func (t *Table) Admits(slot, generation uint32) bool {
	if generation == 1 {
		return int(slot/64) < len(t.first) && t.first[slot/64]>>(slot%64)&1 != 0
	}
	return int(slot) < len(t.bytes) && uint32(t.bytes[slot]) == generation
}

// MostlyFirst reports whether so few slots have been reused that it pays to gather their IDs with [Later].
func (t *Table) MostlyFirst() bool { return t.later <= len(t.bytes)/4 }

// CountFirst is how many IDs have a slot that is admitted in generation 1.
func (t *Table) CountFirst(ids [][2]uint32) int { return bitset.CountAmong(t.first, ids) }

// Tally counts the slots in some words of bits, and those of them that are not admitted in generation 1.
func (t *Table) Tally(words []uint64) (all, others int) {
	first := t.first[:len(words)]
	for at, word := range words {
		all += bits.OnesCount64(word)
		others += bits.OnesCount64(word &^ first[at])
	}
	return all, others
}

// Leading counts the IDs, each a slot and a generation, before the first that is not admitted.
func (t *Table) Leading(ids [][2]uint32) int {
	count := leadingAhead(t.bytes, ids[:max(len(ids)-ahead, 0)])
	for count < len(ids) && t.Admits(ids[count][0], ids[count][1]) {
		count++
	}
	return count
}

// Later gathers the IDs that are not of generation 1, with no branch for each ID, until the buffer is
// nearly full. That has room for at least 64.
func Later(buffer, ids [][2]uint32) (later, rest [][2]uint32) {
	count := 0
	for ; len(ids) > 0 && count+64 <= len(buffer); ids = ids[min(64, len(ids)):] {
		for found := laterBits(ids); found != 0; found &= found - 1 {
			buffer[count] = ids[bits.TrailingZeros64(found)]
			count++
		}
	}
	return buffer[:count], ids
}

// laterBitsInGo has a bit for each of the first 64 IDs that is not of generation 1.
func laterBitsInGo(ids [][2]uint32) (later uint64) {
	for i := range min(64, len(ids)) {
		later |= uint64(min(ids[i][1]^1, 1)) << i
	}
	return later
}
