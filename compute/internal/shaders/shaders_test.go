package shaders

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/primitives"
)

type member struct {
	Name          string
	Offset, Bytes int
}

func load(t *testing.T, s Shader) *spirv.Module {
	t.Helper()
	m, err := s.Load()
	if err != nil {
		t.Fatalf("%s: %v", s, err)
	}
	return m
}

func block(t *testing.T, s Shader, name string) *spirv.Type {
	t.Helper()
	buffers := load(t, s).Buffers
	return buffers[slices.IndexFunc(buffers, func(b spirv.Buffer) bool { return b.Block.Name == name })].Block
}

func TestGoStructsMatchTheShaders(t *testing.T) {
	list := *block(t, Reference, "ThrongChanged")
	list.Members = list.Members[:len(list.Members)-1]
	for shader, ours := range map[*spirv.Type]reflect.Type{
		load(t, Scatter).Constants:  reflect.TypeFor[Count](),
		load(t, Merge).Constants:    reflect.TypeFor[Count](),
		load(t, Place).Constants:    reflect.TypeFor[Placement](),
		load(t, Motion).Constants:   reflect.TypeFor[Step](),
		load(t, Mark).Constants:     reflect.TypeFor[Marking](),
		load(t, Clusters).Constants: reflect.TypeFor[Chunks](),
		load(t, Rebase).Constants:   reflect.TypeFor[Shift](),
		load(t, Tally).Constants:    reflect.TypeFor[Grouping](),
		&list:                       reflect.TypeFor[ListHead](),

		block(t, Reference, "ThrongScene"):             reflect.TypeFor[Scene](),
		block(t, Place, "Records").Tail().Type.Element: reflect.TypeFor[Record](),
		block(t, Draws, "Draws").Tail().Type.Element:   reflect.TypeFor[Draw](),
	} {
		var want, got []member
		for _, m := range shader.Members {
			want = append(want, member{strings.ToLower(m.Name), m.Offset, m.Type.Bytes()})
		}
		for field := range ours.Fields() {
			got = append(got, member{strings.ToLower(field.Name), int(field.Offset), int(field.Type.Size())})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v (-shader +Go):\n%s", ours, diff)
		}
	}
}

// Wherever a kernel declares one of the scene's columns, it must have the words that the host sends.
func TestColumnsMatchTheShaders(t *testing.T) {
	source, err := primitives.NewScene().OpenFeed()
	if err != nil {
		t.Fatal(err)
	}
	columns, declared := source.Changes().Columns, map[string]bool{"animated": true} // which is bound as a list
	for _, shader := range []Shader{Reference, Motion, Mark, Derive} {
		for _, b := range load(t, shader).Buffers {
			if b.Set != 0 || b.Binding == 0 || int(b.Binding) > len(columns) {
				continue
			}
			c, array := columns[b.Binding-1], b.Block.Tail().Type
			var kinds string
			for part := range strings.FieldsSeq(c.Layout) {
				kinds += strings.NewReplacer("s", "u", "i", "u").Replace(part[strings.Index(part, ":")+1:])
			}
			repeats := 4 * c.Width / array.Stride // 3 for a vector that is read as floats
			if got := strings.Repeat(array.Element.Kinds(), repeats); got != kinds || len(kinds) != c.Width || repeats*array.Stride != 4*c.Width {
				t.Errorf("%s, %v: %q by %d bytes, but %s is %q", shader, b, got, array.Stride, c.Name, c.Layout)
			}
			declared[c.Name] = true
		}
	}
	if len(declared) != len(columns) {
		t.Errorf("only these of %d columns were checked: %v", len(columns), declared)
	}
}
