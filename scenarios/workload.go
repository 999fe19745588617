package scenarios

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/throng/throng/compute"
)

// workload hashes what decides the work done, with the scenario's input if it has one. Gates compare
// it across releases, so the text that is hashed is fixed. A new setting or field must stay out of
// it for as long as it has the value that changes nothing.
func (c *Config) workload(input []byte) string {
	work := c.describe(func(s setting) bool { return s.inWorkload(s.bind(c).get()) })
	for _, b := range c.Buffers {
		work = appendBuffer(work, b)
	}
	for _, pass := range c.Passes {
		work = appendPass(work, pass)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(append(work, input...)))
}

func (s setting) inWorkload(value string) bool {
	if s.effect == decidesWorkIfOff {
		return value == "false"
	}
	return s.effect == decidesWork && value != "0" && value != "false"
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
	return fmt.Appendf(work, "{%s %d %d %d %d %d %s [%s] %s}",
		p.Name, p.SPIRV, p.When, p.Over, p.Items, p.Only, p.Buffers, strings.Join(constants, " "), p.Column)
}
