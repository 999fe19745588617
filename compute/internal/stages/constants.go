package stages

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/compute/internal/spirv"
)

// Constants are a shader's push constants, set by their names. They start as zeros.
type Constants struct {
	members []spirv.Member
	kinds   []string
	words   []uint32
}

func newConstants(module *spirv.Module) (*Constants, error) {
	const maxWords = 32
	if size := module.ConstantWords(); size < 0 || size > maxWords {
		return nil, fmt.Errorf("its push constants take %d bytes, and the limit is %d", 4*size, 4*maxWords)
	}
	c := &Constants{words: make([]uint32, module.ConstantWords())}
	if module.Constants == nil {
		return c, nil
	}
	c.members = module.Constants.Members
	for _, m := range c.members {
		kinds := m.Type.Kinds()
		if m.Name == "" {
			return nil, errors.New("its push constants have no names: compile it without stripping them")
		}
		if 4*len(kinds) != m.Type.Bytes() {
			return nil, fmt.Errorf("the layout of its constant %q has padding: use scalars, vectors and mat4", m.Name)
		}
		c.kinds = append(c.kinds, kinds)
	}
	return c, nil
}

// Set converts the values to the constant's own type.
func (c *Constants) Set(name string, values []float64) error {
	at := slices.IndexFunc(c.members, func(m spirv.Member) bool { return m.Name == name })
	if at < 0 {
		var names []string
		for _, m := range c.members {
			names = append(names, m.Name)
		}
		return fmt.Errorf("the shader has no constant %q; it has %q", name, names)
	}
	kinds := c.kinds[at]
	if len(values) != len(kinds) {
		return fmt.Errorf("the constant %q takes %d value(s), not %d", name, len(kinds), len(values))
	}
	for i, v := range values {
		if _, fits := toWord(kinds[i], v); !fits {
			return fmt.Errorf("%v does not fit the constant %q, whose type is %s", v, name, map[byte]string{'f': "float", 'i': "int", 'u': "uint"}[kinds[i]])
		}
	}
	for i, v := range values {
		c.words[c.members[at].Offset/4+i], _ = toWord(kinds[i], v)
	}
	return nil
}

func toWord(kind byte, v float64) (word uint32, fits bool) {
	switch kind {
	case 'i':
		return uint32(int32(v)), float64(int32(v)) == v
	case 'u':
		return uint32(v), float64(uint32(v)) == v
	default:
		return math.Float32bits(float32(v)), math.Abs(v) <= math.MaxFloat32
	}
}
