// Package terrain holds grid maps, and the flow fields that lead across them.
package terrain

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/textfile"
)

// MaxSide bounds a map's width and height, so that float32 holds every position on it exactly.
const MaxSide = 8192

const (
	maxFileBytes = 72 << 20 // the largest map, with CRLF
	maxLines     = 1_000_000
)

// A Map is square cells, with (0, 0) at the top left.
type Map struct {
	Size image.Point
	open []uint32 // a bit for each cell, row by row
}

func newMap(size image.Point) *Map { return &Map{size, make([]uint32, (size.X*size.Y+31)/32)} }

// FromBits undoes [Map.Bits], and keeps their memory.
func FromBits(size image.Point, open []uint32) (*Map, error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return nil, fmt.Errorf("it cannot be %d by %d cells: a side has 1 to %d", size.X, size.Y, MaxSide)
	}
	words := (size.X*size.Y + 31) / 32
	if len(open) < words {
		return nil, fmt.Errorf("its %d by %d cells have only %d bits", size.X, size.Y, 32*len(open))
	}
	return &Map{size, open[:words]}, nil
}

func (m *Map) index(p image.Point) uint { return uint(p.Y*m.Size.X + p.X) }

func (m *Map) isOpen(index uint) bool { return m.open[index/32]>>(index%32)&1 != 0 }

func (m *Map) setOpen(index uint) { m.open[index/32] |= 1 << (index % 32) }

// Bounds holds every cell.
func (m *Map) Bounds() image.Rectangle { return image.Rectangle{Max: m.Size} }

// Open reports whether a cell is on the map and can be walked on.
func (m *Map) Open(p image.Point) bool { return p.In(m.Bounds()) && m.isOpen(m.index(p)) }

// CheckCell says why a unit cannot stand in a cell.
func (m *Map) CheckCell(p image.Point) error {
	if !p.In(m.Bounds()) {
		return fmt.Errorf("%v is outside the map, which is %d by %d", p, m.Size.X, m.Size.Y)
	}
	if !m.Open(p) {
		return fmt.Errorf("%v is blocked", p)
	}
	return nil
}

// Bits has a bit for each cell, row by row, set if it is open. It is the map's own memory.
func (m *Map) Bits() []uint32 { return m.open }

// eachLine calls a function for each line that is not blank, and puts the file and line in front of
// its error.
func eachLine(path string, take func(text string) error) error {
	return textfile.ReadFile(path, maxFileBytes, func(file *textfile.Reader) error {
		file.AllowAnyExpansion()
		return file.Each(func(line textfile.Line) error {
			if line.Number > maxLines {
				return fmt.Errorf("the file has more lines than the limit of %d", maxLines)
			}
			if text := strings.TrimSpace(line.Text); text != "" {
				return take(text)
			}
			return nil
		})
	})
}

// Load reads a map in Moving AI's format.
func Load(path string) (*Map, error) {
	var m *Map
	var size image.Point
	rows := 0
	err := eachLine(path, func(text string) (err error) {
		if m != nil {
			rows++
			return m.readRow(text, rows-1)
		}
		switch words := strings.Fields(strings.ToLower(text)); {
		case slices.Equal(words, []string{"type", "octile"}):
		case len(words) == 2 && words[0] == "width":
			size.X, err = parseSide(words[1])
		case len(words) == 2 && words[0] == "height":
			size.Y, err = parseSide(words[1])
		case len(words) == 1 && words[0] == "map" && size.X > 0 && size.Y > 0:
			m = newMap(size)
		default:
			err = fmt.Errorf("%.40q is out of place: a map starts with `type octile`, `height H`, `width W` and `map`", text)
		}
		return err
	})
	if err == nil && m == nil {
		err = fmt.Errorf("%s has no line `map`, so it is not a Moving AI map", path)
	} else if err == nil && rows < size.Y {
		err = fmt.Errorf("%s: the map ends after %d of its %d rows", path, rows, size.Y)
	}
	return m, err
}

func parseSide(text string) (int, error) {
	side, err := strconv.Atoi(text)
	if err != nil || side < 1 || side > MaxSide {
		return 0, fmt.Errorf("a side of %.40q is not a whole number from 1 to %d", text, MaxSide)
	}
	return side, nil
}

func (m *Map) readRow(text string, y int) error {
	if y >= m.Size.Y {
		return fmt.Errorf("the map has more than its %d rows", m.Size.Y)
	}
	for x, cell := range text {
		switch cell {
		case '.', 'G', 'S':
			if x < m.Size.X {
				m.setOpen(m.index(image.Pt(x, y)))
			}
		case '@', 'O', 'T', 'W':
		default:
			return fmt.Errorf("%q in column %d is no terrain: . G and S are open, and @ O T and W are not", cell, x+1)
		}
	}
	if len(text) != m.Size.X {
		return fmt.Errorf("the row has %d cells, but the width is %d", len(text), m.Size.X)
	}
	return nil
}
