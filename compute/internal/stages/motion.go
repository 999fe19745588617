package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/words"
)

const motionShader shaders.Shader = "motion"

type motionConstants struct {
	Count uint32
	Dt    float32
}

// Motion advances the actors that have a velocity.
type Motion struct{ *Context }

// Record is the stage.
func (m Motion) Record(f *frame.Frame) error {
	constants := motionConstants{Count: uint32(m.Changes.Moving), Dt: m.Dt}
	return m.run(f, shaders.Key{Shader: motionShader}, dispatchSize{items: m.Changes.Moving}, words.Of(&constants))
}
