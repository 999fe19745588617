package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
)

// Blame names a bad cell and its column. The cause follows the cell, as [cells.ErrNotNumber] does.
func Blame(column, cell string, cause error) error {
	if cell == "" {
		return fmt.Errorf("the %q cell is empty", column)
	}
	return fmt.Errorf("in column %q, %.60q %w", column, cell, cause)
}

// CheckComment is for a table whose first column is text. It refuses to drop what may be a row that starts like a comment.
func (r *Reader) CheckComment(line string, isRow func(cells []string) bool) error {
	comment, isComment := cells.CutComment(line)
	if !isComment || strings.IndexAny(comment, " \t") == 0 {
		return nil
	}
	if fields := r.between.Cells(line); isRow(fields) {
		return fmt.Errorf("%q could be an id or could start a comment: quote the id, or put a space after the comment's mark", fields[0])
	}
	return nil
}

var totals = []string{"total", "totals", "grand total", "sum", "average", "mean"}

// IsTotal knows the first cell of the row that a spreadsheet adds under the others.
func IsTotal(cell string) bool {
	return slices.ContainsFunc(totals, func(word string) bool { return strings.EqualFold(word, cell) })
}
