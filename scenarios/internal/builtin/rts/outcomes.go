package rts

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"hash"
	"io"
	"strconv"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

// An outcomeTable is the CSV of --outcomes. The batch's checksum is the hash of its text, whether or not that goes to a file.
type outcomeTable struct {
	csv   *csv.Writer
	hash  hash.Hash
	cells []string // reused
}

// newOutcomeTable takes a writer that may be nil.
func newOutcomeTable(b *file.Battle, to io.Writer) *outcomeTable {
	t := &outcomeTable{hash: sha256.New()}
	text := io.Writer(t.hash)
	if to != nil {
		text = io.MultiWriter(t.hash, to)
	}
	t.csv = csv.NewWriter(text)
	header := []string{"seed", "result", "winner", "frame", "checksum"}
	for _, f := range b.Factions {
		header = append(header, "alive_"+f.Name)
	}
	_ = t.csv.Write(header) // the writer keeps its first error
	return t
}

func (t *outcomeTable) add(r batch.Row) error {
	frame := ""
	if r.Frame >= 0 {
		frame = strconv.Itoa(r.Frame)
	}
	t.cells = append(t.cells[:0], strconv.FormatUint(r.Seed, 10), r.Result, cells.KeepAsText(r.Winner), frame, r.Checksum)
	for _, alive := range r.Alive {
		t.cells = append(t.cells, strconv.Itoa(alive))
	}
	return t.csv.Write(t.cells)
}

// finish writes the rows that are still held.
func (t *outcomeTable) finish() (checksum string, err error) {
	t.csv.Flush()
	return fmt.Sprintf("%.8x", t.hash.Sum(nil)), t.csv.Error()
}
