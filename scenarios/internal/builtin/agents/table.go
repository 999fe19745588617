package agents

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/formats/roster"
)

// readTable gives the run its actors, and its buffers their first contents.
func (p *planner) readTable(run *define.Run, s *space) (*roster.Table, error) {
	options := roster.Options{Decimal: p.decimal, Check: s.checkStart, CheckMemory: run.CheckMemory}
	var buffers []*compute.Buffer
	for i, b := range run.Buffers {
		if b.Per == primitives.Actors {
			buffers = append(buffers, &run.Buffers[i])
			options.Buffers = append(options.Buffers, roster.Buffer{Name: b.Name, Kinds: b.Kinds(run.Passes)})
		}
	}
	table, err := roster.Read(p.from, options)
	if err != nil {
		return nil, err
	}
	if run.Named("actors") && run.Actors != len(table.Positions) {
		return nil, fmt.Errorf("`actors` is %d, but %s has %d and takes its place: leave `actors` out", run.Actors, p.from, len(table.Positions))
	}
	run.Actors = len(table.Positions)
	for i, b := range buffers {
		if table.Words[i] == nil {
			continue
		}
		if b.Clear || len(b.Data) > 0 {
			return nil, fmt.Errorf("%s has a column for the buffer %q, so that can have neither `clear` nor `floats`", p.from, b.Name)
		}
		b.Data = table.Words[i]
	}
	for i, position := range table.Positions {
		table.Positions[i] = s.wrapped(position)
	}
	return table, nil
}

// span is what a grid should cover: the box, or any more that these take.
func (s *space) span(positions []mgl32.Vec3) mgl32.Vec3 {
	span := s.size
	if len(positions) == 0 {
		return span
	}
	for axis := range span {
		along := func(a, b mgl32.Vec3) int { return cmp.Compare(a[axis], b[axis]) }
		span[axis] = max(span[axis], slices.MaxFunc(positions, along)[axis]-slices.MinFunc(positions, along)[axis])
	}
	return span
}
