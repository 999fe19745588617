// Package pack is the file that holds a whole world, in cells that are read one at a time.
//
// In order, and little-endian, it has: the magic, a version, and the head's length and checksum; the
// head, which is a manifest in JSON, the indexes' checksum and a table of cells; an index by path
// and one by GUID; and the cells. Checksums are CRC-32C. The cells come last, so that a file that is
// cut short can still name the first one that it lacks.
//
// A record's number is its place in the file.
package pack

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// Magic starts every pack. As in PNG, a transfer in text mode would change it.
	Magic   = "\x89THRONG\r\n\x1a\n\x00"
	version = 1

	preambleBytes = len(Magic) + 12
	cellBytes     = 24
	keyBytes      = 12 // of an index: a hash and a number

	// MaxRecords bounds a world's actors and assets.
	MaxRecords = 1<<31 - 1
	// MaxCell bounds a cell's coordinates.
	MaxCell = 1 << 30
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// hash stands for a path or a GUID in an index, so that finding a record reads no cell.
func hash(key []byte) uint64 {
	sum := sha256.Sum256(key)
	return order.Uint64(sum[:])
}

// A Manifest is what a world has besides its records.
type Manifest struct {
	CellSize  float64           `json:"cell_size"`
	Roots     []string          `json:"roots"`
	Levels    []string          `json:"levels"`
	Redirects map[string]string `json:"redirects"`

	Records int `json:"records"`
	// The cells of the root levels come first, then those of the other levels, and then groups of assets.
	Streamed int `json:"streamed"`
	Placed   int `json:"placed"`
	Cells    int `json:"cells"`
}

// A Place is a cell's coordinates. It spans from CellSize times those to the next.
type Place [3]int32

// PlaceOf finds the cell of a point. Past the limit it gives the outermost.
func PlaceOf(point mgl64.Vec3, cellSize float64) (p Place) {
	for axis, v := range point {
		p[axis] = int32(max(-MaxCell, min(math.Floor(v/cellSize), MaxCell)))
	}
	return p
}

// Compare orders by x, then y, then z, as the streamed cells are.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]), cmp.Compare(p[2], q[2]))
}

// Corner is the cell's lowest point.
func (p Place) Corner(cellSize float64) mgl64.Vec3 {
	return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}.Mul(cellSize)
}

func (p Place) String() string { return fmt.Sprintf("(%d, %d, %d)", p[0], p[1], p[2]) }
