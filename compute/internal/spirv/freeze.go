package spirv

import (
	"encoding/binary"
	"slices"
)

// Freeze turns a 32-bit specialization constant, if the module has it, into a plain one of that value.
// SwiftShader removes no code for a specialization constant, but does for a plain one.
func (m *Module) Freeze(specID, value uint32) {
	order := binary.LittleEndian
	code, target := slices.Clone(m.Code[:4*headerWords]), whole
	for rest := m.Code[4*headerWords:]; len(rest) > 0; {
		word := func(i int) uint32 { return order.Uint32(rest[4*i:]) }
		op, size := word(0)&0xffff, 4*int(word(0)>>16)
		switch {
		case op == opDecorate && size == 16 && word(2) == decorationSpecID && word(3) == specID:
			target = word(1) // decorations come before what they decorate
		case op == opSpecConstant && word(2) == target:
			for _, w := range [...]uint32{4<<16 | opConstant, word(1), target, value} {
				code = order.AppendUint32(code, w)
			}
		default:
			code = append(code, rest[:size]...)
		}
		rest = rest[size:]
	}
	m.Code = code
}
