package primitives

import (
	"errors"
	"fmt"
)

// Failures that callers can test for with [errors.Is].
var (
	ErrStaleID    = errors.New("stale ID")
	ErrNotFinite  = errors.New("not finite")
	ErrWrongOwner = errors.New("wrong owner")
	ErrStatic     = errors.New("static")
	ErrNoHostCopy = errors.New("no host copy")
)

// An ID names one actor for its whole life. The zero ID names none.
type ID struct{ slot, generation uint32 }

// Slot is the actor's instance ID: its index in the GPU buffers. After the actor is despawned,
// another may get the slot, but never the ID.
func (id ID) Slot() uint32 { return id.slot }

func (id ID) String() string { return fmt.Sprintf("actor %d (generation %d)", id.slot, id.generation) }

// Uint64 is the ID as one number, for a file or another language: the slot in the low half, and the generation in the high one.
// The zero ID is 0.
func (id ID) Uint64() uint64 { return uint64(id.generation)<<32 | uint64(id.slot) }

// IDFromUint64 undoes [ID.Uint64]. A number that no ID has gives one that is stale.
func IDFromUint64(number uint64) ID {
	const neverIssued = lastGeneration + 1 // a higher one would lose its top bits in a State, and so pass for another
	return ID{slot: uint32(number), generation: min(uint32(number>>32), neverIssued)}
}

// A PrimitiveID names one primitive for its whole life. The zero PrimitiveID names none.
type PrimitiveID struct{ slot, generation uint32 }

// Slot is the primitive's index in the GPU buffers.
func (id PrimitiveID) Slot() uint32 { return id.slot }

func (id PrimitiveID) String() string {
	return fmt.Sprintf("primitive %d (generation %d)", id.slot, id.generation)
}

// Uint64 is [ID.Uint64] for a primitive.
func (id PrimitiveID) Uint64() uint64 { return ID(id).Uint64() }

// PrimitiveIDFromUint64 is [IDFromUint64] for a primitive.
func PrimitiveIDFromUint64(number uint64) PrimitiveID { return PrimitiveID(IDFromUint64(number)) }

// A State is an element of a state column: flags in the low byte and the generation above them.
type State uint32

const (
	alive State = 1 << iota
	deviceOwned
	static
	animated
	decal

	flagBits       = 8
	lastGeneration = 1<<(32-flagBits) - 1
	identity       = lastGeneration<<flagBits | alive // the bits that an ID must match
)

// Actor returns the ID of the actor in a slot that has this state, or false if the slot is free.
func (s State) Actor(slot uint32) (ID, bool) {
	if s&alive == 0 {
		return ID{}, false
	}
	return ID{slot, s.generation()}, true
}

// Primitive is [State.Actor] for the state of a primitive's slot.
func (s State) Primitive(slot uint32) (PrimitiveID, bool) {
	id, ok := s.Actor(slot)
	return PrimitiveID(id), ok
}

func (s State) String() string {
	if s&alive == 0 {
		return "free"
	}
	text := fmt.Sprintf("generation %d", s.generation())
	for bit, name := range []string{"owned by the device", "static", "animated", "decal"} {
		if s&(deviceOwned<<bit) != 0 {
			text += ", " + name
		}
	}
	return text
}

func (s State) generation() uint32 { return uint32(s >> flagBits) }
