package table

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/textfile"
)

// A header is a line that names columns, though perhaps not all that are needed.
type header struct {
	index     int // among the file's first lines
	columns   Columns
	between   cells.Separator
	inComment bool
}

func (h *header) whole() bool { return h != nil && len(h.columns.lacking()) == 0 }

func readHeader(text string, chosen [roleCount]string) (best header, found bool) {
	comment, inComment := cells.CutComment(text)
	if inComment {
		text = comment
		if label, rest, ok := strings.Cut(text, ": "); ok && !strings.ContainsAny(label, ",;\t") {
			text = rest // as in "# columns: frame id x y"
		}
	}
	fewest := 3 // a line with one usual name is a title
	for _, between := range cells.Separators {
		columns := findColumns(names(between, text), chosen)
		if lacking := len(columns.lacking()); lacking < fewest {
			best, found, fewest = header{columns: columns, between: between, inComment: inComment}, true, lacking
		}
	}
	return best, found
}

// findHeader searches the lines above the data. It prefers more of the needed names, then a line
// that is no comment, then the later one.
func findHeader(lines []textfile.Line, chosen [roleCount]string) (best *header) {
	flaws := func(h *header) int {
		if h.inComment {
			return 2*len(h.columns.lacking()) + 1
		}
		return 2 * len(h.columns.lacking())
	}
	for i, line := range lines {
		if !cells.IsComment(line.Text) && (isAllData(line.Text) || best.whole() && looksLikeData(line.Text)) {
			break
		}
		if h, ok := readHeader(line.Text, chosen); ok && (best == nil || flaws(&h) <= flaws(best)) {
			h.index, best = i, &h
		}
	}
	return best
}

// looksLikeData wants a time and two coordinates, in any columns.
func looksLikeData(text string) bool {
	return slices.ContainsFunc(cells.Separators, func(between cells.Separator) bool { return countNumeric(between.Cells(text)...) >= 3 })
}

// firstData is the line to blame for a file that cannot be read.
func firstData(lines []textfile.Line) textfile.Line {
	at := slices.IndexFunc(lines, func(line textfile.Line) bool { return !cells.IsComment(line.Text) && looksLikeData(line.Text) })
	return lines[max(at, 0)]
}

// isAllData tells a row from a title with numbers in it: a row has at most its id in words.
func isAllData(text string) bool {
	return slices.ContainsFunc(cells.Separators, func(between cells.Separator) bool {
		fields := slices.DeleteFunc(between.Cells(text), func(cell string) bool { return cell == "" })
		return len(fields) >= 4 && countNumeric(fields...) >= len(fields)-1
	})
}

func (r *Reader) checkHeader(lines []textfile.Line, h *header) error {
	if h == nil || h.inComment && len(h.columns.lacking()) > 1 {
		return r.file.Errorf(firstData(lines).Number, "no header above the data names the frame, id, x and y: %s, or name them, as in --columns time=T,id=I,x=X,y=Y", byPosition)
	}
	number := lines[h.index].Number
	if lacking := h.columns.lacking(); len(lacking) > 0 {
		return r.file.Errorf(number, "%w", h.columns.adviseLacking(lacking[0]))
	}
	if err := h.columns.ambiguity(); err != nil {
		return r.file.Errorf(number, "%w", err)
	}
	return nil
}

// names splits a header, where "x [m]" is one name even among spaces.
func names(between cells.Separator, line string) []string {
	return slices.DeleteFunc(between.Cells(line), func(cell string) bool {
		return between == cells.Spaces && strings.IndexAny(cell, "([") == 0
	})
}
