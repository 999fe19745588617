package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/textfile"
	"github.com/throng/throng/profiling/internal/runs"
)

const (
	maxBytes   = 1 << 30
	maxEntries = 20_000 // the fit takes the square of that
)

// Read returns the entries in the order in which they were added.
func Read(path string) (entries []Entry, err error) {
	err = textfile.ReadFile(path, maxBytes, func(file *textfile.Reader) error {
		return file.Each(func(line textfile.Line) error {
			if strings.TrimSpace(line.Text) == "" {
				return nil
			} else if len(entries) == maxEntries {
				return fmt.Errorf("there are more than the limit of %d entries: move the oldest to another file", maxEntries)
			}
			e, err := parse(line.Text)
			entries = append(entries, e)
			return err
		})
	})
	return entries, err
}

func parse(line string) (e Entry, err error) {
	if strings.HasPrefix(line, "<<<<<<<") {
		return e, errors.New("this is a merge conflict: keep the lines of both sides")
	}
	if err := runs.ParseJSON([]byte(line), &e); err != nil {
		return e, fmt.Errorf("this is not an entry of a history: %w", err)
	}
	isDamaged := func(c Case) bool {
		return c.Name == "" || slices.ContainsFunc(c.Metrics, func(f Figure) bool { return f.Value < 0 || f.Metric.Column == "" })
	}
	if e.Commit == "" || len(e.Cases) == 0 && e.Accept == nil || slices.ContainsFunc(e.Cases, isDamaged) {
		return e, errors.New("the entry is damaged: it needs a commit, and named cases with values from 0 up or an acceptance")
	}
	return e, nil
}

// Line is an entry as the file has it.
func (e Entry) Line() ([]byte, error) {
	line, err := json.Marshal(e)
	if err == nil && len(line) >= textfile.MaxLineBytes {
		err = fmt.Errorf("%d cases are too many for one line of a history: add each shard by itself", len(e.Cases))
	}
	return append(line, '\n'), err
}
