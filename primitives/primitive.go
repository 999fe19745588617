package primitives

import "iter"

// A Primitive is a part of an actor, such as a hull or a turret.
type Primitive struct {
	Mesh uint32 // the caller's own number for what to draw
}

// A part is an element of the primitive column.
type part struct{ actor, mesh uint32 }

// AddPrimitive gives an actor one more primitive.
func (s *Scene) AddPrimitive(actor ID, primitive Primitive) (PrimitiveID, error) {
	if !s.Alive(actor) {
		return PrimitiveID{}, stale(actor)
	}
	slot, generation, err := s.primitives.acquire()
	if err != nil {
		return PrimitiveID{}, err
	}
	s.parts.put(slot, part{actor.slot, primitive.Mesh})
	s.family.join(actor.slot, slot)
	return PrimitiveID{slot, generation}, nil
}

// RemovePrimitive takes a primitive from its actor.
func (s *Scene) RemovePrimitive(id PrimitiveID) error {
	if !s.primitives.holds(id.slot, id.generation) {
		return stale(id)
	}
	s.family.leave(s.parts.values[id.slot].actor, id.slot)
	s.primitives.release(id.slot)
	return nil
}

const nobody = ^uint32(0)

// A family links the primitives of each actor, newest first. It stays on the host.
type family struct {
	first    []uint32   // by actor slot, up to the last that has had a primitive
	siblings []siblings // by primitive slot
}

type siblings struct{ previous, next uint32 }

func (f *family) of(actor uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if int(actor) >= len(f.first) {
			return
		}
		for part := f.first[actor]; part != nobody && yield(part); {
			part = f.siblings[part].next
		}
	}
}

func (f *family) join(actor, part uint32) {
	for len(f.first) <= int(actor) {
		f.first = append(f.first, nobody)
	}
	if len(f.siblings) == int(part) {
		f.siblings = append(f.siblings, siblings{})
	}
	next := f.first[actor]
	f.first[actor], f.siblings[part] = part, siblings{nobody, next}
	if next != nobody {
		f.siblings[next].previous = part
	}
}

func (f *family) leave(actor, part uint32) {
	around := f.siblings[part]
	if around.previous == nobody {
		f.first[actor] = around.next
	} else {
		f.siblings[around.previous].next = around.next
	}
	if around.next != nobody {
		f.siblings[around.next].previous = around.previous
	}
}

func (f *family) disband(actor uint32) {
	if int(actor) < len(f.first) {
		f.first[actor] = nobody
	}
}
