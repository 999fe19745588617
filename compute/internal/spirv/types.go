package spirv

import (
	"fmt"
	"strings"
)

// maxKinds bounds what Kinds spells out, since an array in a damaged file can have any length.
const maxKinds = 64

// A Type is the layout of something in a buffer: a scalar, a struct, or an array. Vectors and
// matrices count as arrays.
type Type struct {
	Name    string // of a struct
	Scalar  byte   // f, i or u
	Members []Member

	Element *Type
	Length  int // 0 if it runs to the buffer's end
	Stride  int // in bytes
}

// A Member is part of a struct.
type Member struct {
	Name   string
	Offset int // in bytes
	Type   *Type
}

// Bytes is where the type's last word ends.
func (t *Type) Bytes() int {
	switch {
	case t.Element != nil && t.Length == 0:
		return 0
	case t.Element != nil:
		return (t.Length-1)*t.Stride + t.Element.Bytes()
	case t.Scalar != 0:
		return 4
	}
	end := 0
	for _, m := range t.Members {
		end = max(end, m.Offset+m.Type.Bytes())
	}
	return end
}

// Kinds has a letter for each scalar, in order, but stops soon after 64.
func (t *Type) Kinds() string {
	if t.Scalar != 0 {
		return string(t.Scalar)
	}
	if t.Element != nil {
		one := t.Element.Kinds()
		return strings.Repeat(one, min(max(t.Length, 1), maxKinds/max(len(one), 1)+1))
	}
	kinds := ""
	for _, m := range t.Members {
		if len(kinds) <= maxKinds {
			kinds += m.Type.Kinds()
		}
	}
	return kinds
}

// KindsByWord has a letter for each of the first words, with u for padding.
func (t *Type) KindsByWord(words int) string {
	kinds := []byte(strings.Repeat("u", words))
	t.fillKinds(kinds)
	return string(kinds)
}

func (t *Type) fillKinds(kinds []byte) {
	if t.Scalar != 0 {
		kinds[0] = t.Scalar
	}
	for _, m := range t.Members {
		if m.Offset/4 < len(kinds) {
			m.Type.fillKinds(kinds[m.Offset/4:])
		}
	}
	step := max(t.Stride/4, 1)
	for i := 0; t.Element != nil && i*step < len(kinds) && (i < t.Length || t.Length == 0); i++ {
		t.Element.fillKinds(kinds[i*step:][:min(step, len(kinds)-i*step)])
	}
}

// Tail is the array that runs to the end of a buffer block, or nil.
func (t *Type) Tail() *Member {
	if last := len(t.Members) - 1; last >= 0 && t.Members[last].Type.Element != nil && t.Members[last].Type.Length == 0 {
		return &t.Members[last]
	}
	return nil
}

// Shape is equal for two types that lay memory out alike, whatever their names.
func (t *Type) Shape() string {
	if t.Scalar != 0 {
		return string(t.Scalar)
	}
	if t.Element != nil {
		return fmt.Sprintf("[%d by %d]%s", t.Length, t.Stride, t.Element.Shape())
	}
	shape := "{"
	for _, m := range t.Members {
		shape += fmt.Sprintf("%d:%s ", m.Offset, m.Type.Shape())
	}
	return shape + "}"
}

// define records a type. Its parts come before it in the code, as its names and decorations do.
// One that cannot be in a buffer, such as an image or a bool, is left out.
func (p *parser) define(op uint32, id uint32, args []uint32) {
	const maxNodes = 4096 // so that a few lines of nesting cannot cost for ever
	t, parts := new(Type), args[:min(len(args), 1)]
	switch {
	case op == opTypeStruct:
		parts, t.Name = args, p.names[key{id, whole}]
		for i, part := range args {
			offset, _ := p.decoration(id, uint32(i), decorationOffset)
			t.Members = append(t.Members, Member{p.names[key{id, uint32(i)}], int(offset), p.types[part]})
		}
	case len(args) == 0:
		return
	case op == opTypeFloat && args[0] == 32:
		parts, t.Scalar = nil, 'f'
	case op == opTypeInt && args[0] == 32 && len(args) == 2:
		parts, t.Scalar = nil, "ui"[args[1]&1]
	case op == opTypeVector && len(args) == 2:
		t.Element, t.Length, t.Stride = p.types[args[0]], int(args[1]), 4
	case op == opTypeMatrix && len(args) == 2 && p.types[args[0]] != nil:
		column := p.types[args[0]]
		t.Element, t.Length, t.Stride = column, int(args[1]), 4*(column.Length+column.Length%2) // as in std430
	case op == opTypeArray && len(args) == 2, op == opTypeRuntimeArray:
		stride, _ := p.decoration(id, whole, decorationArrayStride)
		t.Element, t.Stride = p.types[args[0]], int(stride)
		if op == opTypeArray {
			t.Length = max(int(p.constants[args[1]]), 1)
		}
	default:
		return
	}
	nodes := 1
	for _, part := range parts {
		if p.types[part] == nil {
			return
		}
		nodes += p.nodes[part]
	}
	if nodes <= maxNodes {
		p.types[id], p.nodes[id] = t, nodes
	}
}
