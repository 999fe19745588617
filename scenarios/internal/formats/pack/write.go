package pack

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
)

// A Writer takes a world's cells in order, and holds only their indexes in memory.
type Writer struct {
	file           io.WriterAt
	head, table    []byte
	byPath, byGUID []key
	end            int64
	buffer         []byte
}

type key struct {
	high, low, number uint32 // halves of the hash, so that there is no padding
}

func (k key) hash() uint64 { return uint64(k.high)<<32 | uint64(k.low) }

func newKey(name []byte, number int) key {
	h := hash(name)
	return key{uint32(h >> 32), uint32(h), uint32(number)}
}

// NewWriter expects as many cells and records as the manifest says.
func NewWriter(file io.WriterAt, m Manifest) (*Writer, error) {
	text, err := json.Marshal(m)
	w := &Writer{file: file, head: appendText(nil, string(text)), byPath: make([]key, 0, m.Records), byGUID: make([]key, 0, m.Records)}
	w.end = int64(preambleBytes + len(w.head) + 4 + m.Cells*cellBytes + 2*m.Records*keyBytes)
	return w, err
}

// Add writes the next cell.
func (w *Writer) Add(place Place, records []Record) error {
	w.buffer = w.buffer[:0]
	for i := range records {
		r, number := &records[i], len(w.byPath)
		w.buffer = r.appendTo(w.buffer)
		w.byPath, w.byGUID = append(w.byPath, newKey([]byte(r.Path), number)), append(w.byGUID, newKey(r.GUID[:], number))
	}
	if len(w.buffer) > math.MaxInt32 {
		return fmt.Errorf("cell %v takes over 2 GiB: lower cell_size", place)
	}
	for _, v := range []uint32{uint32(place[0]), uint32(place[1]), uint32(place[2]), uint32(len(records)), uint32(len(w.buffer)), checksum(w.buffer)} {
		w.table = order.AppendUint32(w.table, v)
	}
	_, err := w.file.WriteAt(w.buffer, w.end)
	w.end += int64(len(w.buffer))
	return err
}

// Finish writes all that comes before the cells.
func (w *Writer) Finish() error {
	sum := crc32.New(castagnoli)
	indexes := bufio.NewWriterSize(io.MultiWriter(sum, io.NewOffsetWriter(w.file, int64(preambleBytes+len(w.head)+4+len(w.table)))), 1<<16)
	for _, keys := range [][]key{w.byPath, w.byGUID} {
		slices.SortFunc(keys, func(a, b key) int { return cmp.Compare(a.hash(), b.hash()) })
		for i, k := range keys {
			if i > 0 && keys[i-1].hash() == k.hash() {
				return fmt.Errorf("actors %d and %d have paths or GUIDs with the same hash: change one", keys[i-1].number, k.number)
			}
			w.buffer = order.AppendUint32(order.AppendUint64(w.buffer[:0], k.hash()), k.number)
			_, _ = indexes.Write(w.buffer) // Flush returns the error
		}
	}
	if err := indexes.Flush(); err != nil {
		return err
	}
	head := append(order.AppendUint32(w.head, sum.Sum32()), w.table...)
	front := []byte(Magic)
	for _, v := range []uint32{version, uint32(len(head)), checksum(head)} {
		front = order.AppendUint32(front, v)
	}
	_, err := w.file.WriteAt(append(front, head...), 0)
	return err
}
