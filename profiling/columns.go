package profiling

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/textfile"
	"github.com/throng/throng/profiling/internal/stats"
)

// A column is one of a recorder's: a standard one, a pass, a counter or a scope.
type column struct {
	name   string
	isTime bool // held in nanoseconds and shown in milliseconds
	isPass bool
	series *stats.Series
}

// appendColumn puts a column last in the CSV.
func (r *Recorder) appendColumn(name string) columns.ID {
	id := columns.ID(len(r.columns))
	r.columns = append(r.columns, column{name: name, isTime: columns.IsTime(name), series: stats.New()})
	r.order = append(r.order, id)
	for i := range r.rows {
		r.rows[i].cells = append(r.rows[i].cells, empty)
	}
	return id
}

// addPass puts a new pass after the others, ahead of the latency. A recorder that is off has none.
func (r *Recorder) addPass(name string) (columns.ID, error) {
	if r.off() {
		return 0, nil
	}
	heading := columns.OfPass(name)
	if id, found := r.find(heading); found && r.columns[id].isPass {
		return id, nil
	}
	id, err := r.addColumn(name, heading)
	if err != nil {
		return 0, err
	}
	r.columns[id].isPass = true
	r.dropFromOrder(id)
	r.order = slices.Insert(r.order, slices.Index(r.order, columns.GPULatency), id)
	return id, nil
}

// addColumn takes the name that the program gave, and the heading that it leads to.
func (r *Recorder) addColumn(given, heading string) (columns.ID, error) {
	namesake, taken := r.find(heading)
	switch {
	case !isPlainName(given):
		return 0, fmt.Errorf("the column name %q must start with a letter and hold only printable text", given)
	case taken && !namesake.Yields():
		return 0, fmt.Errorf("there is already a column named %q", heading)
	case !taken && len(r.order) == textfile.MaxColumns:
		return 0, fmt.Errorf("the column %q would pass the limit of %d", heading, textfile.MaxColumns)
	case r.frame > r.first:
		return 0, fmt.Errorf("the column %q comes too late: add it before the first frame ends", heading)
	}
	if taken {
		r.dropFromOrder(namesake)
	}
	return r.appendColumn(heading), nil
}

// isPlainName wants a leading letter, which keeps a spreadsheet from taking the name for a formula.
func isPlainName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// find looks among the CSV's columns. It ignores case, as spreadsheets and SQL do.
func (r *Recorder) find(heading string) (id columns.ID, found bool) {
	for _, id := range r.order {
		if strings.EqualFold(r.columns[id].name, heading) {
			return id, true
		}
	}
	return 0, false
}

func (r *Recorder) dropFromOrder(id columns.ID) {
	r.order = slices.DeleteFunc(r.order, func(other columns.ID) bool { return other == id })
}

func (r *Recorder) isPass(id columns.ID) bool {
	return int(id) < len(r.columns) && r.columns[id].isPass
}
