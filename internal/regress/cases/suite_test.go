package cases

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func load(t *testing.T, text string, selection Selection) (*Suite, error) {
	t.Helper()
	selection.Suite = filepath.Join(t.TempDir(), "suite.yaml")
	if err := os.WriteFile(selection.Suite, []byte("version: 1\n"+text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(selection)
}

func TestMatrix(t *testing.T) {
	s, err := load(t, `
frames: 5
moved: 1%
cases:
  - {scenario: move, actors: [10, 20], in_flight: [1, 3], metrics: "sync_ms:p99"}
  - {name: war, scenario: rts, frames: 7}
`, Selection{Flags: []Flag{{Name: "actors", Value: "99"}}, Takes: func(scenario, flag string) bool { return flag != "moved" || scenario == "move" }})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range s.Cases {
		got = append(got, fmt.Sprint(c.Name, " ", s.Arguments(c), c.Metrics))
	}
	if diff := cmp.Diff([]string{
		"move/actors=99/in-flight=1 [run move --frames=5 --moved=1% --actors=99 --in-flight=1] [sync_ms:p99]",
		"move/actors=99/in-flight=3 [run move --frames=5 --moved=1% --actors=99 --in-flight=3] [sync_ms:p99]",
		"war [run rts --frames=7 --actors=99] [frame_ms]",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestRepeatIsSpelledAsAnyCountIs(t *testing.T) {
	for _, text := range []string{"20", "20.0", "2e1"} {
		if s, err := load(t, "scenario: move\nrepeat: "+text, Selection{}); err != nil || s.Repeat != 20 {
			t.Errorf("%s: got %+v and %v", text, s, err)
		}
	}
}

func TestBadSuites(t *testing.T) {
	ten := "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n"
	for text, want := range map[string]string{
		"frames: 5":                                   "there is no scenario",
		"scenario: move\nseed: [1, 1]":                `suite.yaml:3: "seed": "1" is listed twice`,
		"scenario: move\nseed: []":                    "the value is empty",
		"scenario: move\ncsv: a.csv":                  "chooses where runs are written",
		"scenario: move\nrepeat: 0":                   "not a whole number from 1",
		"scenario: move\nmetrics: a:p100":             "is not a metric",
		"cases: []":                                   "the list is empty",
		"cases: [{scenario: move}, {scenario: move}]": `two cases are called "move"`,
		"scenario: move\na: " + ten + "b: " + ten + "c: " + ten + "d: " + ten + "e: " + ten: "limit of 10000 cases",
	} {
		if _, err := load(t, text, Selection{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestShardsCoverEachCaseOnce(t *testing.T) {
	for _, name := range Builtins() {
		s, err := Load(Selection{Suite: name})
		if err != nil {
			t.Fatal(err)
		}
		for count := 1; count <= len(s.Cases)+1; count++ {
			homes, contests := map[string]int{}, map[string]int{}
			for index := range count {
				own := Shard{index, count}.Of(s.Cases)
				if len(own) == 0 && count <= len(s.Cases) {
					t.Errorf("%s: shard %d/%d is idle", name, index, count)
				}
				for _, c := range own {
					homes[c.Folder()]++
					if home, seen := contests[c.Without(UploadFlag)]; seen && home != index && count <= 8 {
						t.Errorf("%s: %d shards part %s from its rivals", name, count, c.Name)
					}
					contests[c.Without(UploadFlag)] = index
				}
			}
			if slices.ContainsFunc(s.Cases, func(c Case) bool { return homes[c.Folder()] != 1 }) {
				t.Errorf("%s in %d shards: %v", name, count, homes)
			}
		}
	}
}

func TestFoldersStayInside(t *testing.T) {
	for _, name := range []string{"..", "../../etc", "/", "-rf", strings.Repeat("é", 500)} {
		if folder := (Case{Name: name}).Folder(); !filepath.IsLocal(folder) || filepath.Base(folder) != folder || len(folder) > 120 {
			t.Errorf("%q has the folder %q", name, folder)
		}
	}
}

func TestAnAxisPastTheLimitIsRefusedBeforeItIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(path, []byte("version: 1\nscenario: move\nseed: ["+strings.Repeat("1,", MaxCases)+"1]"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(Selection{Suite: path}); !errors.Is(err, errTooMany) {
		t.Errorf("got %v", err)
	}
}

func TestAProgramsOwnInputsLieBesideTheSuite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(path, []byte("{version: 1, scenario: tour, notes: n.txt, map: europe}"), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := Load(Selection{Suite: path, InputFlags: []string{"notes"}})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"run", "tour", "--notes=" + filepath.Join(filepath.Dir(path), "n.txt"), "--map=europe"}
	if got := s.Arguments(s.Cases[0]); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShardsFightEachSeedOnce(t *testing.T) {
	const first, battles = 3, 10
	for _, shards := range []int{1, 3, 4, 12} {
		fought := map[string]int{}
		for index := range shards {
			s, err := load(t, "scenario: rts\nbattles: 10\nactors: [8, 9]", Selection{
				Shard: Shard{index, shards}.String(),
				Seeds: func(string, []Flag) *Seeds { return &Seeds{first, battles} },
			})
			if err != nil {
				t.Fatal(err)
			}
			own := s.Shard.Of(s.Cases)
			if shards <= battles && len(own) != 2 {
				t.Errorf("shard %v has %d parts of the two cases", s.Shard, len(own))
			}
			for _, c := range own {
				for seed := c.Seeds.First; seed <= c.Seeds.last(); seed++ {
					fought[fmt.Sprint(c.Without(), " ", seed)]++
				}
			}
		}
		want := map[string]int{}
		for seed := first; seed < first+battles; seed++ {
			want[fmt.Sprint("rts/actors=8 ", seed)] = 1
			want[fmt.Sprint("rts/actors=9 ", seed)] = 1
		}
		if diff := cmp.Diff(want, fought); diff != "" {
			t.Errorf("%d shards: %s", shards, diff)
		}
	}
}
