package scenarios

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/scenarios/internal/value"
)

// workload hashes what decides the work done, with the scenario's input if it has one. Gates compare
// it across releases, so the text that is hashed is fixed. A new setting or field must stay out of
// it for as long as it has the value that changes nothing.
func (b *bound) workload(input []byte) string {
	work := b.describe(setting.inWorkload)
	for _, buffer := range b.config.Buffers {
		work = appendBuffer(work, buffer)
	}
	for _, pass := range b.config.Passes {
		work = appendPass(work, pass)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(append(work, input...)))
}

func (s setting) inWorkload() bool {
	text := s.value.Get()
	if s.Name == hostCopyFlag { // it is on by default
		return text == "false"
	}
	return !s.NoWork && !s.isOutput() && s.value.Kind != value.Input && text != "0" && text != "false"
}

func (s setting) inSummary() bool { return !s.isOutput() && s.value.Kind != value.List }

// describe is the JSON of the settings that pass a test.
func (b *bound) describe(include func(setting) bool) json.RawMessage {
	object := fmt.Appendf(nil, `{%q:%s`, scenarioKey, value.Quote(b.config.Name()))
	for _, s := range b.settings {
		if include(s) && s.value.Get() != "" {
			object = fmt.Appendf(object, `,%q:%s`, s.key(), s.value.JSON())
		}
	}
	if len(b.config.Passes) > 0 {
		var names []string
		for _, pass := range b.config.Passes {
			names = append(names, value.Quote(pass.Name))
		}
		object = fmt.Appendf(object, `,%q:[%s]`, passesKey, strings.Join(names, ","))
	}
	return append(object, '}')
}

// appendBuffer has a constant in place of Receive, whose address differs between builds.
func appendBuffer(work []byte, b compute.Buffer) []byte {
	return fmt.Appendf(work, "{%s %s %d %d %t %t <nil>}", b.Name, string(b.Per), b.Words, b.Data, b.Clear, b.Scratch)
}

func appendPass(work []byte, p compute.Pass) []byte {
	var constants []string
	for _, c := range p.Constants {
		constants = append(constants, fmt.Sprintf("{%s %g}", c.Name, c.Values))
	}
	if len(p.Grids) > 0 {
		work = fmt.Append(work, p.Grids)
	}
	work = append(work, p.Indirect...)
	return fmt.Appendf(work, "{%s %d %d %d %d %d %s [%s] %s}",
		p.Name, p.SPIRV, p.When, p.Over, p.Items, p.Only, p.Buffers, strings.Join(constants, " "), p.Column)
}
