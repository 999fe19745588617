package roster

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/expect"
	"github.com/throng/throng/internal/inspect"
	"github.com/throng/throng/internal/textfile"
	"github.com/throng/throng/primitives"
	coordinates "github.com/throng/throng/scenarios/internal/runner/positions"
)

var usual = Options{Buffers: []Buffer{{"energy", "i"}, {"heading", "ff"}, {"kind", "u"}}}

const clean = "x,y,energy,heading_1\n3,-0,1250,7\n1234.5,2,-1,0.25\n"

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "people.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustRead(t *testing.T, text string, options Options) *Table {
	t.Helper()
	table, err := Read(write(t, text), options)
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return table
}

func TestColumnsFillTheirWords(t *testing.T) {
	got := mustRead(t, clean, usual)
	want := &Table{
		Positions: []mgl32.Vec3{{3, 0, 0}, {1234.5, 2, 0}},
		Words:     [][]uint32{{1250, math.MaxUint32}, {0, math.Float32bits(7), 0, math.Float32bits(0.25)}, nil},
	}
	if !reflect.DeepEqual(got, want) || !math.Signbit(float64(got.Positions[0][1])) {
		t.Errorf("got %+v", got)
	}
	got = mustRead(t, "z,y,x,kind\n1,2,3,3.0\n0,0,0,1e3\n0,0,0,TRUE\n0,0,0,False\n0,0,0,4294967295\n", usual)
	if got.Positions[0] != (mgl32.Vec3{3, 2, 1}) || !slices.Equal(got.Words[2], []uint32{3, 1000, 1, 0, math.MaxUint32}) {
		t.Errorf("got %+v", got)
	}
	if got = mustRead(t, "x,y,kind\n", usual); len(got.Positions) != 0 || got.Words[2] == nil {
		t.Errorf("a header alone gave %+v", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	want := mustRead(t, clean, usual)
	for name, text := range map[string]string{
		"UTF-16 and tabs":   wide,
		"a mark and CRLF":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"German":            "sep=;\nX;Y;Energy;Heading 1\n3;-0;1.250;7\n1.234,5;2;-1;0,25\n",
		"quoted thousands":  "\"x\",\"y\",\"energy\",\"heading_1\"\n3,-0,\"1,250\",7\n\"1,234.50\",2,-1,0.25",
		"empty cells":       ",x,y,,energy,heading_1,,\n,3,-0,,1250,7,,\n,,,,,,,\n,1234.5,2,,-1,0.25,,\n,,,,,,,\n",
		"a title and units": "People by x and y,,\n\n x [m] , y (m),energy,heading_1\nm,m,J,\n3,-0,1250,7\n1234.5,2,-1,0.25\n",
		"NumPy":             "# x y energy heading_1\n3.0e+00,-0.0e+00,1.25e+03,7e0\n1.2345e+03,2e0,-1e0,2.5e-01\n",
		"joined":            "x,y,energy,heading_1\n3,-0,1250,7\nx,y,energy,heading_1\n1234.5,2,-1,0.25\n",
		"pasted with ids":   "id,y,x,z,id,heading_0,heading_1,energy\nAnn,-0,3,0,0,0,7,1250\n\"B, b\",2,1234.5,0,1,0,0.25,-1\n",
	} {
		if got := mustRead(t, text, usual); !reflect.DeepEqual(got, want) || !bytes.Equal(got.Digest(), want.Digest()) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheDigestFollowsEveryValue(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{"x,y", "x,y\n0,0", "x,y\n0,-0", "x,y\n0,1", "x,y\n1,0", "x,y,kind\n0,0,1", "x,y,energy\n0,0,1", "x,y,energy\n0,0,2"} {
		digest := string(mustRead(t, text, usual).Digest())
		if other, taken := seen[digest]; taken {
			t.Errorf("%q has the digest of %q", text, other)
		}
		seen[digest] = text
	}
	if got := seen[string(mustRead(t, "x,y,z,kind\n0,1,0,0", usual).Digest())]; got != "x,y\n0,1" {
		t.Errorf("columns of zeros give the digest of %q", got)
	}
}

func TestWhatARunWroteReadsBack(t *testing.T) {
	const agents, kinds = 2000, "fiu"
	random := rand.New(rand.NewPCG(1, 2))
	// The first rounds to its neighbour by way of float64.
	floats := []float32{7.038531e-26, math.SmallestNonzeroFloat32, math.MaxFloat32, float32(math.Copysign(0, -1)), 1.125}
	for len(floats) < agents {
		if f := math.Float32frombits(random.Uint32()); f-f == 0 {
			floats = append(floats, f)
		}
	}
	var state []uint32
	for _, f := range floats {
		state = append(state, math.Float32bits(f), random.Uint32(), random.Uint32())
	}
	var buffer strings.Builder
	c := &capture.Capture{Buffers: []capture.Buffer{{Name: "id", Per: primitives.List, Layout: kinds, Words: state}}}
	if err := inspect.WriteCSV(c, &buffer, "id", nil); err != nil {
		t.Fatal(err)
	}
	lines := strings.Fields(buffer.String())
	lines[0] += ",x,y"
	for i, f := range floats {
		lines[1+i] += "," + coordinates.Coordinate(0, f) + ",0"
	}
	got := mustRead(t, strings.Join(lines, "\n"), Options{Buffers: []Buffer{{"id", kinds}}})
	if !slices.Equal(got.Words[0], state) || len(got.Warnings) > 0 {
		t.Errorf("the buffer differs, with the warnings %q", got.Warnings)
	}
	for i, f := range floats {
		if x := got.Positions[i][0]; math.Float32bits(x) != math.Float32bits(f) {
			t.Errorf("%v came back as %v", f, x)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"":                               ":1: the file is empty",
		"# people\n1,2\nx,y\n3,4":        `:2: no header above the rows names the columns x and y: the file starts with "1,2"`,
		"x,why\n1,2":                     `:1: the header has no column "y", only "x", "why"`,
		"x,y,X\n1,2,3":                   `:1: the column "X" comes twice`,
		"x,y,note,note":                  `:1: the column "note" comes twice`,
		"x,y,enrgy\n1,2,3":               `:1: the column "enrgy" matches no buffer; did you mean "energy"?`,
		"x,y,heading":                    `did you mean "heading_0"?`,
		"x,y,heading_1,heading_2":        `did you mean "heading_0"?`,
		"x,y\nabc,def\n1,2":              `:2: in column "x", "abc" is not a number`,
		"x,y\n1,2\n\n#N/A,#N/A":          `:4: in column "x", "#N/A" is not a number`,
		"x,y\n1,NaN":                     `:2: in column "y", "NaN" is not finite`,
		"x,y\n1,1e39":                    `:2: in column "y", "1e39" is too large for a 32-bit float`,
		"x,y,z\n1,2,\n1,2,3":             `:2: the "z" cell is empty`,
		"x,y,kind\n1,2,3\n1,2":           `:3: the "kind" cell is empty`,
		"x,y\n1,5,2,5":                   ":2: the row has 4 cells, but the header has 2 names",
		"x,,y\n1,5,2":                    `:2: column 2 holds "5", but has no name`,
		"x,y,Energy\n1,2,1.5":            `:2: in column "Energy", "1.5" is not a whole number, as an int must be`,
		"x,y,energy\n1,2,1.250\n0.5,a,1": `:2: in column "energy", "1.250" is not a whole number`,
		"x,y,energy\n1,2,2147483648":     "is not from -2147483648 to 2147483647",
		"x,y,kind\n1,2,-1":               "is not from 0 to 4294967295, as a uint must be",
		"x,y,kind\n1,2,4294967296":       "is not from 0 to 4294967295",
		"x\ty\n1\t2\n1,250\t2":           `:3: in "1,250" the "," could be a decimal mark or could group thousands`,
		"x;y\n1;2\n1.000;2":              `:3: in "1.000" the "." could be a decimal mark or could group thousands`,
		"id,x,y\n#1,1,2":                 `:2: "#1" could be an id or could start a comment`,
		"id,x,y\na,1,2\nTotal,1,2":       `:3: the last row is called "Total"`,

		"x,y" + strings.Repeat(",c", textfile.MaxColumns): "the limit of 4096 columns",
	} {
		_, err := Read(write(t, text), usual)
		expect.Error(t, err, cause)
		expect.Error(t, err, "people.csv:")
	}
}

func TestAGivenMarkDecides(t *testing.T) {
	for mark, want := range map[cells.Mark]float32{cells.Point: 1250, cells.Comma: 1.25} {
		if got := mustRead(t, "x\ty\n1,250\t2", Options{Decimal: mark}).Positions[0][0]; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOtherColumnsAreWarnedOf(t *testing.T) {
	got := mustRead(t, "name,x,y,energy,enrgy,t\nAnn,1,2,3,a,b", usual).Warnings
	want := `people.csv: nothing is read from the column(s) "name", "enrgy", "t": the per-actor buffers' columns are energy, heading_0 to heading_1, kind`
	if len(got) != 1 || !strings.HasSuffix(got[0], want) {
		t.Errorf("got %q", got)
	}
}

func TestBuffersWithClashingNames(t *testing.T) {
	options := Options{Buffers: []Buffer{{"mass", "u"}, {"Mass", "u"}, {"z", "f"}, {"id", "u"}}}
	if got := mustRead(t, "x,y,Mass,mass\n0,0,1,2", options).Words; got[0][0] != 2 || got[1][0] != 1 {
		t.Errorf("got %v", got)
	}
	for header, cause := range map[string]string{
		"x,y,MASS": `could be of the buffer "mass" or of the buffer "Mass"`,
		"x,y,z":    `could be a coordinate or of the buffer "z"`,
	} {
		_, err := Read(write(t, header), options)
		expect.Error(t, err, cause)
	}
	if got := mustRead(t, "id,x,y\n7,0,0", options).Warnings; len(got) != 1 || !strings.Contains(got[0], "id_0") {
		t.Errorf("got %q", got)
	}
}

func TestChecksGetTheLine(t *testing.T) {
	errWall := errors.New("it is in a wall")
	options := Options{Check: func(p mgl32.Vec3) error {
		if p[0] < 2 {
			return errWall
		}
		return nil
	}}
	_, err := Read(write(t, "x,y\n5,5\n\n1,5\n"), options)
	if expect.Error(t, err, "people.csv:4: it is in a wall"); !errors.Is(err, errWall) {
		t.Error("the cause is lost")
	}
	if got := mustRead(t, "x;y\n1.500;5\n7;0,5\n", options).Positions[0][0]; got != 1500 {
		t.Errorf("got %v", got)
	}

	options = Options{Buffers: []Buffer{{"path", strings.Repeat("f", 1000)}}, CheckMemory: func(bytes int) error {
		if bytes > 1<<20 {
			return errors.New("no memory")
		}
		return nil
	}}
	_, err = Read(write(t, "x,y,path_0\n"+strings.Repeat("1,2,3\n", 1000)), options)
	expect.Error(t, err, "agents: no memory")
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("# id x y kind\n\"a\";1.250;0,5;TRUE\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := write(t, text)
		table, err := Read(path, usual)
		if err != nil {
			if !strings.HasPrefix(err.Error(), path) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for i, held := range table.Words {
			if held != nil && len(held) != len(table.Positions)*len(usual.Buffers[i].Kinds) {
				t.Errorf("%d agents have %d words of %v", len(table.Positions), len(held), usual.Buffers[i])
			}
		}
		if slices.ContainsFunc(table.Positions, func(p mgl32.Vec3) bool { return p.Sub(p) != mgl32.Vec3{} }) {
			t.Error("a position is not finite")
		}
	})
}

func BenchmarkMillionAgents(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("id,x,y,energy,heading_0,heading_1\n")
	for id := range 1_000_000 {
		text = fmt.Appendf(text, "%d,%v,%v,%d,%v,%v\n", id, 1000*random.Float32(), 1000*random.Float32(), random.IntN(100), random.Float32(), random.Float32())
	}
	path := write(b, string(text))
	for b.Loop() {
		if _, err := Read(path, usual); err != nil {
			b.Fatal(err)
		}
	}
}
