package battle

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/throng/throng/scenarios"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load has every kind of unit, two factions in a team, and generated terrain.
func load(t *testing.T, redSpawns, redOrders, blueOrders string) scenarios.Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "b.yaml")
	must(t, os.WriteFile(path, fmt.Appendf(nil, `version: 1
scenario: rts
warmup: 0
frames: 150
unit_types:
  tank: {speed: 9, radius: 0.4, range: 4, damage: 30, reload: 0.25, health: 100}
  gun: {speed: 5, radius: 0.6, range: 20, min_range: 4, splash: 2, targets: [ground], damage: 40, health: 60}
  flyer: {speed: 15, radius: 0.5, range: 5, flying: true, damage: 10, health: 40}
factions:
  - {name: red, team: north, spawn: [{type: tank, count: 40, area: [2, 2, 12, 22]}, {type: gun, count: 6, area: [2, 24, 12, 30], squad: guns}%s], orders: [%s]}
  - {name: blue, spawn: [{type: tank, count: 60, area: [48, 2, 60, 30]}, {type: flyer, count: 9, area: [48, 2, 60, 30], squad: air}], orders: [%s]}
  - {name: green, team: north, spawn: [{type: flyer, count: 5, area: [14, 2, 18, 9]}]}
`, redSpawns, redOrders, blueOrders), 0o666))
	config, err := scenarios.Load(path)
	must(t, err)
	return config
}

