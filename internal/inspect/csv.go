package inspect

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/layout"
)

// WriteCSV writes a buffer with a row for each live slot, or for each element of a fixed one. The first
// column is id, which is the slot unless label is set.
func WriteCSV(c *capture.Capture, w io.Writer, name string, label func(slot int) string) error {
	b := c.Find(name)
	if b == nil {
		return fmt.Errorf("the capture has no buffer %q", name)
	}
	if label == nil {
		label = strconv.Itoa
	}
	kinds := layout.Element(b.Layout).Kinds()
	row := append([]string{"id"}, ColumnNames(name, len(kinds))...)
	table, elements := csv.NewWriter(w), viewOf(b)
	err := table.Write(row)
	alive, _ := liveness(c, b.Per)
	for slot := 0; slot < elements.slots && err == nil; slot++ {
		if alive(slot) {
			clear(row)
			row[0] = cells.KeepAsText(label(slot))
			for i, word := range elements.at(slot) {
				row[1+i] = formatWord(kinds[i], word)
			}
			err = table.Write(row)
		}
	}
	table.Flush()
	return table.Error()
}

// ColumnNames are those of the words of a buffer's element. They are numbered if there are several, or if one would be a second id.
func ColumnNames(buffer string, words int) []string {
	names := make([]string, words)
	for i := range names {
		if names[i] = cells.KeepAsText(buffer); words > 1 || buffer == "id" {
			names[i] += "_" + strconv.Itoa(i)
		}
	}
	return names
}
