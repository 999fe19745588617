package levels

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scenarios/internal/formats/pack"
)

// assetsInACell keeps down what is read for the sake of one asset.
const assetsInACell = 64

// The sections of a pack.
const (
	streamed = iota
	placed
	assets
)

type cellKey struct {
	section int
	place   pack.Place
}

// Compile writes a world that has no faults as a pack.
func (k *Linked) Compile(file io.WriterAt) error {
	w := k.world
	m := pack.Manifest{CellSize: w.cellSize, Roots: namesOf(w.roots), Levels: k.Levels(), Redirects: w.redirects}
	cells, keys := k.sortIntoCells()
	for _, key := range keys {
		for _, it := range cells[key] {
			it.number = uint32(m.Records)
			m.Records++
		}
		if m.Cells++; key.section <= placed {
			m.Placed++
		}
		if key.section == streamed {
			m.Streamed++
		}
	}
	writer, err := pack.NewWriter(file, m)
	var records []pack.Record
	for _, key := range keys {
		records = records[:0]
		for _, it := range cells[key] {
			records = append(records, it.compile())
		}
		if err == nil {
			err = writer.Add(key.place, records)
		}
	}
	if err != nil {
		return err
	}
	return writer.Finish()
}

// sortIntoCells orders by path within a cell, so that the order of lines in a file changes no run.
func (k *Linked) sortIntoCells() (cells map[cellKey][]*item, keys []cellKey) {
	cells = map[cellKey][]*item{}
	assetCount := 0
	for _, it := range slices.SortedFunc(k.items, func(a, b *item) int { return cmp.Compare(a.Path, b.Path) }) {
		key := cellKey{placed, pack.PlaceOf(it.Position, k.world.cellSize)}
		if it.Is(pack.Asset) {
			key = cellKey{assets, pack.Place{int32(assetCount / assetsInACell)}}
			assetCount++
		} else if slices.Contains(k.world.roots, it.level) {
			key.section = streamed
		}
		if cells[key] == nil {
			keys = append(keys, key)
		}
		cells[key] = append(cells[key], it)
	}
	slices.SortFunc(keys, func(a, b cellKey) int { return cmp.Or(a.section-b.section, a.place.Compare(b.place)) })
	return cells, keys
}

// compile rewrites the tracked paths by the redirects, and works out the bounds.
func (it *item) compile() pack.Record {
	r := it.Record
	r.Refs, r.Radius = slices.Clone(r.Refs), reach(r.Parts)
	for i, target := range it.targets {
		if target == nil {
			continue
		}
		if r.Refs[i].Target = target.Path; r.Refs[i].Kind == pack.Hard {
			if r.Refs[i].Number = target.number; target.Is(pack.Asset) {
				r.Radius = max(r.Radius, reach(target.Parts))
			}
		}
	}
	r.Radius *= stretch(r.Scale)
	return r
}

func reach(parts []pack.Part) (radius float32) {
	for _, p := range parts {
		radius = max(radius, p.Position.Len()+float32(p.Radius*stretch(p.Scale)))
	}
	return radius
}

func stretch(scale mgl32.Vec3) (most float32) {
	for _, v := range scale {
		most = max(most, float32(math.Abs(float64(v))))
	}
	return cmp.Or(most, 1)
}