func TestASteeredBattleEndsAsItsFileDoes(t *testing.T) {
	want, err := scenarios.Run(t.Context(), load(t, ", {type: gun, count: 8, area: [20, 20, 30, 30], squad: late, frame: 40}",
		"{move_to: [30, 16]}, {frame: 40, squad: guns, waypoints: [[20, 5], [40, 9]]}, {frame: 100, mode: hold}",
		"{frame: 40, move_to: [9, 9]}, {frame: 40, squad: air, move_to: [3, 28], mode: move}"), scenarios.Options{})
	must(t, err)
	const script = `{"order": {"faction": "red", "move_to": [30, 16]}}
{"step": 40}
{"order": {"faction": "red", "squad": "guns", "waypoints": [[20, 5], [40, 9]]}}
{"order": {"faction": "blue", "squad": "air", "move_to": [3, 28], "mode": "move"}}
{"order": {"faction": "blue", "move_to": [9, 9]}}
{"spawn": {"faction": "red", "type": "gun", "count": 8, "area": [20, 20, 30, 30], "squad": "late"}}
{"order": {"faction": "red", "mode": "hold", "frame": 100}}
{"get": "units"}

{"order": {"faction": "red", "move_to": [900, 1]}}
{"order": {"faction": "pink", "move_to": [9, 1]}}
{"order": {"faction": "red", "squad": "air", "move_to": [9, 1]}}
{"order": {"faction": "red", "move_to": [9, 1], "frame": 3}}
{"order": {"faction": "red", "goto": [9, 1]}}
{"spawn": {"faction": "red", "type": "tank", "count": 999, "area": [1, 1, 3, 3]}}
{"step": 1, "get": "units"}
{"step": -1}
{"order": 5}
nonsense
{"step": 110}
{"get": "events"}`
	for _, settings := range [][2]string{{"in-flight", "1"}, {"in-flight", "3"}, {"verify", "true"}, {"motion", "host"}} {
		config := load(t, "", "", "")
		must(t, config.Set(settings[0], settings[1]))
		config.Validate = true
		b, err := Open(t.Context(), config, Options{Spare: 1000})
		must(t, err)
		var answers strings.Builder
		must(t, b.Serve(t.Context(), strings.NewReader(script), &answers))
		got, err := b.Close()
		must(t, err)
		text := answers.String()
		if got.Checksum != want.Checksum || got.Verdict != want.Verdict || strings.Count(text, "\n") != 20 || strings.Count(text, `"error"`) != 10 ||
			!strings.Contains(text, `"squad":"guns","state":"marching"`) || !strings.Contains(text, `"by_faction":"blue"`) {
			t.Errorf("%v: got %s and not %s, with %.2000s", settings, got.Checksum, want.Checksum, strings.Join(strings.SplitAfter(text, "\n")[8:], ""))
		}
		if err := b.Step(1); !errors.Is(err, ErrOver) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFieldsAreMadeOnDemandWithinTheirMemory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.yaml")
	must(t, os.WriteFile(path, []byte(`{version: 1, scenario: rts, field_memory: 1, verify: true, unit_types: {u: {speed: 9, radius: 0.4, range: 1, damage: 1, health: 1}},
  factions: [{name: a, spawn: [{type: u, count: 9, area: [0, 0, 790, 790]}]}]}`), 0o666))
	config, err := scenarios.Load(path)
	must(t, err)
	b, err := Open(t.Context(), config, Options{Spare: 1})
	must(t, err)
	for turn := range 5 {
		_, err := b.Order(Order{Faction: "a", Waypoints: [][2]float64{{float64(100 * turn), 7}, {700, float64(turn % 2 * 500)}}})
		must(t, errors.Join(err, b.Step(3)))
	}
	if _, err := b.Order(Order{Faction: "a", Waypoints: [][2]float64{{1, 1}, {2, 2}, {3, 3}, {4, 4}}}); err == nil || !strings.Contains(err.Error(), "has room for 3") {
		t.Errorf("got %v", err)
	}
	_, err = b.Close()
	must(t, err)
}

func TestAnySpellingOfJSONIsTaken(t *testing.T) {
	b, err := Open(t.Context(), load(t, "", "", ""), Options{Spare: 100})
	must(t, err)
	spawn := func(squad string) string {
		return `{"spawn": {"faction": "r\u0065d", "type": "gun", "count": 1E0, "area": [2.0e1, 20, 3E+1, 30], "squad": "` + squad + `"}}`
	}
	long := strings.Repeat(" ", 2000) // YAML allows a key 1,024 characters to its colon
	for _, c := range []struct{ line, answer string }{
		{spawn(`n\/w \uD83E\uDD8A`), `"ok":true`},
		{spawn("\u007f\u0085\u2028\ufffe#: "), `"ok":true`},
		{spawn(`\"\\\b\f\t\u0000`), `"ok":true`},
		{"\t{\r\"order\"\t:\t{\"faction\"" + long + ":\"red\",\"squad\":\"n/w 🦊\",\"move_to\":[9,9],\"mode\":null,\"frame\":-0}} \r", `"ok":true`},
		{`{"\u0073tep": 2.0, "get": null}`, `"frame":2}`},
		{`{"step": 0.1e2}`, `"frame":12}`},
		{`{"get": "\u0075nits"}`, `"squad":"n/w 🦊"`},
		{`{"get": "units"}`, "\"squad\":\"\u007f\u0085\\u2028\ufffe#: \""},
		{`{"step": 1.5}`, `cannot step 1.5 frames`},
		{`{"step": "3"}`, `cannot step \"3\" frames`},
		{`{"step": 1, "step": 2}`, `with one key`},
		{`[{"step": 1}]`, `with one key`},
		{`{"order": [1]}`, `takes an object`},
		{`{"order": {"faction": "red", "mode": "hold", "mode": "move"}}`, `\"mode\": the key is set`},
	} {
		var answer strings.Builder
		must(t, b.Serve(t.Context(), strings.NewReader(c.line), &answer))
		if !strings.Contains(answer.String(), c.answer) {
			t.Errorf("%.200q: got %.300s, want %s", c.line, answer.String(), c.answer)
		}
	}
	_, err = b.Close()
	must(t, err)
}

func TestTypedOrdersEndAsTheirFileDoes(t *testing.T) {
	want, err := scenarios.Run(t.Context(), load(t, ", {type: gun, count: 8, area: [20, 20, 30, 30], squad: late, frame: 40}",
		"{frame: 40, squad: guns, waypoints: [[20, 5], [40, 9]], mode: move}", "{frame: 40, mode: hold}"), scenarios.Options{})
	must(t, err)
	b, err := Open(t.Context(), load(t, "", "", ""), Options{Spare: 100})
	must(t, err)
	must(t, b.Step(40))
	failure := func(_ []string, err error) error { return err }
	for cause, err := range map[string]error{
		"not one of attack":        failure(b.Order(Order{Faction: "red", Mode: "flee"})),
		"NaN is not a number from": failure(b.Order(Order{Faction: "red", Waypoints: [][2]float64{{math.NaN(), 1}}})),
		"-1 is not a number from":  failure(b.Spawn(Spawn{Faction: "red", Type: "gun", Count: 1, Area: [4]float64{-1, 0, 9, 9}})),
		"cannot spawn -3":          failure(b.Spawn(Spawn{Faction: "red", Type: "gun", Count: -3})),
		"name a faction or units":  failure(b.Order(Order{Mode: Hold})),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	must(t, errors.Join(
		failure(b.Spawn(Spawn{Faction: "red", Type: "gun", Count: 8, Area: [4]float64{20, 20, 30, 30}, Squad: "late"})),
		failure(b.Order(Order{Faction: "red", Squad: "guns", Waypoints: [][2]float64{{20, 5}, {40, 9}}, Mode: Move})),
		failure(b.Order(Order{Faction: "blue", Mode: Hold})),
		b.Step(110),
	))
	got, err := b.Close()
	if must(t, err); got.Checksum != want.Checksum {
		t.Errorf("got %s, want %s", got.Checksum, want.Checksum)
	}
}

func TestTheSurvivorsCanBeReadAfterAVictory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.yaml")
	must(t, os.WriteFile(path, []byte(`{version: 1, scenario: rts, stop_on_victory: true, unit_types: {u: {speed: 1, radius: 0.4, range: 20, damage: 9, health: 9, reload: 0.1}},
  factions: [{name: a, spawn: [{type: u, count: 9, area: [0, 0, 5, 5]}]}, {name: b, spawn: [{type: u, count: 1, area: [7, 0, 9, 5]}]}]}`), 0o666))
	config, err := scenarios.Load(path)
	must(t, err)
	b, err := Open(t.Context(), config, Options{Spare: 1})
	must(t, err)
	must(t, b.Step(1000))
	units, err := b.Units()
	must(t, err)
	standing, err := b.Outcome()
	must(t, err)
	if err := b.Step(1); !errors.Is(err, ErrOver) || len(units) < 8 || standing.Winner != "a" {
		t.Errorf("got %v, %d units and %+v", err, len(units), standing)
	}
	_, err = b.Close()
	must(t, err)
	if ended, err := b.Outcome(); err != nil || !reflect.DeepEqual(ended, standing) {
		t.Errorf("got %+v and %v, want %+v", ended, err, standing)
	}
}
