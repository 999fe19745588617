package rules

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func namesIn(t *testing.T, path string, function *regexp.Regexp) (names []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range function.FindAllSubmatch(text, -1) {
		names = append(names, string(found[1]))
	}
	return names
}

func TestGoAndGLSLHaveTheSameFunctions(t *testing.T) {
	inGo, inGLSL := regexp.MustCompile(`(?m)^func (?:\(.*?\) )?(\w+)\(`), regexp.MustCompile(`(?m)^\w+ (\w+)\(`)
	paths, _ := filepath.Glob("*.glsl")
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "generated.glsl" || path == "vec.glsl" })
	if len(paths) == 0 {
		t.Fatal("there is no GLSL")
	}
	for _, path := range paths {
		want, got := namesIn(t, strings.TrimSuffix(path, ".glsl")+".go", inGo), namesIn(t, path, inGLSL)
		if !slices.Equal(got, want) {
			t.Errorf("%s has %v, and the Go has %v", path, got, want)
		}
	}
}
