package scenarios

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/checkpoint"
)

// facts lists what decides a run's results, one by one, so that a refusal to resume can name the difference.
// Captures store them, so their names and the forms of their values must stay.
func (c *Config) facts(list []define.Setting, input []byte) (facts []checkpoint.Fact) {
	var files []checkpoint.Fact
	for _, s := range list {
		key, text, kind := settings.Key(s.Name), s.Value.String(), settings.KindOf(s)
		switch {
		case s.MayChangeOnResume || kind.IsOutput() || text == "":
		case kind == value.Input:
			files = append(files, hashed("the file in "+key, hashOfFile(text)))
		case !s.NoWork:
			facts = append(facts, checkpoint.Fact{Name: key, Value: text})
		}
	}
	// What the scenario made of its files decides, so one that was only saved anew makes no difference.
	facts = append(facts, hashed("the scenario's input", input, files...))
	for _, b := range c.Buffers {
		facts = append(facts, bufferFact(b))
	}
	var order []string
	for _, p := range c.Passes {
		facts, order = append(facts, passFact(p, c.hashedCode(p.SPIRV))), append(order, p.Name)
	}
	return append(facts, checkpoint.Fact{Name: "the list of passes", Value: strings.Join(order, ", ")})
}

func hashed(name string, contents []byte, parts ...checkpoint.Fact) checkpoint.Fact {
	return checkpoint.Fact{Name: name, Value: fmt.Sprintf("%.16x", sha256.Sum256(contents)), IsHash: true, Parts: parts}
}

// hashOfFile leaves a pipe alone. It only helps to name a difference, so what it cannot read is no error.
func hashOfFile(path string) []byte {
	if !output.IsPlain(path) {
		return nil
	}
	hash := sha256.New()
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(hash, file)
		_ = file.Close()
	}
	return hash.Sum(nil)
}

func bufferFact(b compute.Buffer) checkpoint.Fact {
	name := fmt.Sprintf("the buffer %q", b.Name)
	data, _ := binary.Append(nil, binary.LittleEndian, b.Data) // words cannot fail
	return madeOf(name,
		checkpoint.Fact{Name: "per of " + name, Value: string(b.Per)},
		checkpoint.Fact{Name: "words of " + name, Value: fmt.Sprint(b.Words)},
		checkpoint.Fact{Name: "clear of " + name, Value: fmt.Sprint(b.Clear)},
		hashed("the data of "+name, data))
}

func passFact(p compute.Pass, code []byte) checkpoint.Fact {
	name := fmt.Sprintf("the pass %q", p.Name)
	parts := []checkpoint.Fact{
		hashed("the shader of "+name, code),
		hashed("when of "+name, fmt.Appendf(nil, "%d", p.When)),
		hashed("the domain of "+name, fmt.Appendf(nil, "%d %d %d %s", p.Over, p.Only, p.Items, p.Indirect)),
		{Name: "the list of buffers of " + name, Value: strings.Join(slices.Concat(p.Buffers, p.Grids), ", ")},
	}
	for _, constant := range p.Constants {
		parts = append(parts, checkpoint.Fact{Name: fmt.Sprintf("the constant %s of %s", constant.Name, name), Value: formatConstant(constant.Values)})
	}
	return madeOf(name, parts...)
}

func formatConstant(values []float64) string {
	if len(values) == 1 {
		return value.FormatNumber(values[0])
	}
	return value.FormatNumbers(values)
}

// madeOf differs if any of its parts does, whatever their order.
func madeOf(name string, parts ...checkpoint.Fact) checkpoint.Fact {
	var lines []string
	for _, part := range parts {
		lines = append(lines, fmt.Sprintf("%q %q", part.Name, part.Value))
	}
	slices.Sort(lines)
	return hashed(name, []byte(strings.Join(lines, "\n")), parts...)
}
