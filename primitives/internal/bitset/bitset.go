// Package bitset holds sparse sets of slots.
package bitset

import (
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
			list = appendBits(list, uint32(64*at), s.words[at])
		}
	}
	return list
}

func appendBits(list []uint32, base uint32, word uint64) []uint32 {
	// A sparse word holds one to four slots, and a branch on that count would be mispredicted.
	// So write four at a time, and cut off the surplus.
	const stride = 4
	n, count := len(list), bits.OnesCount64(word)
	list = slices.Grow(list, count+stride)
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
			clear(s.words[64*group : min(64*group+64, len(s.words))])
			s.summary[group] = 0
		}
	}
}
