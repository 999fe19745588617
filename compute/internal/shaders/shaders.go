// Package shaders holds Throng's own kernels and the Go side of their layouts. After changing a
// .comp or .glsl file, run `make shaders`.
package shaders

import (
	"embed"
	"unsafe"

	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/primitives"
)

//go:embed *.spv
var files embed.FS

// A Shader names one of the .comp files.
type Shader string

// The shaders, each with its push constants.
const (
	Scatter    Shader = "scatter" // Count
	Merge      Shader = "merge"   // Count
	Place      Shader = "place"   // Placement
	Motion     Shader = "motion"  // Step
	Settle     Shader = "settle"
	Mark       Shader = "mark" // Marking
	Derive     Shader = "derive"
	Translate  Shader = "translate"
	Clusters   Shader = "clusters" // Chunks
	Rebase     Shader = "rebase"   // Shift
	Tally      Shader = "tally"    // Grouping
	Draws      Shader = "draws"    // Grouping
	Collect    Shader = "collect"  // Grouping
	Reference  Shader = "reference"
	Simulating Shader = "simulating"
)

// A Variant specialises a deriving kernel. The bits are those of variant.glsl.
type Variant uint32

// The bits: what the scene has, what the frame has, and what the dispatch takes.
const (
	HasRotations Variant = 1 << iota
	HasScales
	HasLocals
	HasParents
	HasBounds
	HasOffCenterBounds
	HasSmallClusterSpans
	HasNewPrimitives
	Translating
	OfActors
	OfChunks
	Sole
)

// VariantID is its specialization constant. Those before it are throng.glsl's.
const VariantID = 3

// ChunkLanes is how many invocations share a chunk.
const ChunkLanes = 8

// Load parses the compiled shader.
func (s Shader) Load() (*spirv.Module, error) {
	code, err := files.ReadFile(string(s) + ".spv")
	if err != nil {
		return nil, err
	}
	return spirv.Parse(code)
}

// Push constants. Their meanings are in the shaders.
type (
	// Count is all that a kernel needs if it treats every item alike.
	Count struct{ Count uint32 }
	// A Placement finds a column's element in each [Record] whose Carries, under Mask, is Want.
	Placement struct{ Count, Table, Mask, Want, Field uint32 }
	// A Step advances time.
	Step struct {
		Count uint32
		Dt    float32
	}
	// Marking describes a list of what changed.
	Marking struct{ Count, Stamp, Rows uint32 }
	// Chunks describes a list of those.
	Chunks struct{ Count, Stamp uint32 }
	// A Shift moves the origin.
	Shift struct {
		Shift                                 [3]float32
		Actors, Primitives, Offsets, Clusters uint32
	}
	// Grouping says how primitives fall into draws.
	Grouping struct{ DrawCount, PerMesh uint32 }
)

// A Record is the 256 bytes that the per-actor baselines send for each primitive.
type Record struct {
	Slots   [2]uint32 // the actor's, then the primitive's
	Carries uint32    // which columns the device should take from this record
	Fields  [61]uint32
}

// Scene is what shaders know of the frame.
type Scene struct {
	Frame                                    uint32
	Dt                                       float32
	ActorSlots, PrimitiveSlots, ClusterSlots uint32
	Used                                     uint32
	ViewerCount, BandCount                   uint32
	Viewers                                  [primitives.MaxViewers][4]float32
	Bands                                    [primitives.MaxBands][2]float32
	Planes                                   [6][4]float32
	Eye                                      [4]float32
	Stamp                                    uint32
}

// A ListHead comes before the slots of a list.
type ListHead struct{ X, Y, Z, Count uint32 }

// A Draw is a VkDrawIndexedIndirectCommand.
type Draw struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}

// Words is a struct's own memory as the device reads it.
func Words[T Count | Placement | Step | Marking | Chunks | Shift | Grouping | Record | Scene | ListHead | Draw](value *T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/4)
}
