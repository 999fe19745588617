// Package shaders holds Throng's own kernels, and compiles them as they are needed. After changing a
// .comp or .glsl file, run `make shaders`.
package shaders

import (
	"embed"
	"strings"

	"github.com/throng/throng/compute/internal/spirv"
)

//go:embed *.spv
var files embed.FS

// A Shader is the name of one of the .comp files.
type Shader string

// These two are never run. They declare what users' shaders may bind.
const (
	Reference  Shader = "reference"
	Simulating Shader = "simulating"
)

// All lists those that are run.
func All() (all []Shader) {
	entries, _ := files.ReadDir(".") // they are embedded
	for _, entry := range entries {
		if s := Shader(strings.TrimSuffix(entry.Name(), ".spv")); s != Reference && s != Simulating {
			all = append(all, s)
		}
	}
	return all
}

// Code is the compiled shader. There is none for a wrong name, which is then refused as no SPIR-V.
func (s Shader) Code() []byte {
	code, _ := files.ReadFile(string(s) + ".spv")
	return code
}

// Load parses that.
func (s Shader) Load() (*spirv.Module, error) { return spirv.Parse(s.Code()) }
