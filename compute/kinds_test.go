package compute

import (
	"testing"

	"github.com/throng/throng/primitives"
)

func TestKindsAreThoseOfACapture(t *testing.T) {
	plain := compileGLSL(t, `#include "throng.glsl"
		layout(set = 1, binding = 0) buffer Energy { uint bits[]; };
		layout(set = 1, binding = 1) buffer Unused { float unused[]; };
		void main() { uint id; if (nextSlot(id)) bits[id] = 0; }`)
	typed := compileGLSL(t, `#include "throng.glsl"
		struct Body { vec2 heading; int age; uint kind; };
		layout(set = 1, binding = 0) buffer Bodies { Body bodies[]; };
		layout(set = 1, binding = 1) buffer Energy { float energy[]; };
		layout(set = 1, binding = 2) buffer Totals { int totals[]; };
		void main() { uint id; if (nextSlot(id)) bodies[id].age = int(energy[id]) + totals[0]; }`)
	options := Options{
		Buffers: []Buffer{
			{Name: "body", Per: primitives.Actors, Words: 4}, {Name: "energy", Per: primitives.Actors, Words: 1},
			{Name: "unused", Per: primitives.Actors, Words: 2}, {Name: "totals", Words: 9},
		},
		Passes: []Pass{
			{Name: "plain", SPIRV: plain, Buffers: []string{"energy", "unused"}},
			{Name: "typed", SPIRV: typed, Buffers: []string{"body", "energy", "totals"}},
		},
	}
	r := newRig(t, openDevice(t), options, 3)
	r.step()
	c, err := r.Capture(t.Context())
	must(t, err)
	for i, want := range []string{"ffiu", "f", "uu", "i"} {
		b := options.Buffers[i]
		if got, captured := b.Kinds(options.Passes), c.Find(b.Name).Layout; got != want || captured != want {
			t.Errorf("%s: got %q, and %q in the capture; want %q", b.Name, got, captured, want)
		}
	}
	if got := options.Buffers[1].Kinds([]Pass{{SPIRV: []byte("damaged"), Buffers: []string{"energy"}}}); got != "u" {
		t.Errorf("a damaged shader gave %q", got)
	}
}
