// Package positions writes and hashes where the actors are.
package positions

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/primitives"
)

// Actors are IDs with positions, by slot.
type Actors = iter.Seq2[primitives.ID, mgl32.Vec3]

// Checksum covers each actor's slot and the bits of its position.
func Checksum(actors Actors) string {
	hash := sha256.New()
	var record [16]byte
	for id, position := range actors {
		binary.LittleEndian.PutUint32(record[:], id.Slot())
		for axis, v := range position {
			binary.LittleEndian.PutUint32(record[4+4*axis:], math.Float32bits(v))
		}
		hash.Write(record[:])
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// Write writes the CSV id,x,y,z in world coordinates.
func Write(w io.Writer, actors Actors, origin mgl64.Vec3, label func(primitives.ID) string) error {
	table := csv.NewWriter(w)
	row := []string{"id", "x", "y", "z"}
	if err := table.Write(row); err != nil {
		return err
	}
	for id, position := range actors {
		row[0] = cells.KeepAsText(label(id))
		for axis, v := range position {
			row[1+axis] = Coordinate(origin[axis], v)
		}
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// Coordinate is the shortest decimal that gives the same float32 once the origin is taken off.
// For a recording that is mostly the very number in the file.
func Coordinate(origin float64, offset float32) string {
	if origin == 0 {
		return strconv.FormatFloat(float64(offset), 'f', -1, 32)
	}
	const maxDecimals = 17
	world := origin + float64(offset)
	for decimals := range maxDecimals {
		text := strconv.FormatFloat(world, 'f', decimals, 64)
		if back, _ := strconv.ParseFloat(text, 64); float32(back-origin) == offset {
			if back == 0 {
				return "0" // not -0
			}
			return text
		}
	}
	return strconv.FormatFloat(world, 'f', -1, 64)
}
