package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/table"
	"github.com/throng/throng/internal/words"
)

const maxAgents = 100_000_000

// A reader is a table while its rows are read.
type reader struct {
	Options
	path    string
	rows    *table.Reader
	names   []string
	columns columns
	table   Table

	fault error // the first
	last  struct {
		line  int
		label string
	}
}

var errStop = errors.New("the fault stands")

func (r *reader) read() error {
	if err := r.start(); err != nil {
		return err
	}
	r.table.Words = make([][]uint32, len(r.Buffers))
	for _, c := range r.columns.read {
		if c.buffer != positions {
			r.table.Words[c.buffer] = []uint32{}
		}
	}
	if err := r.rows.Each(r.take); err != nil && !errors.Is(err, errStop) {
		return err
	}
	if r.fault == nil && r.startsWithText() && table.IsTotal(r.last.label) {
		return r.rows.Errorf(r.last.line, "the last row is called %q, so it is no agent: remove it", r.last.label)
	}
	if len(r.columns.unknown) > 0 {
		r.table.Warnings = []string{r.path + ": " + r.columns.warning(r.Buffers)}
	}
	return r.fault
}

// take reads on after a fault while a decimal mark is in doubt, as 1.250 may yet prove to be a whole number.
func (r *reader) take(row table.Row) error {
	if r.fault != nil {
		for _, c := range r.columns.read {
			_, _ = r.rows.Numbers.Parse(cellAt(row.Cells, c.at), row.Line) // only for its mark
		}
	} else if err := r.add(row); err != nil {
		r.fault = r.rows.Errorf(row.Line, "%w", err)
	}
	if r.fault != nil && !r.rows.Numbers.MayRevise() {
		return errStop
	}
	return nil
}

func (r *reader) add(row table.Row) error {
	if r.repeatsHeader(row) {
		return nil
	}
	if err := cmp.Or(r.rows.CheckWidth(row, len(r.names)), r.checkUnnamed(row), r.grow()); err != nil {
		return err
	}
	r.last.line, r.last.label = row.Line, row.Cells[0]
	agent := len(r.table.Positions) - 1
	var first error
	for _, c := range r.columns.read {
		cell := cellAt(row.Cells, c.at)
		word, err := parseWord(&r.rows.Numbers, c.kind, cell, row.Line)
		if err != nil && first == nil { // the other cells may still prove a mark
			first = table.Blame(r.names[c.at], cell, err)
		}
		r.element(c.buffer, agent)[c.word] = word
	}
	if first != nil || r.Check == nil {
		return first
	}
	return r.Check(r.table.Positions[agent])
}

// repeatsHeader is for files that were joined.
func (r *reader) repeatsHeader(row table.Row) bool {
	return strings.EqualFold(row.Cells[0], r.names[0]) && slices.EqualFunc(withoutTrailing(r.rows.AsNames(row)), r.names, strings.EqualFold)
}

func (r *reader) checkUnnamed(row table.Row) error {
	for _, at := range r.columns.unnamed {
		if cell := cellAt(row.Cells, at); cell != "" {
			return fmt.Errorf("column %d holds %.60q, but has no name in the header", at+1, cell)
		}
	}
	return nil
}

func (r *reader) element(buffer, agent int) []uint32 {
	if buffer == positions {
		return words.Of(&r.table.Positions[agent])
	}
	return r.table.Words[buffer][agent*len(r.Buffers[buffer].Kinds):]
}

// grow adds an agent whose words are all zero.
func (r *reader) grow() error {
	t, count := &r.table, len(r.table.Positions)
	if count == cap(t.Positions) {
		if err := r.reserve(min(2*count+1, maxAgents)); err != nil {
			return err
		}
	}
	t.Positions = t.Positions[:count+1]
	for i, held := range t.Words {
		if held != nil {
			t.Words[i] = held[:len(held)+len(r.Buffers[i].Kinds)]
		}
	}
	return nil
}

func (r *reader) reserve(agents int) error {
	t, width := &r.table, words.In[mgl32.Vec3]()
	if len(t.Positions) == maxAgents {
		return fmt.Errorf("there are more than the limit of %d agents", maxAgents)
	}
	for i, held := range t.Words {
		if held != nil {
			width += len(r.Buffers[i].Kinds)
		}
	}
	if r.CheckMemory != nil {
		if err := r.CheckMemory(4 * width * agents); err != nil {
			return fmt.Errorf("after %d agents: %w", len(t.Positions), err)
		}
	}
	t.Positions = append(make([]mgl32.Vec3, 0, agents), t.Positions...)
	for i, held := range t.Words {
		if held != nil {
			t.Words[i] = append(make([]uint32, 0, agents*len(r.Buffers[i].Kinds)), held...)
		}
	}
	return nil
}
