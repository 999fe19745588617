// Package roster reads the agents that a run starts with: a row for each, with its position and its elements
// of the run's per-actor buffers.
//
// Package table finds the header and splits the rows. This one knows what they mean. Columns have the names that
// --positions and --buffer-csv write, so those files read back to the same bits.
// What is ambiguous or wrong is an error with the file, the line and the cause.
package roster

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/table"
	"github.com/throng/throng/internal/words"
)

// A Buffer is one that columns may fill.
type Buffer struct {
	Name  string
	Kinds string // a letter f, i or u for each word of an element
}

// Options say what a file may hold.
type Options struct {
	Buffers []Buffer
	Decimal cells.Mark // messages call it --decimal

	// Check may refuse a position. Its error gets the file and line. It may see a row twice, and may be nil.
	Check func(position mgl32.Vec3) error
	// CheckMemory is asked whether so much more will fit, before the table grows. It may be nil.
	CheckMemory func(bytes int) error
}

// A Table has the agents in the file's order.
type Table struct {
	Positions []mgl32.Vec3
	Words     [][]uint32 // by Options.Buffers, an element for each agent; nil if no column names that buffer
	Warnings  []string
}

// Read reads a whole file.
func Read(path string, options Options) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t, err := table.Read(path, file, options.Decimal, func(rows *table.Reader) (*Table, error) {
		rows.Numbers.DoubtsPoints = true
		r := &reader{Options: options, path: path, rows: rows}
		return &r.table, r.read()
	})
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	return t, nil
}

// Digest is a hash of the values, however the file spelt them. A column of zeros is as good as none.
func (t *Table) Digest() []byte {
	hash := sha256.New()
	add := func(label int, values []uint32) {
		const wordsAtOnce = 1 << 14
		_ = binary.Write(hash, binary.LittleEndian, []int64{int64(label), int64(len(values))}) // a hash cannot fail
		for chunk := range slices.Chunk(values, wordsAtOnce) {
			_ = binary.Write(hash, binary.LittleEndian, chunk)
		}
	}
	add(positions, words.OfSlice(t.Positions))
	for buffer, values := range t.Words {
		if slices.ContainsFunc(values, func(word uint32) bool { return word != 0 }) {
			add(buffer, values)
		}
	}
	return hash.Sum(nil)
}
