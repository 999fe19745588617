package layout

import (
	"cmp"
	"slices"
)

// A Table says what a buffer has an element for.
type Table string

// The tables. A list is indexed by none of them.
const (
	Actors     Table = "actor"
	Primitives Table = "primitive"
	Clusters   Table = "cluster"
	List       Table = "list"
)

const (
	// MaxBindings is how many set 0 may have, as the scene's header has a bit for each.
	MaxBindings = 128
	// Unbound is the binding of a buffer outside set 0, which its stage hands to its kernels.
	Unbound = -1
	// ListHead is the words before the slots of a list that the device fills: a dispatch's groups, and the count.
	ListHead = 4
)

// A Need says when a pipeline has a buffer.
type Need int

// The needs.
const (
	Always     Need = iota
	OnceUsed        // by the scene
	Culling         // with Options.Culling
	Indexing        // with culling, from MinIndexedSlots primitives on
	Simulating      // with a pass that simulates
)

// An Access is the qualifier of a declaration in throng.glsl.
type Access string

// The accesses. The macros are readonly unless a shader has said that it writes such buffers.
const (
	ReadOnly      Access = "readonly"
	ReadWrite     Access = ""
	StateAccess   Access = "THRONG_STATE_ACCESS"
	WorldAccess   Access = "THRONG_WORLD_ACCESS"
	ChangedAccess Access = "THRONG_CHANGED_ACCESS"
	VisibleAccess Access = "THRONG_VISIBLE_ACCESS"
)

// A Section is a part of the includes.
type Section int

// The sections.
const (
	ForAll         Section = iota // of throng.glsl
	ForSimulations                // of that too, under THRONG_SIMULATES
	ForAgents                     // agents.glsl
)

// A Declaration is how an include shows a buffer to users' shaders.
type Declaration struct {
	Access  Access
	Block   string // its name and members
	Section Section
}

func shown(access Access, block string) *Declaration { return &Declaration{access, block, ForAll} }

func shownToSimulations(access Access, block string) *Declaration {
	return &Declaration{access, block, ForSimulations}
}

func shownToAgents(access Access, block string) *Declaration {
	return &Declaration{access, block, ForAgents}
}

// A Row describes a buffer.
type Row struct {
	Binding int    // in set 0
	Name    string // in captures, errors and debuggers
	Per     Table
	Element Element
	Head    int  // words before the elements
	PerView bool // it has that much for each view

	Column   bool // the scene has a copy, and uploads what changes
	Need     Need
	Captured bool
	Resumed  bool         // passes change it, so a pipeline that resumes takes it from the capture; it is Captured, and has no Head
	Variant  Variant      // set in kernels while the column is in use
	GLSL     *Declaration // nil if only Throng's kernels see it, which declare it themselves
}

// Bytes is the size of an element.
func (r *Row) Bytes() int { return 4 * r.Element.Width() }

var rows []*Row

func add(row Row) *Row {
	rows = append(rows, &row)
	return &row
}

// Rows lists the table by binding, and the unbound buffers last.
func Rows() []*Row {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *Row) int { return cmp.Compare(uint(a.Binding), uint(b.Binding)) })
}
