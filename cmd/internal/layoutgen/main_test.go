package main

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/layout"
)

var root = os.DirFS("../../..")

func mustGenerate(t *testing.T, root fs.FS) []file {
	t.Helper()
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTheGLSLIsUpToDate(t *testing.T) {
	for _, f := range mustGenerate(t, root) {
		if text, err := fs.ReadFile(root, f.path); err != nil || string(text) != f.text {
			t.Errorf("%s is out of date: run make shaders (%v)", f.path, err)
		}
	}
}

// restamped generates from edited files, and lists the includes whose stamps then differ from those before.
func restamped(t *testing.T, before []file, old, replacement string) (paths []string) {
	edited := fstest.MapFS{}
	for _, f := range before {
		edited[f.path] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(f.text, old, replacement))}
	}
	for _, path := range rulesSources {
		source, err := fs.ReadFile(root, path)
		if err != nil {
			t.Fatal(err)
		}
		edited[path] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(source), old, replacement))}
	}
	stampOf := regexp.MustCompile(`local_size_[yz]_id = \d+`).FindString
	for i, f := range mustGenerate(t, edited) {
		if stampOf(f.text) != stampOf(before[i].text) {
			paths = append(paths, f.path)
		}
	}
	return paths
}

func TestAStampFollowsItsIncludesCode(t *testing.T) {
	before := mustGenerate(t, root)
	for _, c := range []struct {
		old, replacement string
		want             []string
	}{
		{"// What", "  // Reworded. What", nil},
		{"uint actor, mesh, parent;", "uint mesh, actor, parent;", []string{throngPath}},
		{"THRONG_IS_DECAL = 16", "THRONG_IS_DECAL = 32", []string{throngPath}},
		{"THRONG_GRID_BINDINGS 6", "THRONG_GRID_BINDINGS 7", []string{neighboursPath, battlePath, agentsPath}},
		{"type Unit struct {", "type Unit struct {\nMore Vec", []string{neighboursPath, battlePath, agentsPath}},
		{"type Leg struct {", "type Leg struct {\nMore int32", nil},
	} {
		if got := restamped(t, before, c.old, c.replacement); !slices.Equal(got, c.want) {
			t.Errorf("%q gave new stamps to %v, want %v", c.replacement, got, c.want)
		}
	}
}

func TestTheStampFollowsTheRowsThatUsersSee(t *testing.T) {
	before := mustGenerate(t, root)
	for _, c := range []struct {
		row    *layout.Row
		change func(*layout.Row)
		want   []string
	}{
		{layout.Moves, func(r *layout.Row) { r.Binding = 99 }, []string{throngPath}},
		{layout.Moves, func(r *layout.Row) { r.Element = "listed:u stamp:u" }, []string{throngPath}},
		{layout.Generations, func(r *layout.Row) { r.Binding = 99 }, nil},
	} {
		saved := *c.row
		c.change(c.row)
		if got := restamped(t, before, "", ""); !slices.Equal(got, c.want) {
			t.Errorf("%+v gave new stamps to %v, want %v", *c.row, got, c.want)
		}
		*c.row = saved
	}
}
