package terrain

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// Plain has no blocked cell.
func Plain(size image.Point) *Map {
	m := newMap(size)
	for i := range m.open {
		m.open[i] = math.MaxUint32
	}
	return m
}

// WidestRock is the longest side of one that Generate makes.
const WidestRock = 6

// Generate scatters rocks over open ground, but not in the bare areas. The right half mirrors the left, so that neither
// side has an advantage. Each rock keeps within a tile of its own, so every open cell can be reached.
func Generate(size image.Point, bare []image.Rectangle, random *rand.Rand) *Map {
	const tile, gap, narrowestRock = 12, 2, 2
	side := func() int { return narrowestRock + random.IntN(WidestRock-narrowestRock+1) }
	offset := func(side int) int { return gap + random.IntN(tile-2*gap-side+1) }
	m := Plain(size)
	for y := size.Y % tile / 2; y+tile <= size.Y; y += tile {
		for x := size.X/2 - tile; x >= 0; x -= tile {
			rock := image.Rect(0, 0, side(), side())
			rock = rock.Add(image.Pt(x+offset(rock.Dx()), y+offset(rock.Dy())))
			mirrored := image.Rect(size.X-rock.Max.X, rock.Min.Y, size.X-rock.Min.X, rock.Max.Y)
			hasRock := random.IntN(3) > 0
			if hasRock && !slices.ContainsFunc(bare, rock.Overlaps) && !slices.ContainsFunc(bare, mirrored.Overlaps) {
				m.block(rock)
				m.block(mirrored)
			}
		}
	}
	return m
}

func (m *Map) block(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			index := m.index(image.Pt(x, y))
			m.open[index/32] &^= 1 << (index % 32)
		}
	}
}
