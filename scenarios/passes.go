package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/keyfile"
)

const (
	passesKey  = "passes"
	buffersKey = "buffers"
)

// A part is a key within an item of a list, and what to do with its entry.
type part struct {
	key      string
	required bool
	take     func(keyfile.Entry) error
}

func text(v value) func(keyfile.Entry) error {
	return func(e keyfile.Entry) error {
		if e.Err != nil {
			return e.Err
		}
		return v.set(e.Value)
	}
}

// readList reads each item into a new T.
func readList[T any](f scenarioFile, list keyfile.Entry, partsOf func(*T) []part) ([]T, error) {
	if len(list.Items) == 0 && list.Err != nil || slices.ContainsFunc(list.Items, func(item keyfile.Entry) bool { return item.Key != "" }) || list.Value != "" {
		return nil, f.fault(list, errors.New("expected a list, each item of which has keys and values"))
	}
	items := make([]T, len(list.Items))
	var errs []error
	for i, item := range list.Items {
		item.Key = list.Key
		errs = append(errs, f.readItem(item, partsOf(&items[i])))
	}
	return items, errors.Join(errs...)
}

func (f scenarioFile) readItem(item keyfile.Entry, parts []part) error {
	var keys []string
	for _, p := range parts {
		keys = append(keys, p.key)
	}
	for i, e := range item.Items {
		at := slices.Index(keys, e.Key)
		err := repeated(e, item.Items[:i])
		if at < 0 {
			err = unknownKey(nearest(e.Key, keys))
		} else if err == nil {
			err = parts[at].take(e)
		}
		if err != nil {
			return f.fault(e, err)
		}
	}
	for _, p := range parts {
		if p.required && !slices.ContainsFunc(item.Items, func(e keyfile.Entry) bool { return e.Key == p.key }) {
			return f.fault(item, fmt.Errorf("this item has no %q", p.key))
		}
	}
	return nil
}

func bufferParts(b *compute.Buffer) []part {
	return []part{
		{"name", true, text(plain(&b.Name))},
		{"words", true, text(whole(&b.Words, 1, math.MaxInt32))},
		{"clear", false, text(onOff(&b.Clear))},
		{"per", false, func(e keyfile.Entry) error {
			tables, at := []primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}, 0
			err := text(choice(&at, "actor", "primitive", "cluster"))(e)
			b.Per = tables[at]
			return err
		}},
		{"floats", false, func(e keyfile.Entry) error {
			numbers, err := parseNumbers(e.Value, -math.MaxFloat32, math.MaxFloat32)
			for _, v := range numbers {
				b.Data = append(b.Data, math.Float32bits(float32(v)))
			}
			return cmp.Or(e.Err, err)
		}},
	}
}

func (f scenarioFile) passParts(c *Config, p *compute.Pass) []part {
	return []part{
		{"name", true, text(plain(&p.Name))},
		{"over", true, text(choice(&p.Over, "actors", "primitives", "changed", "visible", "clusters"))},
		{"only", false, text(choice(&p.Only, "any", "static", "moving"))},
		{"shader", true, func(e keyfile.Entry) (err error) {
			if e.Err != nil {
				return e.Err
			}
			c.inputs = append(c.inputs, f.beside(e.Value))
			p.SPIRV, err = glsl.Load(context.Background(), f.beside(e.Value))
			return err
		}},
		{"buffers", false, func(e keyfile.Entry) error {
			p.Buffers = splitList(e.Value)
			return e.Err
		}},
		{"constants", false, func(e keyfile.Entry) error {
			if len(e.Items) == 0 || e.Items[0].Key == "" {
				return errors.New("expected names with values, such as {radius: 5}")
			}
			for i, item := range e.Items {
				values, err := parseNumbers(item.Value, -math.MaxFloat32, math.MaxFloat32)
				if err = cmp.Or(item.Err, repeated(item, e.Items[:i]), err); err != nil {
					return fmt.Errorf("%q: %w", item.Key, err)
				}
				p.Constants = append(p.Constants, compute.Constant{Name: item.Key, Values: values})
			}
			return nil
		}},
	}
}

const passesTemplate = `
# Your own compute shaders, as GLSL or SPIR-V, with buffers for them. ` + "`throng glsl`" + ` prints the include.
# buffers:
#   - {name: heat, per: actor, words: 1}
# passes:
#   - name: heat
#     shader: heat.comp
#     over: actors
#     buffers: [heat]
#     constants: {radius: 300}
`
