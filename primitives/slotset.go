package primitives

import "github.com/throng/throng/internal/bitset"

// A slotSet is a counted set that takes no memory until it gets a slot.
type slotSet struct {
	bits  bitset.Set
	count int
	list  []uint32 // scratch
}

func (s *slotSet) has(slot uint32) bool {
	return int(slot/64) < len(s.bits.Words()) && s.bits.Has(slot)
}

func (s *slotSet) add(slot uint32) {
	if !s.has(slot) {
		s.bits.Grow(int(slot) + 1)
		s.bits.Add(slot)
		s.count++
	}
}

func (s *slotSet) remove(slot uint32) {
	if s.has(slot) {
		s.bits.Remove(slot)
		s.count--
	}
}

// sorted is valid until the next call.
func (s *slotSet) sorted() []uint32 {
	if s.count == 0 {
		return nil
	}
	s.list = s.bits.AppendTo(s.list[:0])
	return s.list
}

func (s *slotSet) clear() {
	s.bits.Clear()
	s.count = 0
}
