package primitives

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/names"
)

const maxFieldWords = 16

// A Field is a column of the user's own, with a T for each actor or each primitive. It travels to
// the device as the others do, and a pass binds it by its name. A new slot holds the zero T.
//
// T is made of float32, int32 and uint32, in arrays and structs, and has at most 64 bytes. The
// elements lie end to end, so a shader must read a Vec3 as three floats and not as a vec3.
type Field[K ID | PrimitiveID, T comparable] struct {
	table  *table
	guard  *writeGuard
	values column[T]
}

type field struct {
	source anyColumn
	column feed.Column
}

// NewActorField declares a field for each actor. Do so before the scene has a pipeline.
func NewActorField[T comparable](s *Scene, name string) (*Field[ID, T], error) {
	return newField[ID, T](s, name, Actors)
}

// NewPrimitiveField declares a field for each primitive. Do so before the scene has a pipeline.
func NewPrimitiveField[T comparable](s *Scene, name string) (*Field[PrimitiveID, T], error) {
	return newField[PrimitiveID, T](s, name, Primitives)
}

func newField[K ID | PrimitiveID, T comparable](s *Scene, name string, per Table) (*Field[K, T], error) {
	kinds, ok := kindsOf(reflect.TypeFor[T]())
	switch {
	case s == nil:
		return nil, errNilScene
	case !names.Valid(name):
		return nil, fmt.Errorf("the field name %q must be a letter and then letters, digits or _", name)
	case slices.ContainsFunc(s.columns(), func(f field) bool { return f.column.Name == name }):
		return nil, fmt.Errorf("the scene already has a column named %q", name)
	case !ok || kinds == "" || len(kinds) > maxFieldWords:
		return nil, fmt.Errorf("the field %q cannot hold a %v: it takes 1 to %d of float32, int32 and uint32", name, reflect.TypeFor[T](), maxFieldWords)
	case s.feed != nil:
		return nil, fmt.Errorf("the field %q comes too late: declare it before the scene has a pipeline", name)
	}
	s.init()
	t := &s.actors
	if per == Primitives {
		t = &s.primitives
	}
	f := &Field[K, T]{table: t, guard: &s.guard}
	f.values.used = true // a shader may read it before it is ever set
	f.values.grow(t.slots())
	f.values.reserve(t.room)
	t.columns, t.fields = append(t.columns, &f.values), append(t.fields, &f.values)
	row := &layout.Row{Binding: layout.Unbound, Name: name, Per: per, Element: layout.Element(kinds), Column: true, Captured: true}
	s.fields = append(s.fields, field{&f.values, feed.Column{Row: row}})
	return f, nil
}

// kindsOf spells a type's words as [layout.Element] does.
func kindsOf(t reflect.Type) (kinds string, ok bool) {
	switch t.Kind() {
	case reflect.Float32, reflect.Int32, reflect.Uint32:
		return t.Kind().String()[:1], true
	case reflect.Array:
		kinds, ok = kindsOf(t.Elem())
		return strings.Repeat(kinds, min(t.Len(), maxFieldWords+1)), ok
	case reflect.Struct:
		for member := range t.Fields() {
			more, ok := kindsOf(member.Type)
			kinds += more
			if !ok || more == "" {
				return "", false
			}
		}
		return kinds, true
	default:
		return "", false
	}
}

// Get returns the value for an actor or primitive.
func (f *Field[K, T]) Get(id K) (value T, err error) {
	if key := ID(id); f.table != nil && f.table.holds(key.slot, key.generation) {
		return f.values.get(key.slot), nil
	}
	return value, stale(id)
}

// Set stores a value, which is sent only if it changed. A static actor's can change too.
func (f *Field[K, T]) Set(id K, value T) error { return f.SetAll([]K{id}, []T{value}) }

// SetAll is [Field.Set] for many.
func (f *Field[K, T]) SetAll(ids []K, values []T) error {
	if len(ids) != len(values) {
		return mismatch("field", len(ids), len(values))
	}
	if f.guard == nil {
		return errors.New("the field was not made by NewActorField or NewPrimitiveField")
	}
	if err := f.guard.take(); err != nil {
		return err
	}
	defer f.guard.release()
	for i, id := range ids {
		if _, err := f.Get(id); err != nil {
			return inBatch(i, len(ids), err)
		}
	}
	for i, id := range ids {
		f.values.update(f.table, ID(id).slot, values[i])
	}
	return nil
}
