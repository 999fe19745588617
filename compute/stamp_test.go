package compute

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/primitives"
)

const stampedPass = `#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "INCLUDE"
layout(local_size_y = 1, local_size_z = 1) in;
layout(set = 1, binding = 1) buffer Heat { float heat[]; };
void main() { uint id; if (nextSlot(id)) heat[id] = actorPosition(id).x; }
`

// An edit makes one include into another release's, by what it puts in place of the stamp.
type edit struct{ include, stamp string }

// compileAgainst returns the path of a pass that has throng.glsl and one more include.
func compileAgainst(t *testing.T, include string, e edit, flags ...string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, glsl.Includes))
	if e.include != "" {
		text, err := glsl.Includes.ReadFile(e.include)
		must(t, err)
		text = regexp.MustCompile(`layout\(local_size_[yz]_id = \d+\) in;`).ReplaceAll(text, []byte(e.stamp))
		must(t, os.WriteFile(filepath.Join(dir, e.include), text, 0o600))
	}
	must(t, os.WriteFile(filepath.Join(dir, "heat.comp"), []byte(strings.Replace(stampedPass, "INCLUDE", include, 1)), 0o600))
	compiler := exec.CommandContext(t.Context(), "glslangValidator", append(flags, "--target-env", "vulkan1.1", "heat.comp", "-o", "heat.spv")...)
	compiler.Dir = dir
	if said, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return filepath.Join(dir, "heat.spv")
}

func TestSPIRVOfOtherIncludesIsRefusedWithTheCommand(t *testing.T) {
	const compile = " && glslangValidator --target-env vulkan1.1 -S comp heat.comp -o heat.spv`"
	stripped := []string{"-g0", "-Os"}
	device := openDevice(t)
	for name, c := range map[string]struct {
		include string
		edit    edit
		flags   []string
		want    string // the command up to the compiler; empty if the pass is taken
	}{
		"these includes":           {"battle.glsl", edit{}, nil, ""},
		"these, stripped":          {"neighbours.glsl", edit{}, stripped, ""},
		"no stamp":                 {"throng.glsl", edit{"throng.glsl", ""}, nil, "`throng glsl > throng.glsl"},
		"no stamp, stripped":       {"throng.glsl", edit{"throng.glsl", ""}, stripped, "`throng glsl > throng.glsl"},
		"another stamp, stripped":  {"throng.glsl", edit{"throng.glsl", "layout(local_size_y_id = 70000) in;"}, stripped, "`throng glsl > throng.glsl"},
		"neighbours with no stamp": {"neighbours.glsl", edit{"neighbours.glsl", ""}, nil, "throng glsl neighbours.glsl > neighbours.glsl"},
		"battle with no stamp":     {"battle.glsl", edit{"battle.glsl", ""}, nil, "throng glsl battle.glsl > battle.glsl"},
		"another battle, stripped": {"battle.glsl", edit{"battle.glsl", "layout(local_size_z_id = 70000) in;"}, stripped, "throng glsl battle.glsl > battle.glsl && throng glsl agents.glsl > agents.glsl"},
		"agents with no stamp":     {"agents.glsl", edit{"agents.glsl", ""}, nil, "throng.glsl && throng glsl agents.glsl > agents.glsl"},
	} {
		path := compileAgainst(t, c.include, c.edit, c.flags...)
		code, err := os.ReadFile(path)
		must(t, err)
		_, fromFile := glsl.Load(t.Context(), path)
		pipeline, fromPass := New(device, primitives.NewScene(), Options{
			Buffers: []Buffer{{Name: "warmth", Per: primitives.Actors, Words: 1}},
			Passes:  []Pass{{Name: "heat", SPIRV: code, Buffers: []string{"warmth", "warmth"}}},
		})
		if fromPass == nil {
			must(t, pipeline.Close())
		}
		for prefix, err := range map[string]error{path + ":": fromFile, `pass "heat":`: fromPass} {
			refusedAsWanted := err != nil && strings.HasPrefix(err.Error(), prefix) && strings.HasSuffix(err.Error(), c.want+compile)
			if c.want == "" && err != nil || c.want != "" && !refusedAsWanted {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		}
	}
}

// The manual gives the bindings, so a pass may declare a buffer itself. That has no stamp, and needs none.
func TestAPassMayDeclareTheSceneItself(t *testing.T) {
	code := compileGLSL(t, `layout(local_size_x_id = 0) in;
		layout(binding = 1) readonly buffer Positions { float positions[]; };
		layout(set = 1, binding = 0) buffer Third { float third; };
		void main() { if (gl_GlobalInvocationID.x == 0) third = positions[6]; }`)
	r := newRig(t, openDevice(t), Options{
		Buffers: []Buffer{{Name: "third", Words: 1}}, Passes: []Pass{{Name: "own", SPIRV: code, Buffers: []string{"third"}}},
	}, 3)
	r.step()
	if got := r.floats("third")[0]; got != 2 {
		t.Errorf("the third actor is at %v", got)
	}
}
