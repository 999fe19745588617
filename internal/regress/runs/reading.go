package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/regress/limit"
	"github.com/throng/throng/internal/regress/metric"
)

// A Reading says what a CSV leaves open.
type Reading struct {
	Decimal cells.Mark
	Where   []Condition
	Skip    int             // frames at the start that do not count
	Metrics []metric.Metric // a table with no frame time is known by one of their columns
	Batches bool            // are read too, and not refused for having no frames
}

// NewReading takes the text of the flags --decimal, --where, --skip and --metric.
func NewReading(decimal string, where []string, skip int, metrics []string) (r Reading, err error) {
	if r.Skip = skip; skip < 0 {
		return r, fmt.Errorf("--skip: %d is negative", skip)
	}
	if r.Decimal, err = cells.ParseMark(decimal); err != nil {
		return r, err
	}
	for _, text := range where {
		condition, err := parseCondition(text)
		if err != nil {
			return r, fmt.Errorf("--where: %w", err)
		}
		r.Where = append(r.Where, condition)
	}
	r.Metrics, err = metric.ParseAll(metrics)
	return r, err
}

// A Condition picks the rows that have a value in a column. Those for one column are alternatives.
// With a sign it picks those whose number is within a bound, and all such must hold.
type Condition struct {
	Column string     `json:"column"`
	Value  string     `json:"value"`
	Sign   limit.Sign `json:"sign,omitempty"`
}

func parseCondition(text string) (Condition, error) {
	column, value, hasEquals := strings.Cut(text, "=")
	isBound := strings.HasSuffix(column, "<") || strings.HasSuffix(column, ">") || !hasEquals && strings.ContainsAny(text, "<>")
	if isBound {
		column, bound, err := limit.CutBound(text)
		if err != nil {
			return Condition{}, fmt.Errorf("%q is not a condition such as 'frame>100': %w", text, err)
		}
		return Condition{column, strconv.FormatFloat(bound.Number, 'f', -1, 64), bound.Sign}, nil
	}
	if column = strings.TrimSpace(column); !hasEquals || column == "" {
		return Condition{}, fmt.Errorf("%q is not COLUMN=VALUE, such as ProcessID=40, or a bound in quotes, such as 'frame>100'", text)
	}
	return Condition{Column: column, Value: strings.TrimSpace(value)}, nil
}

func (c Condition) String() string { return c.Column + cmp.Or(string(c.Sign), "=") + c.Value }

// A filter is the conditions without a sign for one column.
type filter struct {
	at     int
	values []string
	seen   choices
}

// choices are a column's values, for an error to list.
type choices []string

const maxChoices = 20

func (c *choices) add(value string) {
	if len(*c) <= maxChoices && !slices.Contains(*c, value) {
		*c = append(*c, value)
	}
}

func (c choices) String() string {
	if len(c) > maxChoices {
		c = append(c[:maxChoices:maxChoices], "and more")
	}
	return cells.Printable(strings.Join(c, ", "))
}

func newFilters(conditions []Condition, names []string) (filters []filter, err error) {
	for _, c := range conditions {
		if c.Sign != "" {
			continue
		}
		at := findName(names, c.Column)
		if at < 0 {
			return nil, fmt.Errorf("--where: there is no column %q, only %q", c.Column, names)
		}
		if i := slices.IndexFunc(filters, func(f filter) bool { return f.at == at }); i >= 0 {
			filters[i].values = append(filters[i].values, c.Value)
		} else {
			filters = append(filters, filter{at: at, values: []string{c.Value}})
		}
	}
	return filters, nil
}

func (t *frameTable) isPicked() bool {
	picked := true
	for i := range t.filters {
		f, cell := &t.filters[i], t.cell(t.filters[i].at)
		f.seen.add(cell)
		picked = picked && containsFold(f.values, cell)
	}
	return picked
}

// A nonePicked is the error for a file in which no row meets the conditions.
type nonePicked struct {
	error
	applications choices // that its rows are of
}

func (t *frameTable) noneIsPicked() error {
	var has []string
	for _, f := range t.filters {
		has = append(has, fmt.Sprintf("%s is %v", t.Columns[f.at].Name, f.seen))
	}
	return nonePicked{fmt.Errorf("--where picks no frame of %s, in which %s", t.Path, strings.Join(has, "; ")), t.unpicked}
}
