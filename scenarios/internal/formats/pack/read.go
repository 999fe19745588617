package pack

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"unsafe"

	"github.com/google/uuid"

	"github.com/throng/throng/internal/parallel"
)

// A Pack keeps 24 bytes in memory for a record, and 32 for a cell. It is safe for concurrent use.
type Pack struct {
	Manifest
	Digest [sha256.Size]byte // of the head, which covers all the rest

	name           string
	file           io.ReaderAt
	cells          []cell // with one more, where the last ends
	byPath, byGUID index
}

type cell struct {
	offset          int64
	place           Place
	first, checksum uint32
}

// Open reads all but the cells. The name is for messages.
func Open(name string, file io.ReaderAt, size int64) (*Pack, error) {
	p := &Pack{name: name, file: file}
	if err := p.readFront(io.NewSectionReader(file, 0, size)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if at := sort.Search(p.Cells, func(i int) bool { return p.cells[i+1].offset > size }); at < p.Cells {
		return nil, p.fault(at, errCutShort)
	}
	if extra := size - p.cells[p.Cells].offset; extra > 0 {
		return nil, fmt.Errorf("%s: %d bytes follow the last cell", name, extra)
	}
	return p, nil
}

var (
	errCutShort = errors.New("is missing, as the file is cut short")
	errDamaged  = errors.New("is damaged")
)

func (p *Pack) readFront(file *io.SectionReader) error {
	next := func(what string, size int) ([]byte, error) {
		if at, _ := file.Seek(0, io.SeekCurrent); int64(size) > file.Size()-at {
			return nil, fmt.Errorf("%s %w before the first cell", what, errCutShort)
		}
		data := make([]byte, size)
		_, err := io.ReadFull(file, data)
		return data, err
	}
	preamble, err := next("the pack's head", preambleBytes)
	if err != nil {
		return err
	}
	d := decoder{data: string(preamble)}
	if d.take(len(Magic)) != Magic {
		return fmt.Errorf("the pack's head %w", errDamaged)
	}
	if got := d.whole(4); got != version {
		return fmt.Errorf("this throng reads packs of version %d, not %d", version, got)
	}
	head, err := next("the table of cells", int(d.whole(4)))
	if err != nil {
		return err
	}
	indexChecksum, sound := uint32(0), checksum(head) == uint32(d.whole(4))
	if sound {
		indexChecksum, sound = p.decodeHead(head)
	}
	if !sound {
		return fmt.Errorf("the table of cells %w", errDamaged)
	}
	indexes, err := next("the index", 2*p.Records*keyBytes)
	if err != nil {
		return err
	}
	if checksum(indexes) != indexChecksum {
		return fmt.Errorf("the index %w", errDamaged)
	}
	p.byPath, p.byGUID, p.Digest = indexes[:len(indexes)/2], indexes[len(indexes)/2:], sha256.Sum256(head)
	return nil
}

func (p *Pack) decodeHead(head []byte) (indexChecksum uint32, sound bool) {
	d := decoder{data: string(head)}
	d.require(json.Unmarshal([]byte(d.text()), &p.Manifest) == nil)
	indexChecksum = uint32(d.whole(4))
	d.require(p.CellSize > 0 && p.CellSize <= MaxLength && 0 <= p.Records && p.Records <= MaxRecords)
	if d.require(0 <= p.Streamed && p.Streamed <= p.Placed && p.Placed <= p.Cells && p.Cells == len(d.data)/cellBytes); d.broken {
		return 0, false
	}
	p.cells = make([]cell, p.Cells+1)
	first, offset := 0, int64(preambleBytes+len(head)+2*p.Records*keyBytes)
	for i := range p.Cells {
		place := Place{int32(d.whole(4)), int32(d.whole(4)), int32(d.whole(4))}
		count, size := int(d.whole(4)), int64(d.whole(4))
		p.cells[i] = cell{offset, place, uint32(first), uint32(d.whole(4))}
		d.require(slices.Min(place[:]) >= -MaxCell && slices.Max(place[:]) <= MaxCell)
		d.require(count > 0 && int64(count) <= size/minRecordBytes)
		d.require(i == 0 || i >= p.Streamed || p.cells[i-1].place.Compare(place) < 0)
		first, offset = first+count, offset+size
	}
	p.cells[p.Cells] = cell{offset: offset, first: uint32(first)}
	return indexChecksum, !d.broken && first == p.Records
}

func (p *Pack) fault(at int, err error) error {
	if at >= p.Placed {
		return fmt.Errorf("%s: the cell of assets number %d %w", p.name, at-p.Placed, err)
	}
	return fmt.Errorf("%s: cell %v %w", p.name, p.cells[at].place, err)
}

// Read returns a cell's records.
func (p *Pack) Read(at int) ([]Record, error) { return p.read(at, func() {}) }

// ReadPolitely is Read for the background. It often offers its core to other threads, such as the
// driver's, which a frame may be waiting for.
func (p *Pack) ReadPolitely(at int) ([]Record, error) { return p.read(at, parallel.YieldThread) }

func (p *Pack) read(at int, pause func()) ([]Record, error) {
	const recordsBetweenPauses = 512
	c := p.cells[at]
	data := make([]byte, p.cells[at+1].offset-c.offset)
	if n, err := p.file.ReadAt(data, c.offset); n < len(data) && errors.Is(err, io.EOF) {
		return nil, p.fault(at, errCutShort)
	} else if n < len(data) {
		return nil, p.fault(at, fmt.Errorf("cannot be read: %w", err))
	}
	if checksum(data) != c.checksum {
		return nil, p.fault(at, fmt.Errorf("%w: its checksum is wrong", errDamaged))
	}
	d := decoder{data: unsafe.String(unsafe.SliceData(data), len(data)), records: uint32(p.Records)}
	records := make([]Record, p.Count(at))
	for i := range records {
		if i%recordsBetweenPauses == 0 {
			pause()
		}
		d.record(&records[i])
	}
	if d.broken || d.data != "" {
		return nil, p.fault(at, errDamaged)
	}
	return records, nil
}

// Place is where a cell lies.
func (p *Pack) Place(at int) Place { return p.cells[at].place }

// First is the number of a cell's first record.
func (p *Pack) First(at int) uint32 { return p.cells[at].first }

// Count is how many records a cell has.
func (p *Pack) Count(at int) int { return int(p.cells[at+1].first - p.cells[at].first) }

// Locate finds the cell that has a record.
func (p *Pack) Locate(number uint32) int {
	return sort.Search(p.Cells, func(i int) bool { return p.cells[i+1].first > number })
}

// Within calls visit for each streamed cell of a box. It leaps over the others, so a large box in
// a sparse world costs no more than the cells that exist.
func (p *Pack) Within(low, high Place, visit func(at int)) {
	seek := func(from Place) int {
		return sort.Search(p.Streamed, func(i int) bool { return p.cells[i].place.Compare(from) >= 0 })
	}
	for at := seek(low); at < p.Streamed && p.cells[at].place[0] <= high[0]; {
		switch c := p.cells[at].place; {
		case c[1] < low[1]:
			at = seek(Place{c[0], low[1], low[2]})
		case c[1] > high[1]:
			at = seek(Place{c[0] + 1, low[1], low[2]})
		case c[2] < low[2]:
			at = seek(Place{c[0], c[1], low[2]})
		case c[2] > high[2]:
			at = seek(Place{c[0], c[1] + 1, low[2]})
		default:
			visit(at)
			at++
		}
	}
}

// FindPath returns the number of the record with just that path.
func (p *Pack) FindPath(path string) (uint32, bool) { return p.byPath.find([]byte(path)) }

// FindGUID is FindPath for a GUID.
func (p *Pack) FindGUID(guid uuid.UUID) (uint32, bool) { return p.byGUID.find(guid[:]) }

// An index has hashes in ascending order, each with its record's number.
type index []byte

func (x index) find(name []byte) (number uint32, found bool) {
	wanted, keys := hash(name), len(x)/keyBytes
	at := sort.Search(keys, func(i int) bool { return order.Uint64(x[i*keyBytes:]) >= wanted })
	if at == keys || order.Uint64(x[at*keyBytes:]) != wanted {
		return 0, false
	}
	number = order.Uint32(x[at*keyBytes+8:])
	return number, int(number) < keys
}
