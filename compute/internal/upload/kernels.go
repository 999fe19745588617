package upload

import "github.com/throng/throng/compute/internal/shaders"

// ShadersOf lists those that a strategy may run, each of which is compiled for a column's width.
func ShadersOf(s Strategy) []shaders.Shader {
	switch s.(type) {
	case Scatter:
		return []shaders.Shader{scatterShader}
	case Full:
		return []shaders.Shader{mergeShader}
	case PerActor:
		return []shaders.Shader{unpackShader}
	default:
		return nil
	}
}
