package roster

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/inspect"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/textfile"
)

var axisNames = [...]string{"x", "y", "z"}

const idName = "id"

// These stand in the place of a buffer's index.
const (
	positions = -1
	nowhere   = -2
)

// A target is a word that a column may fill.
type target struct {
	name         string // of that column
	buffer, word int
	kind         byte
}

type column struct {
	target
	at int // in a row
}

// columns are what a header's names stand for.
type columns struct {
	read    []column // from left to right
	unknown []string
	unnamed []int // but for the first, in which pandas and R number the rows
}

func targetsOf(buffers []Buffer) []target {
	targets := []target{{name: idName, buffer: nowhere}}
	for axis, name := range axisNames {
		targets = append(targets, target{name, positions, axis, 'f'})
	}
	for i, b := range buffers {
		for word, name := range inspect.ColumnNames(b.Name, len(b.Kinds)) {
			targets = append(targets, target{name, i, word, b.Kinds[word]})
		}
	}
	return targets
}

func bind(names []string, buffers []Buffer) (c columns, err error) {
	if len(names) > textfile.MaxColumns {
		return c, fmt.Errorf("there are more than the limit of %d columns", textfile.MaxColumns)
	}
	targets, hasID := targetsOf(buffers), false
	for at, name := range names {
		found := matching(strings.Join(strings.Fields(withoutUnit(name)), "_"), targets)
		switch {
		case name == "" && at == 0:
		case name == "":
			c.unnamed = append(c.unnamed, at)
		case len(found) > 1:
			return c, fmt.Errorf("the column %q could be %s or %s: rename a buffer", name, found[0].describe(buffers), found[1].describe(buffers))
		case len(found) == 0 && slices.Contains(c.unknown, name), len(found) == 1 && c.fills(found[0]):
			return c, fmt.Errorf("the column %.60q comes twice: remove or rename one", name)
		case len(found) == 0:
			c.unknown = append(c.unknown, name)
		case found[0].buffer != nowhere:
			c.read = append(c.read, column{found[0], at})
		default:
			hasID = true
		}
	}
	if err := c.checkSlips(targets); err != nil {
		return c, err
	}
	// Its user may take the column id for that of a buffer of this name.
	namesake := slices.IndexFunc(buffers, func(b Buffer) bool { return b.Name == idName })
	if hasID && namesake >= 0 && !slices.ContainsFunc(c.read, func(read column) bool { return read.buffer == namesake }) {
		c.unknown = append(c.unknown, idName)
	}
	return c, nil
}

// matching heeds case only where that decides.
func matching(name string, targets []target) (found []target) {
	var exact []target
	for _, t := range targets {
		if t.name == name {
			exact = append(exact, t)
		} else if strings.EqualFold(t.name, name) {
			found = append(found, t)
		}
	}
	if exact != nil {
		return exact
	}
	return found
}

func (t target) describe(buffers []Buffer) string {
	switch t.buffer {
	case nowhere:
		return "a row's label"
	case positions:
		return "a coordinate"
	}
	return fmt.Sprintf("of the buffer %q", buffers[t.buffer].Name)
}

func (c *columns) fills(t target) bool {
	return slices.ContainsFunc(c.read, func(other column) bool { return other.target == t })
}

// checkSlips refuses a name that is nearly that of a word with no column, which would silently stay zero.
func (c *columns) checkSlips(targets []target) error {
	const longestName = 100 // comparing takes the product of two lengths
	var open, folded []string
	for _, t := range targets {
		if t.buffer >= 0 && !c.fills(t) {
			open, folded = append(open, t.name), append(folded, strings.ToLower(t.name))
		}
	}
	for _, name := range c.unknown {
		name = withoutUnit(name)
		isOneLetter := utf8.RuneCountInString(name) == 1 // and so near every other letter
		if isOneLetter || len(name) > longestName {
			continue
		}
		if near := keyfile.Nearest(name, folded); near != "" {
			return fmt.Errorf("the column %q matches no buffer; did you mean %q? If not, remove it or give it another name", name, open[slices.Index(folded, near)])
		}
	}
	return nil
}

// warning is about the columns that are not read.
func (c *columns) warning(buffers []Buffer) string {
	var spans []string
	for _, b := range buffers {
		switch names := inspect.ColumnNames(b.Name, len(b.Kinds)); {
		case len(names) == 1:
			spans = append(spans, names[0])
		case len(names) > 1:
			spans = append(spans, names[0]+" to "+names[len(names)-1])
		}
	}
	known := "the run has no per-actor buffers"
	if len(spans) > 0 {
		known = "the per-actor buffers' columns are " + strings.Join(spans, ", ")
	}
	return fmt.Sprintf("nothing is read from the column(s) %s: %s", listed(c.unknown), known)
}

// listed quotes the first few of a file's names.
func listed(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
