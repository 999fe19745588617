package scenarios

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/throng/throng/scenarios/internal/levels"
)

// Inputs lists the files that a run would read, also those that other files lead to: a scenario file's
// shaders and their includes, and a world's levels.
func (c *Config) Inputs() []string {
	inputs := c.namedInputs()
	if info, err := os.Stat(c.own.world); err != nil || !info.Mode().IsRegular() {
		return inputs
	}
	if source, err := levels.Read(c.own.world); err == nil { // a pack is one file, and a run reports any other fault
		source.Link()
		inputs = append(inputs, source.Inputs()[1:]...)
	}
	return inputs
}

func (c *Config) namedInputs() []string {
	return slices.DeleteFunc(append([]string{c.own.file, c.own.mapFile, c.own.world}, c.inputs...), func(path string) bool { return path == "" })
}

var includeLine = regexp.MustCompile(`(?m)^\W*#\s*include\s*["<]([^">\n]+)`)

// withIncludes looks where the compilers do: beside the file that includes, and beside the shader.
func withIncludes(shader string) []string {
	const mostFiles = 1000
	files := []string{shader}
	for i := 0; i < min(len(files), mostFiles); i++ {
		if info, err := os.Stat(files[i]); err != nil || !info.Mode().IsRegular() {
			continue
		}
		source, _ := os.ReadFile(files[i]) // the compiler has said what cannot be read
		for _, match := range includeLine.FindAllSubmatch(source, -1) {
			name := string(match[1])
			for _, path := range []string{filepath.Join(filepath.Dir(files[i]), name), filepath.Join(filepath.Dir(shader), name)} {
				if filepath.IsAbs(name) {
					path = name
				}
				if _, err := os.Stat(path); err == nil && !slices.Contains(files, path) {
					files = append(files, path)
				}
			}
		}
	}
	return files
}
