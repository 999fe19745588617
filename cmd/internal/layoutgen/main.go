// Layoutgen writes the parts of the GLSL that follow from the table of layouts and from the battle's rules, and then
// stamps the includes. `make shaders` runs it, in the repository's root.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"regexp"

	"github.com/throng/throng/internal/layout"
)

const (
	throngPath     = "compute/glsl/throng.glsl"
	neighboursPath = "compute/glsl/neighbours.glsl"
	battlePath     = "compute/glsl/battle.glsl"
	agentsPath     = "compute/glsl/agents.glsl"
	kernelsPath    = "compute/internal/shaders/layouts.glsl"
)

type file struct{ path, text string }

func main() {
	files, err := generate(os.DirFS("."))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range files {
		if err := os.WriteFile(f.path, []byte(f.text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the files as they should be.
func generate(root fs.FS) ([]file, error) {
	throng, neighbours, battle, agents := &file{path: throngPath}, &file{path: neighboursPath}, &file{path: battlePath}, &file{path: agentsPath}
	for _, include := range []*file{throng, neighbours, battle, agents} {
		text, err := fs.ReadFile(root, include.path)
		if err != nil {
			return nil, err
		}
		include.text = string(text)
	}
	if err := errors.Join(throng.fill("buffers", sceneDeclarations()), agents.fill("buffers", agentsDeclarations())); err != nil {
		return nil, err
	}
	unit, rules, err := rulesGLSL(root)
	if err != nil {
		return nil, err
	}
	if err := battle.fill("unit", unit); err != nil {
		return nil, err
	}
	if err := stamp("y", shownElements(layout.ForAll, layout.ForSimulations), throng); err != nil {
		return nil, err
	}
	if err := stamp("z", shownElements(layout.ForAgents), neighbours, battle, agents); err != nil {
		return nil, err
	}
	return []file{*throng, *neighbours, *battle, *agents, {kernelsPath, kernelConstants()}, {rulesPath, rules}}, nil
}

// fill replaces a generated section. Users get each include as one file, so it cannot include a generated one.
func (f *file) fill(section, text string) error {
	begin, end := "// Begin generated "+section+"\n", "// End generated "+section+"\n"
	whole := regexp.MustCompile("(?s)" + begin + ".*" + end)
	if !whole.MatchString(f.text) {
		return fmt.Errorf("%s lacks the lines %q and %q", f.path, begin, end)
	}
	f.text = whole.ReplaceAllLiteralString(f.text, begin+text+end)
	return nil
}
