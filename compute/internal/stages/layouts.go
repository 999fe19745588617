package stages

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// checkBuffer holds a buffer that a user's shader declares against what would be bound there.
func checkBuffer(b spirv.Buffer, sets [2][]resource.Bindable, published []spirv.Buffer) error {
	switch {
	case b.Set == shaders.SceneSet:
		return checkSceneBuffer(b, published)
	case b.Set > shaders.GridSet || b.Set == shaders.GridSet && !strings.HasPrefix(b.Block.Name, "ThrongGrid") && b.Block.Name != "":
		return errors.New("a pass has only set 1 for its own buffers: set 0 is throng.glsl's, and set 2 is neighbours.glsl's")
	case int(b.Binding) < len(sets[b.Set-1]):
	case b.Set == shaders.OwnSet:
		return fmt.Errorf("the pass names only %d buffer(s) for set 1, from binding 0 on", len(sets[0]))
	default:
		return errors.New("the pass searches a grid that it was not given: add `grid: {cell: SIZE}` to an agents scenario, or in Go call Grid.Bind")
	}
	switch r := sets[b.Set-1][b.Binding].(type) {
	case *Array:
		r.learnKinds(b.Block)
		return checkElements(b.Block, r.Name, r.Per, r.Width)
	case *outbox:
		return checkElements(b.Block, r.Name, primitives.List, r.Words)
	case *upload.Column:
		if !b.ReadOnly {
			return fmt.Errorf("the host owns the field %q: declare it readonly", r.Name)
		}
		return checkElements(b.Block, r.Name, r.Per, r.Width)
	}
	return nil
}

// publishedBuffers lists those that throng.glsl declares, for a shader that simulates or any other.
func publishedBuffers(simulates bool) ([]spirv.Buffer, error) {
	shader := shaders.Reference
	if simulates {
		shader = shaders.Simulating
	}
	reference, err := shader.Load()
	if err != nil {
		return nil, err
	}
	return reference.Buffers, nil
}

func checkSceneBuffer(b spirv.Buffer, published []spirv.Buffer) error {
	at := slices.IndexFunc(published, func(p spirv.Buffer) bool { return p.BindingPoint == b.BindingPoint })
	switch {
	case at < 0:
		return errors.New("set 0 is throng.glsl's, which has no such binding: put the pass's own buffers in set 1")
	case b.Block.Shape() != published[at].Block.Shape():
		return fmt.Errorf("its layout is not that of %s in throng.glsl: compile against this release's, with the pass's own buffers in set 1", published[at].Block.Name)
	case !b.ReadOnly && published[at].ReadOnly:
		return errors.New("a pass may only read the scene's buffers, unless it simulates (`when: simulating`): put its own in set 1")
	}
	return nil
}

// checkElements wants whole elements, or plain words for a shader that finds them itself.
func checkElements(block *spirv.Type, name string, per primitives.Table, width int) error {
	tail := block.Tail()
	switch {
	case per == primitives.List && block.Bytes() > 4*width:
		return fmt.Errorf("its layout needs %d bytes, but %q has %d", block.Bytes(), name, 4*width)
	case per == primitives.List:
		return nil
	case tail == nil || tail.Offset != 0:
		return fmt.Errorf("%q has an element for each %s, so its layout must be one array of no fixed length", name, per)
	case tail.Type.Stride != 4*width && tail.Type.Stride != 4:
		return fmt.Errorf("its layout has %d bytes in an element, but %q has %d (a vec3 in an array takes 16)", tail.Type.Stride, name, 4*width)
	}
	return nil
}

// KindsIn gives the kinds that captures have for a user's array once these passes are made. It needs no device.
func KindsIn(shape resource.Shape, passes []PassSpec) string {
	a := &Array{Shape: shape}
	a.Element = a.plainElement()
	for _, pass := range passes {
		module, err := spirv.Parse(pass.SPIRV)
		if err != nil { // making the pass says so
			continue
		}
		names := pass.Sets[0]
		for _, b := range module.Used() {
			if b.Set == shaders.OwnSet && int(b.Binding) < len(names) && names[b.Binding] == shape.Name {
				a.learnKinds(b.Block)
			}
		}
	}
	return a.Element.Kinds()
}

// learnKinds takes the kinds of an element's words from the first shader that has more than plain words there.
func (a *Array) learnKinds(block *spirv.Type) {
	if a.Element == a.plainElement() {
		a.Element = layout.Element(kindsOf(block, a))
	}
}

// kindsOf shows padding among mixed kinds as plain words.
func kindsOf(block *spirv.Type, a *Array) string {
	element, words := block, a.Width
	isList := a.Per == primitives.List && len(block.Members) == 1 && block.Members[0].Type.Element != nil
	if isList {
		list := block.Members[0].Type
		element, words = list.Element, min(max(list.Stride/4, 1), a.Width)
	}
	switch kind := onlyKind(element); {
	case kind == "":
		return element.KindsByWord(words)
	case a.Per == primitives.List && !isList:
		return kind
	default:
		return strings.Repeat(kind, words)
	}
}

// onlyKind is empty for a type that has several.
func onlyKind(t *spirv.Type) (kind string) {
	switch {
	case t.Scalar != 0:
		return string(t.Scalar)
	case t.Element != nil:
		return onlyKind(t.Element)
	}
	for i, m := range t.Members {
		next := onlyKind(m.Type)
		if i > 0 && next != kind {
			return ""
		}
		kind = next
	}
	return kind
}

func (a *Array) plainElement() layout.Element {
	if a.Per == primitives.List {
		return "u"
	}
	return layout.Element(strings.Repeat("u", a.Width))
}
