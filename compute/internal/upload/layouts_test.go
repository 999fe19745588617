package upload

import (
	"testing"

	"github.com/throng/throng/compute/internal/shaders/shadertest"
)

func TestGoStructsMatchTheShaders(t *testing.T) {
	shadertest.Match[countConstants](t, shadertest.Load(t, scatterShader).Constants)
	shadertest.Match[countConstants](t, shadertest.Load(t, mergeShader).Constants)
	shadertest.Match[unpackConstants](t, shadertest.Load(t, unpackShader).Constants)
	shadertest.Match[record](t, shadertest.Block(t, unpackShader, "Records").Tail().Type.Element)
}
