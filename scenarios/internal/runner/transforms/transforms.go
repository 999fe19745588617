// Package transforms writes the primitives' world transforms and bounds, as the device holds them.
package transforms

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/runner/positions"
	"github.com/throng/throng/scenarios/internal/runner/verify"
)

// Buffers are those that Write needs in its capture.
var Buffers = []string{"state", "part", "primitive_state", "local_to_world", "world_bounds"}

var header = []string{
	"actor", "primitive", "node", "mesh", "x", "y", "z",
	"m00", "m01", "m02", "m10", "m11", "m12", "m20", "m21", "m22",
	"bounds_x", "bounds_y", "bounds_z", "bounds_radius",
}

type part struct{ actor, mesh, _ uint32 }

// Write has a row for each live primitive, by slot, in world coordinates. The node function may be nil.
func Write(w io.Writer, c *capture.Capture, label func(primitives.ID) string, node func(primitives.PrimitiveID) (int, bool)) error {
	actors, parts := verify.Elements[primitives.State](c, "state"), verify.Elements[part](c, "part")
	matrices, bounds := verify.Elements[[3]mgl32.Vec4](c, "local_to_world"), verify.Elements[mgl32.Vec4](c, "world_bounds")
	table := csv.NewWriter(w)
	if err := table.Write(header); err != nil {
		return err
	}
	var row []string
	for slot, state := range verify.Elements[primitives.State](c, "primitive_state") {
		id, alive := state.Primitive(uint32(slot))
		if !alive {
			continue
		}
		p, index, hasMesh := parts[slot], -1, true
		if node != nil {
			index, hasMesh = node(id)
		}
		actor, _ := actors[p.actor].Actor(p.actor)
		row = append(row[:0], cells.KeepAsText(label(actor)), strconv.Itoa(slot), optional(index, index >= 0), optional(int(p.mesh), hasMesh))
		if err := table.Write(appendNumbers(row, c.Origin, matrices[slot], bounds[slot])); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

func optional(v int, present bool) string {
	if !present {
		return ""
	}
	return strconv.Itoa(v)
}

func appendNumbers(row []string, origin [3]float64, matrix [3]mgl32.Vec4, bounds mgl32.Vec4) []string {
	for axis := range 3 {
		row = append(row, number(origin[axis], matrix[axis][3]))
	}
	for _, r := range matrix {
		row = append(row, number(0, r[0]), number(0, r[1]), number(0, r[2]))
	}
	for axis := range 3 {
		row = append(row, number(origin[axis], bounds[axis]))
	}
	return append(row, number(0, bounds[3]))
}

// number writes -0, which every mirrored matrix has, as 0.
func number(origin float64, v float32) string {
	if v == 0 {
		v = 0
	}
	return positions.Coordinate(origin, v)
}
