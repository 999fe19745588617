package stages

import (
	"testing"

	"github.com/throng/throng/compute/internal/shaders/shadertest"
	"github.com/throng/throng/internal/feed"
)

func TestTheAttachmentsStructsMatchTheShaders(t *testing.T) {
	shadertest.Match[listSeatsConstants](t, shadertest.Load(t, listSeatsShader).Constants)
	shadertest.Match[carryConstants](t, shadertest.Load(t, carryShader).Constants)
	shadertest.Match[placeConstants](t, shadertest.Load(t, placeShader).Constants)
	shadertest.Match[sumTermsConstants](t, shadertest.Load(t, sumTermsShader).Constants)
	shadertest.Match[feed.Placement](t, shadertest.Block(t, sumTermsShader, "Placements").Tail().Type.Element)
	shadertest.Match[feed.Term](t, shadertest.Block(t, sumTermsShader, "Terms").Tail().Type.Element)
}
