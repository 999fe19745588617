package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/primitives"
)

// A field hides the type of a [primitives.Field], which C chooses as it runs.
type field struct {
	scene    *primitives.Scene
	name     string
	set, get func(ids, values C.th_array) error
}

var fields = &handles.Table[field]{Kind: "field"}

// fieldMakers go by an element's words, from one on. As integers they are compared bit for bit, whatever they hold.
var fieldMakers = [...]func(*primitives.Scene, string, primitives.Table) (field, error){
	newField[[1]uint32], newField[[2]uint32], newField[[3]uint32], newField[[4]uint32],
	newField[[5]uint32], newField[[6]uint32], newField[[7]uint32], newField[[8]uint32],
	newField[[9]uint32], newField[[10]uint32], newField[[11]uint32], newField[[12]uint32],
	newField[[13]uint32], newField[[14]uint32], newField[[15]uint32], newField[[16]uint32],
}

func newField[T comparable](s *primitives.Scene, name string, per primitives.Table) (field, error) {
	if per == primitives.Actors {
		typed, err := primitives.NewActorField[T](s, name)
		return fieldOf(s, name, typed), err
	}
	typed, err := primitives.NewPrimitiveField[T](s, name)
	return fieldOf(s, name, typed), err
}

func fieldOf[K foreign.ID, T comparable](s *primitives.Scene, name string, typed *primitives.Field[K, T]) field {
	return field{
		scene: s, name: name,
		set: func(ids, values C.th_array) error { return setAll(ids, values, typed.SetAll) },
		get: func(ids, values C.th_array) error { return getEach(ids, values, typed.Get) },
	}
}

var tables = []primitives.Table{C.THRONG_PER_ACTOR: primitives.Actors, C.THRONG_PER_PRIMITIVE: primitives.Primitives}

//export goAddField
func goAddField(scene C.throng_scene, desc *C.throng_field_desc, out *C.throng_field) C.th_result {
	return openOn(scenes, scene.handle, fields, out, func(s *primitives.Scene) (field, error) {
		if err := foreign.CheckInput("desc", desc); err != nil {
			return field{}, err
		}
		name, nameErr := text("the field's name", desc.name)
		per, perErr := choose("field's per", desc.per, tables)
		if err := cmp.Or(nameErr, perErr); err != nil {
			return field{}, err
		}
		const wordBytes = 4
		words := intOf(desc.bytes / wordBytes)
		if desc.bytes%wordBytes != 0 || words < 1 || words > len(fieldMakers) {
			return field{}, fmt.Errorf("%w: the field %q has elements of %d bytes, and they must be a multiple of %d, up to %d",
				foreign.ErrSize, name, desc.bytes, wordBytes, wordBytes*len(fieldMakers))
		}
		return fieldMakers[words-1](s, name, per)
	})
}

//export goSetField
func goSetField(handle C.throng_field, ids, values C.th_array) C.th_result {
	return with(fields, handle.handle, func(f field) error { return f.set(ids, values) })
}

//export goGetField
func goGetField(handle C.throng_field, ids, values C.th_array) C.th_result {
	return with(fields, handle.handle, func(f field) error { return f.get(ids, values) })
}
