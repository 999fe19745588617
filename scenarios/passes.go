package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/primitives"
)

const (
	passesKey  = "passes"
	buffersKey = "buffers"
)

func text(v value) func(keyfile.Entry) error { return keyfile.Text(v.set) }

func bufferParts(b *compute.Buffer) []keyfile.Part {
	return []keyfile.Part{
		keyfile.Need("name", text(plain(&b.Name))),
		keyfile.Need("words", text(whole(&b.Words, 1, math.MaxInt32))),
		keyfile.Allow("clear", text(onOff(&b.Clear))),
		keyfile.Allow("per", func(e keyfile.Entry) error {
			tables, at := []primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}, 0
			err := text(choice(&at, "actor", "primitive", "cluster"))(e)
			b.Per = tables[at]
			return err
		}),
		keyfile.Allow("floats", func(e keyfile.Entry) error {
			numbers, err := parseNumbers(e.Value, -math.MaxFloat32, math.MaxFloat32)
			for _, v := range numbers {
				b.Data = append(b.Data, math.Float32bits(float32(v)))
			}
			return cmp.Or(e.Err, err)
		}),
	}
}

func (f scenarioFile) passParts(c *Config, p *compute.Pass) []keyfile.Part {
	return []keyfile.Part{
		keyfile.Need("name", text(plain(&p.Name))),
		keyfile.Need("over", text(choice(&p.Over, "actors", "primitives", "changed", "visible", "clusters"))),
		keyfile.Allow("only", text(choice(&p.Only, "any", "static", "moving"))),
		keyfile.Refuse("when", "a pass from a file runs after culling: one that simulates or runs on demand is added from Go"),
		keyfile.Need("shader", func(e keyfile.Entry) (err error) {
			if e.Err != nil {
				return e.Err
			}
			if p.SPIRV, err = glsl.Load(context.Background(), f.Beside(e.Value)); err == nil {
				c.inputs = append(c.inputs, withIncludes(f.Beside(e.Value))...)
			}
			return err
		}),
		keyfile.Allow("buffers", func(e keyfile.Entry) error {
			p.Buffers = splitList(e.Value)
			return e.Err
		}),
		keyfile.Allow("constants", func(e keyfile.Entry) error {
			if len(e.Items) == 0 || e.Items[0].Key == "" {
				return errors.New("expected names with values, such as {radius: 5}")
			}
			for i, item := range e.Items {
				values, err := parseNumbers(item.Value, -math.MaxFloat32, math.MaxFloat32)
				if err = cmp.Or(item.Err, keyfile.Repeated(item, e.Items[:i]), err); err != nil {
					return fmt.Errorf("%q: %w", item.Key, err)
				}
				p.Constants = append(p.Constants, compute.Constant{Name: item.Key, Values: values})
			}
			return nil
		}),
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
