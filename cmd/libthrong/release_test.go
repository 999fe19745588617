//go:build linux

package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const checkout = "../.."

// A machine is a folder outside the checkout with a release's archive in it, and a path with no Go on it.
type machine struct {
	folder string
	path   string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func newMachine(t *testing.T) machine {
	m := machine{folder: t.TempDir(), path: pathWithoutGo(t)}
	build := exec.CommandContext(t.Context(), "make", "-C", checkout, "dist-linux", "BIN="+t.TempDir(), "DIST="+m.folder)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	m.run(t, "! command -v go")
	return m
}

// pathWithoutGo links to every other program, as Go may share a folder with the compilers.
func pathWithoutGo(t *testing.T) string {
	links := t.TempDir()
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		programs, _ := os.ReadDir(folder) // a folder on the path need not exist
		for _, program := range programs {
			if err := os.Symlink(filepath.Join(folder, program.Name()), filepath.Join(links, program.Name())); !errors.Is(err, os.ErrExist) {
				must(t, err)
			}
		}
	}
	must(t, os.Remove(filepath.Join(links, "go")))
	return links
}

// run returns a script's standard output. The script fails if it writes anything else, such as a compiler's warning.
func (m machine) run(t *testing.T, script string) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Stderr = m.folder, &complaints
	cmd.Env = append(os.Environ(), "PATH="+m.path, "MAKEFLAGS=", "MAKELEVEL=",
		"VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT")
	output, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s%s", script, err, output, &complaints)
	}
	return string(output)
}

func blocks(page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// TestRelease follows the manual's page, whose first commands unpack the archive that the other tests use.
func TestRelease(t *testing.T) {
	m, page := newMachine(t), read(t, checkout+"/docs/c.md")
	commands, samples := blocks(page, "sh"), blocks(page, "text")
	must(t, os.WriteFile(m.folder+"/tanks.c", []byte(blocks(page, "c")[0]), 0o666))
	if got := m.run(t, commands[0]); got != samples[0] {
		t.Errorf("the manual's program printed %q, but the page shows %q", got, samples[0])
	}
	if rows := strings.Count(read(t, m.folder+"/frames.csv"), "\n") - 1; rows != 10 {
		t.Errorf("its CSV has %d rows", rows)
	}

	t.Run("example", func(t *testing.T) {
		t.Parallel()
		if got := m.run(t, commands[1]); !strings.HasSuffix(got, samples[1]) {
			t.Errorf("it printed\n%sbut the page shows %q", got, samples[1])
		}
		checkParade(t, m.folder+"/parade.png", m.folder+"/parade.csv")
	})
	t.Run("checks", func(t *testing.T) {
		t.Parallel()
		runChecks(t, m)
	})
	t.Run("exports", func(t *testing.T) { checkExports(t, m) })
	t.Run("header", func(t *testing.T) {
		// A struct with padding could not tell a later member from garbage.
		const strictly = "-fsyntax-only -pedantic -Wall -Wextra -Wpadded -Werror throng/include/throng.h"
		m.run(t, "cc -std=c99 -x c "+strictly+" && c++ -std=c++11 -x c++ "+strictly)
	})
	t.Run("includes", func(t *testing.T) {
		m.run(t, `cd "$(PKG_CONFIG_PATH=throng/lib/pkgconfig pkg-config --variable glsldir throng)" && ls throng.glsl neighbours.glsl battle.glsl`)
	})
}

// runChecks runs each of testdata's checks in a process of its own.
func runChecks(t *testing.T, m machine) {
	must(t, os.CopyFS(m.folder+"/checks", os.DirFS("testdata")))
	m.run(t, `cmake -S checks -B checks/build -DCMAKE_PREFIX_PATH="$PWD/throng" && cmake --build checks/build`)
	for name := range strings.FieldsSeq(m.run(t, "checks/build/checks --list")) {
		t.Run(name, func(t *testing.T) { m.run(t, "cd checks && build/checks "+name) })
	}
	t.Run("as a plugin", func(t *testing.T) {
		const want = "it still works after dlclose\nthe host's handler ran\n"
		if got := m.run(t, "checks/build/plugin_host throng/lib/libthrong.so"); got != want {
			t.Errorf("got %q", got)
		}
	})
}

// checkExports also holds that the checks call every function.
func checkExports(t *testing.T, m machine) {
	library, err := elf.Open(m.folder + "/throng/lib/libthrong.so")
	must(t, err)
	defer func() { must(t, library.Close()) }()
	symbols, err := library.DynamicSymbols()
	must(t, err)
	var exported, declared []string
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			exported = append(exported, symbol.Name)
		}
	}
	sources, err := filepath.Glob("testdata/*.c")
	must(t, err)
	var checks strings.Builder
	for _, source := range sources {
		checks.WriteString(read(t, source))
	}
	for _, match := range regexp.MustCompile(`(?m)^THRONG_API .*?(throng_\w+)\(`).FindAllStringSubmatch(read(t, "throng.h"), -1) {
		declared = append(declared, match[1])
		if !strings.Contains(checks.String(), match[1]+"(") {
			t.Errorf("no check calls %s", match[1])
		}
	}
	slices.Sort(exported)
	slices.Sort(declared)
	if !slices.Equal(exported, declared) {
		t.Errorf("the library exports\n%q\nbut the header declares\n%q", exported, declared)
	}
}
