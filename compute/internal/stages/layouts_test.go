package stages

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/shaders/shadertest"
	"github.com/throng/throng/internal/frustum"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

func TestGoStructsMatchTheShaders(t *testing.T) {
	shadertest.Match[motionConstants](t, shadertest.Load(t, motionShader).Constants)
	shadertest.Match[markConstants](t, shadertest.Load(t, markShader).Constants)
	shadertest.Match[clustersConstants](t, shadertest.Load(t, clustersShader).Constants)
	shadertest.Match[rebaseConstants](t, shadertest.Load(t, rebaseShader).Constants)
	shadertest.Match[cullConstants](t, shadertest.Load(t, cullCountShader).Constants)
	shadertest.Match[Draw](t, shadertest.Block(t, cullDrawsShader, "Draws").Tail().Type.Element)
	shadertest.Match[indexConstants](t, shadertest.Load(t, indexUpdateShader).Constants)
	shadertest.Match[queryConstants](t, shadertest.Load(t, queryShader).Constants)
	shadertest.Match[clearSlotsConstants](t, shadertest.Load(t, clearSlotsShader).Constants)
	shadertest.Match[deliverConstants](t, shadertest.Load(t, deliverShader).Constants)
	shadertest.Match[gatherConstants](t, shadertest.Load(t, gatherShader).Constants)
	shadertest.Match[inheritConstants](t, shadertest.Load(t, inheritShader).Constants)
	shadertest.Match[followFatesConstants](t, shadertest.Load(t, followFatesShader).Constants)
	shadertest.Match[layout.FateBits](t, shadertest.Block(t, deathsShader, "ThrongAgentsFates").Tail().Type.Element)
	shadertest.Match[shaders.SumConstants](t, shadertest.Load(t, shaders.PrefixSum).Constants)
	for name, sizes := range map[string][2]int{
		"views":            {shadertest.Block(t, cullCountShader, "Views").Tail().Type.Stride, 4 * words.In[View]()},
		"candidates' head": {shadertest.Block(t, cullSelectShader, "Candidates").Tail().Offset, 4 * words.In[candidatesHead]()},
		"levels":           {shadertest.Block(t, cullCountShader, "MeshLevels").Tail().Type.Stride, 4 * words.In[Levels]()},
		"queries":          {shadertest.Block(t, queryShader, "Queries").Tail().Type.Stride, 4 * words.In[Query]()},
		"frustums":         {shadertest.Block(t, queryRegionShader, "Frustums").Tail().Type.Stride, 4 * words.In[frustum.Solid]()},
		"boxes":            {shadertest.Block(t, queryShader, "Boxes").Tail().Type.Stride, 4 * boxWords},
		"tallies":          {shadertest.Block(t, sumTalliesShader, "ThrongAgentsTallies").Tail().Offset, 4 * words.In[strays]()},
		"census":           {shadertest.Block(t, sumTalliesShader, "Census").Tail().Offset, 4 * layout.ListHead},
		"grid":             {shadertest.Block(t, indexUpdateShader, "TheGrid").Bytes(), 4 * gridWords},
	} {
		if sizes[0] != sizes[1] {
			t.Errorf("%s: the shader has %d bytes, and Go %d", name, sizes[0], sizes[1])
		}
	}
	shadertest.Match[header](t, shadertest.Block(t, shaders.Reference, "ThrongScene"))
	list := *shadertest.Block(t, shaders.Reference, "ThrongChanged")
	list.Members = list.Members[:len(list.Members)-1]
	shadertest.Match[listHead](t, &list)
}

// Wherever a kernel declares a buffer of the table, it must have that row's words.
func TestTheShadersMatchTheTable(t *testing.T) {
	asPlainWords := strings.NewReplacer("s", "u", "i", "u")
	rows := layout.Rows()
	structs := []*layout.Row{layout.Scene, layout.Seed, layout.Tallies, layout.Census, layout.Map} // which are no arrays of elements
	uploads := []shaders.Shader{"merge", "scatter", "unpack"}                                      // which take any column, in a set 0 of their own
	kernels := slices.DeleteFunc(shaders.All(), func(s shaders.Shader) bool { return slices.Contains(uploads, s) })
	for _, shader := range append(kernels, shaders.Reference, shaders.Simulating) {
		for _, b := range shadertest.Load(t, shader).Buffers {
			if b.Set != shaders.SceneSet || slices.ContainsFunc(structs, func(row *layout.Row) bool { return row.Binding == int(b.Binding) }) {
				continue
			}
			at := slices.IndexFunc(rows, func(row *layout.Row) bool { return row.Binding == int(b.Binding) })
			if at < 0 {
				t.Fatalf("%s: %v has no row", shader, b)
			}
			row, elements := rows[at], b.Block.Tail()
			repeats := row.Bytes() / elements.Type.Stride // 3 for a vector that is read as floats
			got := asPlainWords.Replace(strings.Repeat(elements.Type.Element.Kinds(), repeats))
			if got != asPlainWords.Replace(row.Element.Kinds()) || repeats*elements.Type.Stride != row.Bytes() || elements.Offset != 4*row.Head {
				t.Errorf("%s, %v: %q by %d bytes from %d on, but %s is %q", shader, b, got, elements.Type.Stride, elements.Offset, row.Name, row.Element)
			}
		}
	}
}

func TestTheSceneHasEachColumnOfTheTable(t *testing.T) {
	source, err := primitives.NewScene().OpenFeed()
	if err != nil {
		t.Fatal(err)
	}
	missing := slices.DeleteFunc(layout.Rows(), func(row *layout.Row) bool { return !row.Column })
	for _, c := range source.Changes().Columns {
		if !slices.Contains(missing, c.Row) || c.Width != c.Element.Width() {
			t.Errorf("%s has %d words, and the row %+v", c.Name, c.Width, *c.Row)
		}
		missing = slices.DeleteFunc(missing, func(row *layout.Row) bool { return row == c.Row })
	}
	for _, row := range missing {
		t.Errorf("the scene has no %s", row.Name)
	}
}

func TestEachBindingHasABitOfItsOwn(t *testing.T) {
	var h header
	for _, binding := range []int{3, 31, 32, layout.MaxBindings - 1} {
		h.noteUsed(binding)
	}
	if h.Used != 1<<3|1<<31 || h.MoreUsed != [...]uint32{1, 0, 1 << 31} {
		t.Errorf("got %x and %x", h.Used, h.MoreUsed)
	}
}
