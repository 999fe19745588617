// Package shaders holds Throng's own kernels, and compiles them as they are needed. After changing a
// .comp or .glsl file, run `make shaders`.
package shaders

import (
	"embed"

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

// Load parses the compiled shader.
func (s Shader) Load() (*spirv.Module, error) {
	code, err := files.ReadFile(string(s) + ".spv")
	if err != nil {
		return nil, err
	}
	return spirv.Parse(code)
}
