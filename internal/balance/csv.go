package balance

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/throng/throng/internal/cells"
)

// WriteCSV has a row for each finished cell, so two for each pair.
func (s *Study) WriteCSV(w io.Writer) error {
	rows := [][]string{{"type", "against", "battles", "wins", "losses", "win_rate"}}
	for row := range s.Types {
		for _, c := range s.row(row) {
			rows = append(rows, []string{
				cells.KeepAsText(c.own.Name), cells.KeepAsText(c.enemy.Name),
				strconv.Itoa(c.Battles), strconv.Itoa(c.won()), strconv.Itoa(c.lost()),
				strconv.FormatFloat(c.rate().Share, 'f', 6, 64),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
