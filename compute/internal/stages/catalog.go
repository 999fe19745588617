package stages

import (
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

type namedVariant struct {
	suffix string
	bits   layout.Variant
}

// listedVariants has a specialised kernel as a plain scene runs it, and with every feature.
func listedVariants(shader shaders.Shader) []namedVariant {
	plain, everything := layout.HasLocals|layout.HasBounds, derivingBits
	switch shader {
	case historyShader:
		return []namedVariant{{}, {"/translating", layout.Translating}}
	case markShader:
		moves := layout.Grouped | layout.Translating | layout.OfActors
		return []namedVariant{{"", layout.Grouped}, {"/actors", moves}, {"/actors/sole", moves | layout.SoleList}, {"/chunks", layout.Grouped | layout.OfChunks}}
	case followShader:
		return []namedVariant{{"", plain | layout.Grouped | layout.Translating}}
	case cullCountShader:
		return []namedVariant{{"", layout.Grouped}, {"/all", layout.Grouped | layout.Indexed | layout.HasOffsets | layout.HasLayers | layout.HasLODs}}
	case cullCompactShader, queryShader, queryNearestShader, queryRegionShader:
		return []namedVariant{{"", layout.Indexed}}
	case carryShader:
		return []namedVariant{{}, {"/all", carryingBits}}
	case translateShader:
		return []namedVariant{{"", plain}, {"/all", everything}}
	case deriveShader:
		return []namedVariant{{"", plain}, {"/all", everything | layout.HasNewPrimitives}}
	}
	return []namedVariant{{}}
}

// Catalog describes Throng's own kernels. Those that upload are for positions.
func Catalog() (specs []gpu.KernelSpec, err error) {
	for _, shader := range shaders.All() {
		for _, v := range listedVariants(shader) {
			module, err := shaders.Key{Shader: shader, Variant: v.bits}.Load()
			if err != nil {
				return nil, err
			}
			specs = append(specs, module.Spec(string(shader)+v.suffix, uint32(positionWords)))
		}
	}
	return specs, nil
}
