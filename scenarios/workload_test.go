package scenarios

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/primitives"
)

// The hashes are those of the release that each scenario came in, or for battles of the last revision of their rules.
// If one changes, every gate on that workload says "changed".
func TestWorkloadsKeepTheirReleasedHashes(t *testing.T) {
	const formats = "../cmd/throng/testdata/formats/"
	for _, c := range []struct{ scenario, settings, want string }{
		{"rts", "", "9c7cf5d31a766502"},
		{"circles", "", "66b8badb432f35f3"},
		{"march", "", "aa9f1b0965797569"},
		{"move", "", "f58abe0d88d02e1c"},
		{"streaming", "actors=5000", "2e875b03068161ee"},
		{"move", "actors=500 moved=7 primitives=2 rotated=5% cull=40 bands=10,20 upload=ranges in-flight=1 verify=true", "296a085f133da38c"},
		{"march", "motion=device death-rate=0 reinforce-every=0", "3dae20ad9ff6e838"},
		{"replay", "file=" + formats + "recording.csv", "96f4e55246427a8e"},
		{"streaming", "world=" + formats + "world.pack", "5fc0994b0d2e55bc"},
		{"agents", "grid=cell=4", "4f7c3eab145d7fa1"},
		{formats + "lives.yaml", "", "c7e9307159bf026d"},
		{formats + "battle.yaml", "", "fe35d3778e36dbc2"},
		{formats + "scenario.yaml", "", "0ac0a65ef234a95c"},
	} {
		config := configure(t, c.scenario, c.settings)
		config.Validate = false
		job, plan := planOf(t, config)
		if plan.Build != nil {
			more, err := plan.Build(t.Context())
			must(t, err)
			plan.Input = append(plan.Input, more...)
		}
		if _, got := job.Describe(plan.Input); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.scenario, c.settings, got, c.want)
		}
	}
}

func TestPassesAndBuffersKeepTheirReleasedHash(t *testing.T) {
	c := Custom("own", nil)
	c.Buffers = []compute.Buffer{
		{},
		{Name: "heat", Per: primitives.Actors, Words: 2, Data: []uint32{7, 1 << 31}, Clear: true},
		{Name: "kills", Words: 9, Scratch: true, Receive: func(int, []uint32) (int, error) { return 0, nil }},
	}
	c.Passes = []compute.Pass{{}, {
		Name: "burn", SPIRV: []byte{3, 2, 35, 7}, When: compute.Simulating, Over: compute.OverItems, Items: 12, Only: compute.MovingOnly,
		Buffers: []string{"heat", "kills"}, Column: "fire",
		Constants: []compute.Constant{{Name: "radius", Values: []float64{300, 1e6, 123456789, 1e21}}, {Name: "rate", Values: []float64{-0.25, 1e-7}}},
	}}
	if got, want := c.workload(c.Settings(), []byte("input")), "7155818464b20e6a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheManualDefinesTheHash(t *testing.T) {
	page := contents(t, "../docs/workload-hash.md")
	_, text, _ := strings.Cut(page, "```json\n")
	text, _, _ = strings.Cut(text, "\n")
	want := fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
	c, err := Load("move")
	must(t, errors.Join(err, c.Set("actors", "10")))
	if got := c.workload(c.Settings(), nil); got != want || !strings.Contains(page, "`"+want+"`") {
		t.Errorf("got %s, and the page's text gives %s", got, want)
	}
}

func TestGLSLIsHashedByItsOwnCode(t *testing.T) {
	const source = "#include \"throng.glsl\"\n#include \"own.glsl\"\nvoid main() { uint id; nextSlot(id); }\n"
	hashOf := func(shader, included string, copiesInclude bool) string {
		file := writeFile(t, "s.yaml", "{version: 1, scenario: move, passes: [{name: p, shader: p.comp}]}")
		beside := func(name, text string) {
			must(t, os.WriteFile(filepath.Join(filepath.Dir(file), name), []byte(text), 0o666))
		}
		beside("p.comp", shader)
		beside("own.glsl", included)
		if copiesInclude {
			include, err := glsl.Includes.ReadFile("throng.glsl")
			must(t, err)
			beside("throng.glsl", string(include)+"layout(constant_id = 77) const int another = 1;\n")
		}
		c, err := Load(file)
		must(t, err)
		return c.workload(c.Settings(), nil)
	}
	const want = "0bbd8794336cbf9b"
	if got := hashOf(source, "const int k = 1;", false); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	resaved := "\ufeff// a comment\r\n" + strings.ReplaceAll(source, "\n", " \r\n")
	if got := hashOf(resaved, "const int k /* one */ = 1;", true); got != want {
		t.Errorf("got %s with other comments, line ends and includes of Throng's, want %s", got, want)
	}
	if hashOf(source, "const int k = 2;", false) == want {
		t.Error("the hash missed a change in an included file")
	}
}

func TestAUsersIncludeIsHashedUnderAnyName(t *testing.T) {
	hashOf := func(included string) string {
		file := writeFile(t, "s.yaml", "{version: 1, scenario: move, passes: [{name: p, shader: p.comp}]}")
		shader := "#include \"throng.glsl\"\n#include \"rules/battle.glsl\"\nvoid main() {}\n"
		must(t, os.CopyFS(filepath.Dir(file), fstest.MapFS{"p.comp": {Data: []byte(shader)}, "rules/battle.glsl": {Data: []byte(included)}}))
		c, err := Load(file)
		must(t, err)
		return c.workload(c.Settings(), nil)
	}
	if hashOf("const int k = 1;") == hashOf("const int k = 2;") {
		t.Error("the hash missed a change in the user's own battle.glsl")
	}
}
