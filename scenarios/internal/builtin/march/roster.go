package march

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

const absent = -1

// A roster lists the living units with no gaps, so that its columns are a batch as they stand.
// Unit u is member u%squadSize of squad u/squadSize.
type roster struct {
	units     []int32
	ids       []primitives.ID
	positions []mgl32.Vec3
	rows      []int32 // by unit, or absent
}

func newRoster(units int) roster {
	return roster{make([]int32, 0, units), make([]primitives.ID, 0, units), make([]mgl32.Vec3, 0, units), make([]int32, units)}
}

// add appends a unit that has no ID yet.
func (r *roster) add(unit int32, position mgl32.Vec3) {
	r.rows[unit] = int32(len(r.units))
	r.units, r.ids, r.positions = append(r.units, unit), append(r.ids, primitives.ID{}), append(r.positions, position)
}

// remove fills the row with the last one.
func (r *roster) remove(row int) {
	last, unit := len(r.units)-1, r.units[row]
	r.units[row], r.ids[row], r.positions[row] = r.units[last], r.ids[last], r.positions[last]
	r.rows[r.units[row]] = int32(row)
	r.rows[unit] = absent
	r.units, r.ids, r.positions = r.units[:last], r.ids[:last], r.positions[:last]
}

// advance moves every unit by its squad's stride.
func (r *roster) advance(squads []squad) {
	for row, unit := range r.units {
		p, stride := &r.positions[row], &squads[unit/squadSize].stride
		p[0] += stride[0]
		p[1] += stride[1]
	}
}
