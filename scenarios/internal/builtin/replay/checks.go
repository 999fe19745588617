package replay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/scenarios/internal/formats/table"
)

func (r *Recording) disagreement(rows *rows, otherIDs string, among func(*row) bool) error {
	var first, second *row
	for row := range rows.all() {
		if !among(row) {
			continue
		}
		if first == nil {
			first = row
		} else if second = row; r.narrow(row.position) != r.narrow(first.position) {
			break
		}
	}
	if otherIDs != "" {
		otherIDs = "; " + otherIDs
	}
	return fmt.Errorf("%s:%d: the id %q is in this frame twice: it is on line %d too, at another position%s", r.name, second.line, rows.labels[first.id], first.line, otherIDs)
}

// checkIDs finds a column that numbers the rows, as databases and GIS tools add one.
func (r *Recording) checkIDs(otherIDs string) error {
	const fewestRows = 3
	if len(r.labels) < max(r.starts[len(r.times)], fewestRows) || len(r.times) == 1 {
		return nil
	}
	text := fmt.Sprintf("%s: no id comes twice, so nothing moves", r.name)
	isNumber := func(label string) bool { _, err := strconv.ParseFloat(label, 64); return err == nil }
	if otherIDs != "" {
		if text += "; " + otherIDs; !slices.ContainsFunc(r.labels, func(label string) bool { return !isNumber(label) }) {
			return errors.New(text)
		}
	}
	r.Warnings = append(r.Warnings, text)
	return nil
}

// checkMidnight finds times of day that lie late and early, with most of a day between them.
func (r *Recording) checkMidnight() {
	const day = 24 * 60 * 60
	first, last := r.times[0].Value, r.times[len(r.times)-1].Value
	if r.kind != table.TimeOfDay || last >= day {
		return
	}
	for i, after := range r.times[1:] {
		if gap := after.Value - r.times[i].Value; gap > day/2 && gap > 2*(first+day-last) {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: the times seem to pass midnight, but those up to %s are played first: give them dates, or count the hours on from 24",
				r.name, r.times[i].Format(r.kind)))
		}
	}
}

// checkPrecision warns if float32 costs a position over half a thousandth of the file's unit, or costs
// most steps from one row of an entity to its next over a hundredth of their length.
func (r *Recording) checkPrecision(rows *rows) {
	var worst float64
	var sum mgl64.Vec3
	for row := range rows.all() {
		sum = sum.Add(row.position)
		for axis, v := range r.narrow(row.position) {
			worst = max(worst, math.Abs(float64(v)-(row.position[axis]-r.origin[axis])))
		}
	}
	if worst == 0 || worst <= 0.0005 && !maxStepsUnder(rows, 100*worst) {
		return
	}
	var farthest *row
	middle := sum.Mul(1 / float64(rows.count))
	for row := range rows.all() {
		if farthest == nil || row.position.Sub(middle).LenSqr() > farthest.position.Sub(middle).LenSqr() {
			farthest = row
		}
	}
	r.Warnings = append(r.Warnings, fmt.Sprintf("%s:%d: positions lose precision, by up to %.2g, as float32 must span %.6g: this row, of the id %q, lies farthest from the rest",
		r.name, farthest.line, worst, 2*slices.Max(r.reach[:]), rows.labels[farthest.id]))
}

func maxStepsUnder(rows *rows, length float64) bool {
	last, lead := make([]*row, len(rows.labels)), 0
	for row := range rows.all() {
		if before := last[row.id]; before != nil && before.position != row.position {
			if lead--; row.position.Sub(before.position).LenSqr() < length*length {
				lead += 2
			}
		}
		last[row.id] = row
	}
	return lead > 0
}
