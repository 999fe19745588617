package terrain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

type problem struct {
	start, goal image.Point
	length      float64 // negative if there is no way
}

// WritePaths solves the problems in one of Moving AI's .scen files, and writes a CSV of them.
func (m *Map) WritePaths(ctx context.Context, path string, w io.Writer) error {
	problems, err := m.readProblems(path)
	if err != nil {
		return err
	}
	var workers sync.WaitGroup
	for first, count := 0, min(runtime.GOMAXPROCS(0), 8, len(problems)); first < count; first++ {
		workers.Go(func() {
			s := newSearch(m)
			for i := first; i < len(problems) && s.run(ctx, CellGoal(problems[i].goal), problems[i].start) == nil; i += count {
				problems[i].length = s.length(problems[i].start)
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	text := []byte("start_x,start_y,goal_x,goal_y,length\n")
	for i, p := range problems {
		if p.length < 0 {
			return fmt.Errorf("%s: in problem %d, the goal %v is unreachable from %v", path, i+1, p.goal, p.start)
		}
		text = fmt.Appendf(text, "%d,%d,%d,%d,%.5f\n", p.start.X, p.start.Y, p.goal.X, p.goal.Y, p.length)
	}
	_, err = w.Write(text)
	return err
}

func (m *Map) readProblems(path string) (problems []problem, err error) {
	versioned := false
	err = eachLine(path, func(text string) error {
		cells := strings.Fields(text)
		if !versioned {
			if versioned = true; len(cells) != 2 || !strings.EqualFold(cells[0], "version") || cells[1] != "1" && cells[1] != "1.0" {
				return errors.New("a .scen file starts with `version 1`")
			}
			return nil
		}
		if len(cells) < 9 {
			return fmt.Errorf("the row has %d of its 9 cells: bucket, map, width, height, start x and y, goal x and y, length", len(cells))
		}
		var v [6]int
		for i, cell := range cells[len(cells)-7:][:6] { // from the end, since the map's name may have spaces
			if v[i], err = strconv.Atoi(cell); err != nil {
				return fmt.Errorf("%.40q is not a whole number", cell)
			}
		}
		if size := image.Pt(v[0], v[1]); size != m.Size {
			return fmt.Errorf("the problem is for a map of %d by %d, but this one is %d by %d", size.X, size.Y, m.Size.X, m.Size.Y)
		}
		p := problem{image.Pt(v[2], v[3]), image.Pt(v[4], v[5]), -1}
		problems = append(problems, p)
		return cmp.Or(m.CheckCell(p.start), m.CheckCell(p.goal))
	})
	if err == nil && !versioned {
		err = fmt.Errorf("%s is empty", path)
	}
	return problems, err
}
