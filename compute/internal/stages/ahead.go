package stages

import (
	"context"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// minSlotsAheadOnCPU spares small scenes, as in tests, the seconds that a software driver takes to compile ahead.
const minSlotsAheadOnCPU = 10_000

// Ahead compiles, while a pipeline starts, the kernels that its frames may come to need.
//
// A general kernel that serves until a background build is done would not help on lavapipe. That compiles
// at a kernel's first dispatch, on the one queue, so the frame that changed over would stall all the same.
type Ahead struct {
	*Context
	Derive  *Derive
	Cull    *Cull
	Agents  *Agents
	Uploads []shaders.Shader // those of the strategies that may run
}

// Compile comes after the scene is loaded.
func (a Ahead) Compile(ctx context.Context) error {
	slots := max(a.slots(primitives.Actors), a.slots(primitives.Primitives), a.Changes.ActorRoom, a.Changes.PrimitiveRoom)
	if a.Ring.Device.CompilesForCPU() && slots < minSlotsAheadOnCPU {
		return nil
	}
	if err := a.Kernels.CompileAhead(a.keys()); err != nil {
		return err
	}
	return a.Ring.SubmitOnce(ctx, a.warm)
}

// warm has a driver finish what it puts off until a first dispatch, for users' passes too.
func (a Ahead) warm(f *frame.Frame) error {
	for _, kernel := range a.Kernels.All() {
		f.Declare(a.placeholder.Use(gpu.KernelRead | gpu.KernelWrite))
		f.Commands.DispatchNothing(kernel.Kernel, a.placeholder.Binding())
	}
	return nil
}

func (a Ahead) keys() []shaders.Key {
	keys := slices.Concat(a.uploadKeys(), variants(motionShader, 0), variants(deliverShader, 0), a.carryKeys(), a.Agents.keys())
	if a.onlyActors() {
		return keys
	}
	return slices.Concat(keys, a.markKeys(), a.deriveKeys(), a.indexKeys(), a.queryKeys(), a.cullKeys(),
		variants(teleportShader, 0), variants(rebaseShader, 0), variants(clearSlotsShader, 0))
}

// onlyActors is true of a program that shows no sign of ever having primitives.
func (a Ahead) onlyActors() bool {
	return a.slots(primitives.Primitives) == 0 && a.Changes.PrimitiveRoom == 0 && !a.Cull.Enabled()
}

// variants lists a shader with some bits, and with every combination of the optional ones on top.
func variants(shader shaders.Shader, always layout.Variant, optional ...layout.Variant) []shaders.Key {
	keys := []shaders.Key{{Shader: shader, Variant: always}}
	for _, bits := range optional {
		for _, key := range keys {
			key.Variant |= bits
			keys = append(keys, key)
		}
	}
	return keys
}

func (a Ahead) uploadKeys() (keys []shaders.Key) {
	for _, column := range a.Mirror.Columns {
		if a.onlyActors() && column.Slots == 0 {
			continue
		}
		for _, shader := range a.Uploads {
			keys = append(keys, shaders.Key{Shader: shader, Width: column.Width})
		}
	}
	return keys
}

func (a Ahead) carryKeys() []shaders.Key {
	if a.onlyActors() && a.Mirror.Columns[feed.SeatSpanColumn].Slots == 0 {
		return nil
	}
	return slices.Concat(variants(sumTermsShader, 0), variants(placeShader, 0), variants(listSeatsShader, 0),
		variants(carryShader, a.variant&carryingBits, layout.HasRotations, layout.HasScales))
}

func (a Ahead) markKeys() []shaders.Key {
	return slices.Concat(
		variants(markShader, a.grouping(), layout.OfActors),
		variants(markShader, a.grouping()|layout.OfChunks),
		variants(markShader, a.grouping()|layout.OfActors|layout.Translating, layout.SoleList),
		variants(followShader, a.grouping()),
		variants(historyShader, 0, layout.Translating))
}

// deriveKeys leaves out the first bounds, off-centre ones and clusters. Each would double the list, and they tend to come with the scene.
func (a Ahead) deriveKeys() []shaders.Key {
	has := a.derivingVariant()
	if a.slots(primitives.Primitives) == 0 { // those to come are culled, so they will have bounds
		has |= layout.HasBounds
	}
	mayGain := []layout.Variant{layout.HasRotations, layout.HasScales, layout.HasLocals, layout.HasLocals | layout.HasParents}
	keys := slices.Concat(
		variants(deriveShader, has, mayGain...),
		variants(deriveShader, has|layout.HasNewPrimitives, mayGain...),
		variants(translateShader, has, mayGain...))
	if a.slots(primitives.Clusters) > 0 {
		keys = append(keys, shaders.Key{Shader: clustersShader})
	}
	if !a.Derive.simulation.enabled() {
		return keys
	}
	keys = slices.Concat(keys, variants(descendShader, 0))
	if a.Derive.followTranslates() {
		keys = append(keys, variants(followShader, a.grouping()|has|layout.Translating, layout.HasRotations, layout.HasScales, layout.HasLocals)...)
	}
	return keys
}

func (a Ahead) indexKeys() []shaders.Key {
	offsets := a.boundsVariant() & layout.HasOffsets
	keys := variants(shaders.PrefixSum, 0)
	for _, shader := range []shaders.Shader{indexSampleShader, indexCountShader, indexScatterShader, indexInsertShader, indexUpdateShader, indexRebaseShader} {
		keys = append(keys, shaders.Key{Shader: shader, Variant: offsets})
	}
	if offsets != 0 {
		keys = append(keys, shaders.Key{Shader: indexUpdateShader, Variant: offsets | layout.OfSlots})
	}
	return keys
}

func (a Ahead) queryKeys() []shaders.Key {
	offsets := a.boundsVariant() & layout.HasOffsets
	keys := slices.Concat(
		variants(queryShader, a.boundsVariant(), layout.HasLayers, layout.Indexed),
		variants(queryNearestShader, offsets, layout.Indexed),
		variants(queryRegionShader, offsets, layout.Indexed),
		variants(queryFinishShader, offsets))
	for _, width := range []int{1, positionWords, transformWords} {
		keys = append(keys, shaders.Key{Shader: gatherShader, Width: width})
	}
	return keys
}

func (a Ahead) cullKeys() []shaders.Key {
	if !a.Cull.Enabled() {
		return nil
	}
	has := a.Cull.candidatesVariant() &^ layout.Indexed
	keys := slices.Concat(
		variants(cullSelectShader, 0),
		variants(cullCountShader, has, layout.HasLayers, layout.HasLODs, layout.Indexed),
		variants(cullDrawsShader, 0),
		variants(cullCompactShader, has&compactBits, layout.HasLODs, layout.Indexed))
	if a.slots(primitives.Clusters) > 0 {
		keys = append(keys, variants(cullClustersShader, a.boundsVariant(), layout.HasLayers, layout.OfChunks)...)
	}
	return keys
}
