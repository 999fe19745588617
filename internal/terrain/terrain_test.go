package terrain

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const header, rows = "type octile\nheight 3\nwidth 5\nmap\n", "..@.T\nG.W.@\n.S.@.\n"

func paths(t *testing.T, mapText, scenText string) (string, error) {
	dir := t.TempDir()
	for name, text := range map[string]string{"m.map": mapText, "m.scen": scenText} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	m, err := Load(filepath.Join(dir, "m.map"))
	if err == nil {
		err = m.WritePaths(t.Context(), filepath.Join(dir, "m.scen"), &out)
	}
	return out.String(), err
}

func TestPathsCutNoCorner(t *testing.T) {
	got, err := paths(t, "\ufeff"+strings.ReplaceAll(header+rows+"\n", "\n", "\r\n"), "version 1.0\n0 my map.map 5 3 0 0 2 2 0\n0\tm\t5\t3\t3\t0\t3\t0\t0\n")
	if want := "start_x,start_y,goal_x,goal_y,length\n0,0,2,2,3.41421\n3,0,3,0,0.00000\n"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaults(t *testing.T) {
	const scen = "version 1\n"
	for _, c := range [][3]string{
		{"height 3\nmap\n", scen, `m.map:2: "map" is out of place`},
		{"height 99999\n", scen, "m.map:1: a side of"},
		{header + "..@.T\n", scen, "ends after 1 of its 3 rows"},
		{header + rows + ".....\n", scen, "m.map:8: the map has more than its 3 rows"},
		{header + "......\n", scen, "m.map:5: the row has 6 cells"},
		{header + "..x..\n", scen, `m.map:5: 'x' in column 3`},
		{header + rows, "0 m 5 3 0 0 1 1 1\n", "m.scen:1: a .scen file starts with"},
		{header + rows, scen + "0 m 9 9 0 0 1 1 1\n", "m.scen:2: the problem is for a map of 9 by 9"},
		{header + rows, scen + "0 m 5 3 0 0 2 0 1\n", "m.scen:2: (2,0) is blocked"},
		{header + rows, scen + "0 m 5 3 -1 0 1 0 1\n", "outside the map"},
		{header + rows, scen + "0 m 5 3 0 0 3 1 1\n", "the goal (3,1) is unreachable from (0,0)"},
	} {
		if _, err := paths(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestGeneratedGroundIsAllConnected(t *testing.T) {
	m := Generate(image.Pt(100, 70), []image.Rectangle{image.Rect(0, 0, 30, 70)}, rand.New(rand.NewPCG(1, 1)))
	field, err := new(Router).Flow(t.Context(), m, CellGoal(image.Pt(0, 0)))
	if err != nil {
		t.Fatal(err)
	}
	rocks := 0
	for i := range 100 * 70 {
		p := image.Pt(i%100, i/100)
		if m.Open(p) != (field.Way(i) != NoWay) || p.X < 30 && !m.Open(p) {
			t.Fatalf("%v: open is %t, and the way is %d", p, m.Open(p), field.Way(i))
		}
		if m.Open(p) != m.Open(image.Pt(99-p.X, p.Y)) {
			t.Fatalf("%v differs from its mirror image", p)
		}
		if !m.Open(p) {
			rocks++
		}
	}
	if rocks < 50 {
		t.Errorf("only %d cells are rock", rocks)
	}
}

func TestRegionsAndClearanceMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for side := 1; side <= 3; side++ {
		m := newMap(image.Pt(37, 29))
		for index := range uint(37 * 29) {
			if random.IntN(3*side*side) > 0 {
				m.setOpen(index)
			}
		}
		eroded := m.Eroded(side)
		regions := eroded.Regions()
		largest := regions.Largest(m.Bounds())
		goal := Goal{Cells: regions.Nearest(image.Pt(37, 29), m.Bounds(), largest)}
		field, err := new(Router).Flow(t.Context(), eroded, goal)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 37 * 29 {
			p, fits := image.Pt(i%37, i/37), true
			for j := range side * side {
				fits = fits && m.Open(p.Add(image.Pt(j%side, j/side)))
			}
			if eroded.Open(p) != fits || (regions.Of(p) == largest) != (field.Way(i) != NoWay) || (regions.Of(p) != NoRegion) != fits {
				t.Fatalf("side %d at %v: fits is %t, in region %d", side, p, fits, regions.Of(p))
			}
		}
	}
}

func TestNearestListsEveryTie(t *testing.T) {
	m := Plain(image.Pt(8, 8))
	middle := image.Pt(8, 8)
	if got, want := m.Regions().Nearest(middle, m.Bounds(), NoRegion), []image.Point{{3, 3}, {4, 3}, {3, 4}, {4, 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	m.block(image.Rect(3, 1, 5, 7))
	if got, want := m.Regions().Nearest(middle, m.Bounds(), NoRegion), []image.Point{{2, 3}, {5, 3}, {2, 4}, {5, 4}}; !slices.Equal(got, want) {
		t.Errorf("beside a rock: got %v, want %v", got, want)
	}
}

func TestPublishedLengths(t *testing.T) {
	data := os.Getenv("THRONG_DATA")
	if data == "" {
		t.Skip("THRONG_DATA does not name the folder of outside data")
	}
	last := func(line, separator string) float64 {
		v, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndex(line, separator)+1:]), 64)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	for _, name := range []string{"Aftershock", "FireWalker"} {
		var texts [2]string
		for i, suffix := range []string{".map", ".map.scen"} {
			text, err := os.ReadFile(filepath.Join(data, "maps", name+suffix))
			if texts[i] = string(text); err != nil {
				t.Fatal(err)
			}
		}
		out, err := paths(t, texts[0], texts[1])
		got, want := strings.Split(strings.TrimSpace(out), "\n"), strings.Split(strings.TrimSpace(texts[1]), "\n")
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %d of %d lines, %v", name, len(got), len(want), err)
		}
		for i := 1; i < len(want); i++ {
			if math.Abs(last(got[i], ",")-last(want[i], "\t")) > 0.01 {
				t.Errorf("%s: got %s for %s", name, got[i], want[i])
			}
		}
	}
}

func FuzzMapAndProblems(f *testing.F) {
	f.Add("type octile\nheight 2\nwidth 3\nmap\n..T\n@..\n", "version 1\n0 m.map 3 2 0 0 2 1 3\n")
	f.Fuzz(func(t *testing.T, grid, problems string) {
		if out, err := paths(t, grid, problems); (err == nil) != (out != "") {
			t.Errorf("got %v and %q", err, out)
		}
	})
}
