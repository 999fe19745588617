package stages

import (
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
)

// The bits of variant.glsl, which specialise the kernels: what the scene has, what the frame
// has, and what the dispatch takes.
const (
	hasRotations shaders.Variant = 1 << iota
	hasScales
	hasLocals
	hasParents
	hasBounds
	hasOffCenterBounds
	hasSmallClusterSpans
	hasNewPrimitives
	translating
	ofActors
	ofChunks
	soleList
	ofSlots
	hasOffsets
	hasLayers
	hasLODs
	indexed
	grouped
)

// chunkLanes is how many invocations share a chunk.
const chunkLanes = 8

// sceneVariant only ever gains bits, so few kernels are compiled.
func sceneVariant(c *feed.Changes) (variant shaders.Variant) {
	for _, feature := range [...]struct {
		bit  shaders.Variant
		used bool
	}{
		{hasRotations, c.Columns[feed.RotationColumn].Slots > 0},
		{hasScales, c.Columns[feed.ScaleColumn].Slots > 0},
		{hasLocals, c.Columns[feed.LocalColumn].Slots > 0},
		{hasBounds, c.Columns[feed.BoundsColumn].Slots > 0},
		{hasOffCenterBounds, c.Seen.OffCenterBounds},
		{hasParents, c.Seen.Parents},
		{hasSmallClusterSpans, c.Seen.SmallClusterSpans},
	} {
		if feature.used {
			variant |= feature.bit
		}
	}
	return variant
}

// boundsVariant is for the kernels that test bounds. It goes by the mirror, so it also holds between frames.
func (c *Context) boundsVariant() (variant shaders.Variant) {
	if c.Mirror.Columns[feed.OffsetColumn].Slots > 0 {
		variant |= hasOffsets
	}
	if c.Mirror.Columns[feed.LayerColumn].Slots > 0 {
		variant |= hasLayers
	}
	return variant
}
