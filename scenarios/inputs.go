package scenarios

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/throng/throng/scenarios/internal/value"
)

// Inputs lists the files that a run would read, also those that other files lead to: a scenario file's
// shaders and their includes, and a world's levels.
func (c *Config) Inputs() []string { return c.bind().inputs(true) }

func (b *bound) inputs(follow bool) []string {
	var named, included []string
	for _, s := range b.settings {
		if v := s.value; v.Kind == value.Input && v.Get() != "" {
			if named = append(named, v.Get()); follow && v.Includes != nil {
				included = append(included, v.Includes(v.Get())...)
			}
		}
	}
	return slices.Concat(named, b.config.inputs, included)
}

var includeLine = regexp.MustCompile(`(?m)^\W*#\s*include\s*["<]([^">\n]+)`)

// withIncludes looks where the compilers do: beside the file that includes, and beside the shader.
func withIncludes(shader string) []string {
	const maxFiles = 1000
	files := []string{shader}
	for i := 0; i < min(len(files), maxFiles); i++ {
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
