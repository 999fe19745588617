// Package bindings is the one table of binding numbers in set 0. The shaders' named constants are
// generated from it, by `make shaders`.
package bindings

//go:generate go test -run Shaders -update

import "slices"

// names has each buffer at its binding. Users' SPIR-V has these numbers compiled in, so a number is
// never changed or reused: a new buffer takes the next one. A column's must be below 32, as the
// header has a bit for it. A new column's name starts with throng_, as users may have taken any plain one.
var names = [...]string{
	0:  "scene",
	1:  "position",
	2:  "state",
	3:  "velocity",
	4:  "rotation",
	5:  "scale",
	6:  "part",
	7:  "primitive_state",
	8:  "local",
	9:  "bounds",
	10: "offset",
	11: "cluster_span",
	12: "cluster",
	13: "member_span",
	14: "members",
	15: "movers",
	16: "animated",
	17: "local_to_world",
	18: "previous_local_to_world",
	19: "world_bounds",
	20: "world_cluster",
	21: "changed",
	22: "visible",
	23: "visible_clusters",
	24: "draws",
	25: "stamps",
	26: "generations",
	27: "ranks", // no longer in use
	28: "draw_counts",
	29: "moved",
	30: "moves",
	31: "throng_layers",
}

// Count is one more than the highest binding.
const Count = len(names)

// Of returns the binding of a column or buffer, if it has one.
func Of(name string) (binding int, bound bool) {
	binding = slices.Index(names[:], name)
	return binding, binding >= 0
}
