// Package glsl ships throng.glsl, neighbours.glsl, agents.glsl and battle.glsl, the includes through which shaders see a scene,
// and loads the shaders of users' passes.
//
// The includes' functions stay from release to release, and the layouts behind them need not. So each
// include leaves a stamp in a pass, and SPIR-V with another release's stamp is refused.
package glsl

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/output"
)

// Includes has them all, for a program that runs a compiler itself.
//
//go:embed *.glsl
var Includes embed.FS

const maxFileBytes = 16 << 20

// Load returns a compute shader's SPIR-V. A file named *.spv holds it already, and spirv-val
// checks it if that is installed. Any other file is GLSL, which needs glslangValidator or glslc,
// and may include any of [Includes].
//
// SPIR-V that was compiled against another release's includes is refused.
func Load(ctx context.Context, path string) ([]byte, error) {
	return load(ctx, path, func(code []byte) (*spirv.Module, error) {
		module, err := spirv.Parse(code)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(path)
		return module, shaders.CheckStamps(module, strings.TrimSuffix(name, filepath.Ext(name))+".comp", name)
	})
}

// load checks a file of SPIR-V with parse.
func load(ctx context.Context, path string, parse func([]byte) (*spirv.Module, error)) ([]byte, error) {
	code, err := read(path)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil { // so that no tool takes it for a flag
		return nil, err
	}
	if !strings.EqualFold(filepath.Ext(path), ".spv") && !spirv.Starts(code) {
		return compile(ctx, path, code)
	}
	if _, err := parse(code); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := run(ctx, "spirv-val", "--target-env", "vulkan1.1", path); err != nil && !errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is not valid SPIR-V for Vulkan 1.1: %w", path, err)
	}
	return code, nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	code, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(code) > maxFileBytes {
		err = fmt.Errorf("%s is longer than the limit of %d bytes for a shader", path, maxFileBytes)
	}
	return code, errors.Join(err, file.Close())
}

func compile(ctx context.Context, path string, source []byte) (_ []byte, err error) {
	switch stage := filepath.Ext(path); stage {
	case ".vert", ".frag", ".geom", ".tesc", ".tese", ".mesh", ".task":
		return nil, fmt.Errorf("%s is a %s shader, but a pass needs a compute shader", path, stage)
	}
	scratch, err := output.NewScratch("", "throng-glsl-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	dir := scratch.Path
	if err := copyIncludes(dir, filepath.Dir(path)); err != nil {
		return nil, err
	}
	input, compiled := path, filepath.Join(dir, "out.spv")
	if completed := withPreamble(path, source); !bytes.Equal(completed, source) {
		input = filepath.Join(dir, filepath.Base(path))
		if err := os.WriteFile(input, completed, 0o600); err != nil {
			return nil, err
		}
	}
	common := []string{"-I" + dir, "-I" + filepath.Dir(path), "-o", compiled, input}
	err = run(ctx, "glslangValidator", append([]string{"--target-env", "vulkan1.1", "-S", "comp"}, common...)...)
	if errors.Is(err, exec.ErrNotFound) {
		err = run(ctx, "glslc", append([]string{"--target-env=vulkan1.1", "-fshader-stage=compute"}, common...)...)
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is GLSL, and there is no compiler: install glslang-tools, or give SPIR-V", path)
	} else if err != nil {
		return nil, fmt.Errorf("%s does not compile: %w", path, err)
	}
	return os.ReadFile(compiled)
}

// includeGuard marks an include of any release.
var includeGuard = regexp.MustCompile(`#ifndef THRONG_\w*GLSL`)

// copyIncludes leaves out one whose name a file of the user's own has, beside the shader.
func copyIncludes(to, shaderDir string) error {
	err := os.CopyFS(to, Includes)
	entries, _ := Includes.ReadDir(".") // they are embedded
	for _, entry := range entries {
		if own, failed := read(filepath.Join(shaderDir, entry.Name())); failed == nil && !includeGuard.Match(own) {
			err = errors.Join(err, os.Remove(filepath.Join(to, entry.Name())))
		}
	}
	return err
}

var versionLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version\b.*\n`)

// withPreamble drops a byte-order mark, which the compilers refuse. To a shader with includes it adds
// the version and the extension that those need, if it lacks them.
func withPreamble(path string, source []byte) []byte {
	const extension = "GL_GOOGLE_include_directive"
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	version := versionLine.FindIndex(source)
	if !bytes.Contains(source, []byte("#include")) || version != nil && bytes.Contains(source, []byte(extension)) {
		return source
	}
	head, body, line := []byte("#version 450\n"), source, 1
	if version != nil {
		head, body = source[:version[1]], source[version[1]:]
		line += bytes.Count(head, []byte("\n"))
	}
	return fmt.Appendf(nil, "%s#extension %s : require\n#line %d %q\n%s", head, extension, line, filepath.ToSlash(path), body)
}

func run(ctx context.Context, tool string, args ...string) error {
	said, err := exec.CommandContext(ctx, tool, args...).CombinedOutput()
	if err != nil {
		said = bytes.ReplaceAll(said, []byte("\r\n"), []byte("\n"))
		return errors.Join(ctx.Err(), fmt.Errorf("%s: %w\n%s", tool, err, bytes.TrimSpace(said)))
	}
	return nil
}
