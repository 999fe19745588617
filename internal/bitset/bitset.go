// Package bitset holds sparse sets of slots.
package bitset

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A Set is a bit for each slot, under a summary with a bit for each word in use. Listing and
// clearing scan one summary word for every 4,096 slots, and skip what it shows to be empty.
type Set struct{ words, summary []uint64 }

// Grow makes room for the slots below n.
func (s *Set) Grow(n int) {
	for 64*len(s.words) < n {
		s.words = append(s.words, 0)
	}
	for 64*len(s.summary) < len(s.words) {
		s.summary = append(s.summary, 0)
	}
}

// Add puts a slot in the set.
func (s *Set) Add(slot uint32) {
	s.words[slot/64] |= 1 << (slot % 64)
	s.summary[slot/4096] |= 1 << (slot / 64 % 64)
}

// AddAll adds the slot that starts each ID, and returns those that are new, in the buffer. It stops
// at a slot that the set has no room for. To save time it leaves the summary to the caller: see
// [Set.Summarize].
func (s *Set) AddAll(ids [][2]uint32, buffer []uint32) (added []uint32) {
	return MarkAndList(s.words, ids, buffer[:0])
}

func addAllInGo(words []uint64, ids [][2]uint32, added []uint32) (count int) {
	for i := range ids {
		slot := ids[i][0]
		if int(slot/64) >= len(words) {
			break
		}
		if word, bit := &words[slot/64], uint64(1)<<(slot%64); *word&bit == 0 {
			*word, added[count] = *word|bit, slot
			count++
		}
	}
	return count
}

// Mark sets the bit of the slot that starts each ID, in words that are laid out as [Set.Words] is. It
// is false at a slot that they have no room for. Unlike [Set.AddAll], it lists nothing.
func Mark(words []uint64, ids [][2]uint32) bool {
	for _, id := range ids[markFours(words, ids):] {
		if int(id[0]/64) >= len(words) {
			return false
		}
		words[id[0]/64] |= 1 << (id[0] % 64)
	}
	return true
}

// MarkAndList is Mark, and appends the slots that are new to a list.
func MarkAndList(words []uint64, ids [][2]uint32, list []uint32) []uint32 {
	listed := len(list)
	list = slices.Grow(list, len(ids))[:listed+len(ids)]
	return list[:listed+addAll(words, ids, list[listed:])]
}

// CountAmong is how many IDs start with a slot that is in such words.
func CountAmong(words []uint64, ids [][2]uint32) int { return countAmong(words, ids) }

func countAmongInGo(words []uint64, ids [][2]uint32) (count int) {
	for i := range ids {
		if slot := ids[i][0]; int(slot/64) < len(words) {
			count += int(words[slot/64] >> (slot % 64) & 1)
		}
	}
	return count
}

// Count is the number of slots in such words.
func Count(words []uint64) (count int) {
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the slots in such words, in ascending order.
func All(words []uint64) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for at, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(uint32(64*at + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Merge adds the slots of such words, and returns how many are new.
func (s *Set) Merge(words []uint64) (added int) {
	own := s.words[:len(words)]
	for at, word := range words {
		added += bits.OnesCount64(word &^ own[at])
		own[at] |= word
	}
	s.SummarizeAll()
	return added
}

// Summarize must have had the slots from [Set.AddAll] before the set is listed, walked or cleared.
func (s *Set) Summarize(slots []uint32) {
	if len(slots) < len(s.words) {
		for _, slot := range slots {
			s.summary[slot/4096] |= 1 << (slot / 64 % 64)
		}
	} else {
		s.SummarizeAll()
	}
}

// SummarizeAll is the faster once most words are in use.
func (s *Set) SummarizeAll() {
	for group := range s.summary {
		s.summary[group] = math.MaxUint64 >> max(64*(group+1)-len(s.words), 0)
	}
}

// Remove takes a slot out of the set.
func (s *Set) Remove(slot uint32) { s.words[slot/64] &^= 1 << (slot % 64) }

// Has reports whether a slot is in the set.
func (s *Set) Has(slot uint32) bool { return s.words[slot/64]>>(slot%64)&1 != 0 }

// Words is the set's own memory: slot i is bit i%64 of word i/64.
func (s *Set) Words() []uint64 { return s.words }

// AppendTo appends the slots in ascending order.
func (s *Set) AppendTo(list []uint32) []uint32 {
	for group, used := range s.summary {
		for ; used != 0; used &= used - 1 {
			at := 64*group + bits.TrailingZeros64(used)
			list = appendBits(slices.Grow(list, wordRoom), at, s.words[at])
		}
	}
	return list
}

// A Cursor walks part of a set.
type Cursor struct {
	set     *Set
	at, end int // words
}

// Cursor covers the slots from first to end, both of which are multiples of 4,096.
func (s *Set) Cursor(first, end int) Cursor { return Cursor{s, first / 64, end / 64} }

// Next fills a buffer with slots until it is nearly full, or until whole words are set. Those come
// as the run of slots from first to end. It is false once there is nothing more.
func (c *Cursor) Next(buffer []uint32) (loose []uint32, first, end int, more bool) {
	words, loose := c.set.words, buffer[:0]
	for last := min(c.end, len(words)); c.at < last; c.at = (c.at/64 + 1) * 64 {
		group := c.at / 64
		for used := c.set.summary[group] >> (c.at % 64) << (c.at % 64); used != 0; used &= used - 1 {
			at := 64*group + bits.TrailingZeros64(used)
			if words[at] == math.MaxUint64 || cap(loose)-len(loose) < wordRoom {
				for c.at = at; c.at < last && words[c.at] == math.MaxUint64; {
					c.at++
				}
				return loose, 64 * at, 64 * c.at, true
			}
			loose = appendBits(loose, at, words[at])
		}
	}
	return loose, 0, 0, len(loose) > 0
}

// A sparse word holds one to four slots, and a branch on that count would be mispredicted. So
// appendBits writes four at a time, and cuts off the surplus.
const (
	stride   = 4
	wordRoom = 64 + stride // that it needs in the list
)

func appendBits(list []uint32, index int, word uint64) []uint32 {
	n, count, base := len(list), bits.OnesCount64(word), uint32(64*index)
	for at := n; at < n+count; at += stride {
		out := list[at : at+stride]
		out[0], word = base+uint32(bits.TrailingZeros64(word)), word&(word-1)
		out[1], word = base+uint32(bits.TrailingZeros64(word)), word&(word-1)
		out[2], word = base+uint32(bits.TrailingZeros64(word)), word&(word-1)
		out[3], word = base+uint32(bits.TrailingZeros64(word)), word&(word-1)
	}
	return list[:n+count]
}

// Clear empties the set.
func (s *Set) Clear() {
	for group, used := range s.summary {
		if used != 0 {
			clear(s.words[64*group+bits.TrailingZeros64(used) : 64*group+bits.Len64(used)])
			s.summary[group] = 0
		}
	}
}

// ClearListed is Clear for a set whose slots are all in the list. They need not be summarized.
func (s *Set) ClearListed(slots []uint32) {
	const wordsPerStore = 8 // a cache line is cleared in about the time of one scattered store
	if clear(s.summary); len(slots) > len(s.words)/wordsPerStore {
		clear(s.words)
		return
	}
	for _, slot := range slots {
		s.words[slot/64] = 0
	}
}
