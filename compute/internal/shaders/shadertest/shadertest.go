// Package shadertest holds Go structs against the shaders that read them.
package shadertest

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
)

// Load parses a shader.
func Load(t *testing.T, s shaders.Shader) *spirv.Module {
	t.Helper()
	m, err := s.Load()
	if err != nil {
		t.Fatalf("%s: %v", s, err)
	}
	return m
}

// Block finds one of a shader's buffers.
func Block(t *testing.T, s shaders.Shader, name string) *spirv.Type {
	t.Helper()
	buffers := Load(t, s).Buffers
	return buffers[slices.IndexFunc(buffers, func(b spirv.Buffer) bool { return b.Block.Name == name })].Block
}

// Match wants the same names, offsets and sizes in T as in a shader's struct.
func Match[T any](t *testing.T, shader *spirv.Type) {
	t.Helper()
	type member struct {
		Name          string
		Offset, Bytes int
	}
	var want, got []member
	for _, m := range shader.Members {
		want = append(want, member{strings.ToLower(m.Name), m.Offset, m.Type.Bytes()})
	}
	for field := range reflect.TypeFor[T]().Fields() {
		got = append(got, member{strings.ToLower(field.Name), int(field.Offset), int(field.Type.Size())})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%v (-shader +Go):\n%s", reflect.TypeFor[T](), diff)
	}
}
