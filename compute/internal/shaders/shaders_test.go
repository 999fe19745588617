package shaders

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type member struct {
	Name   string
	Offset uint32
}

// A module is what the test needs from SPIR-V.
type module struct {
	ids      map[string]uint32
	members  map[uint32][]member
	strides  map[uint32]uint32 // by the ID of an array's element
	bindings int
}

func parse(code []byte) module {
	const (
		opName, opMemberName, opTypeRuntimeArray, opDecorate, opMemberDecorate = 5, 6, 29, 71, 72
		arrayStride, binding, offset                                           = 6, 33, 35
	)
	m := module{ids: map[string]uint32{}, members: map[uint32][]member{}, strides: map[uint32]uint32{}}
	strides := map[uint32]uint32{}
	for code = code[20:]; len(code) > 0; {
		word := func(i int) uint32 { return binary.LittleEndian.Uint32(code[4*i:]) }
		text := func(i int) string { return string(code[4*i:][:bytes.IndexByte(code[4*i:], 0)]) }
		switch op := word(0) & 0xffff; {
		case op == opName:
			m.ids[text(2)] = word(1)
		case op == opMemberName:
			m.members[word(1)] = append(m.members[word(1)], member{Name: text(3)})
		case op == opMemberDecorate && word(3) == offset && len(m.members[word(1)]) > 0:
			m.members[word(1)][word(2)].Offset = word(4)
		case op == opDecorate && word(2) == binding:
			m.bindings++
		case op == opDecorate && word(2) == arrayStride:
			strides[word(1)] = word(3)
		case op == opTypeRuntimeArray:
			m.strides[word(2)] = strides[word(1)]
		}
		code = code[4*(word(0)>>16):]
	}
	return m
}

func membersOf(t reflect.Type) (members []member) {
	for field := range t.Fields() {
		members = append(members, member{strings.ToLower(field.Name), uint32(field.Offset)})
	}
	return members
}

func TestGoStructsMatchTheShaders(t *testing.T) {
	for shader, constants := range map[*Shader]reflect.Type{
		Scatter: reflect.TypeFor[Count](),
		Merge:   reflect.TypeFor[Count](),
		Place:   reflect.TypeFor[Placement](),
		Motion:  reflect.TypeFor[Step](),
	} {
		m := parse(shader.code)
		if diff := cmp.Diff(m.members[m.ids["Constants"]], membersOf(constants)); diff != "" {
			t.Errorf("%v (-shader +Go):\n%s", constants, diff)
		}
		if m.bindings != shader.bindings || 4*shader.constantWords != int(constants.Size()) {
			t.Errorf("%v: the shader has %d bindings; Go has %d, and %d constants", constants, m.bindings, shader.bindings, shader.constantWords)
		}
	}

	m, record := parse(Place.code), reflect.TypeFor[Record]()
	if diff := cmp.Diff(m.members[m.ids["Record"]], membersOf(record)); diff != "" {
		t.Errorf("Record (-shader +Go):\n%s", diff)
	}
	if stride := m.strides[m.ids["Record"]]; stride != 256 || record.Size() != 256 {
		t.Errorf("a record is %d bytes in the shader and %d in Go, want 256", stride, record.Size())
	}
}
