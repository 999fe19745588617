package scenarios

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/vk"
)

const battleStart = `version: 1
scenario: rts
warmup: 0
unit_types:
  tank: {speed: 12, radius: 0.4, range: 5, damage: 35, reload: 0.2, health: 100}
  scout: {speed: 20, radius: 0.2, range: 2.5, damage: 9, reload: 0.1, health: 20}
  giant: {speed: 6, radius: 1.5, range: 9, damage: 100, health: 900}
factions:
`

// Three factions, with reinforcements that take the slots of the fallen, and orders that change.
const melee = battleStart + `
  - name: red
    spawn:
      - {type: tank, count: 150, area: [2, 2, 20, 30]}
      - {type: scout, count: 90, area: [2, 2, 20, 30], frame: 50}
    orders: [{frame: 0, move_to: [36, 20]}, {frame: 70, move_to: [60, 8]}]
  - name: "=blue"
    spawn:
      - {type: scout, count: 200, area: [50, 2, 70, 30]}
      - {type: tank, count: 7, area: [50, 2, 70, 30], frame: 51}
    orders: [{frame: 3, move_to: [36, 20]}]
  - name: green
    spawn: [{type: giant, count: 12, area: [24, 36, 48, 46]}]
    orders: [{move_to: middle}]
`

func battleOf(t *testing.T, text, settings string) Config {
	t.Helper()
	c := configure(t, writeFile(t, "b.yaml", text), settings)
	dir := filepath.Dir(c.paths().CSV)
	must(t, errors.Join(c.Set("events", filepath.Join(dir, "events.csv")), c.Set("units", filepath.Join(dir, "units.csv"))))
	return c
}

func contents(t *testing.T, paths ...string) (all string) {
	t.Helper()
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		all += string(text)
	}
	return all
}

func outcomeOf(t *testing.T, r *Result) (o match.Outcome) {
	t.Helper()
	must(t, json.Unmarshal(r.Outcome, &o))
	return o
}

func TestABattleIsTheSameEverywhere(t *testing.T) {
	// Every driver must arrive at this, as the host does.
	const checksum = "b27873eb6aafec58"
	devices, err := vk.Devices()
	must(t, err)
	want, inPlace := "", "direct"
	if slices.ContainsFunc(devices, func(d vk.Info) bool { return !d.SharedMemory }) {
		inPlace = "auto"
	}
	for _, settings := range []string{
		"motion=host verify=true", "in-flight=1 upload=ranges", "in-flight=2 upload=full verify=true cull=30",
		"in-flight=3 upload=scatter", "in-flight=3 upload=" + inPlace, "upload=per-actor", "motion=host in-flight=3 upload=full",
	} {
		c := battleOf(t, melee, "frames=120 every=10 "+settings)
		result := finish(t, c)
		got := contents(t, valueOf(c, "events"), valueOf(c, "units"), c.Positions) + fmt.Sprint(numbers(t, c.paths().CSV, "alive_red"), numbers(t, c.paths().CSV, "actors"), result.Verdict)
		if want == "" {
			want = got
		}
		if result.Checksum != checksum || got != want {
			t.Errorf("%s: the checksum is %s, and the files are the same: %t", settings, result.Checksum, got == want)
		}
	}
	if other := finish(t, battleOf(t, melee, "frames=120 seed=2")); other.Checksum == checksum {
		t.Error("another seed gave the same checksum")
	}
}

// The device tells a unit from its neighbours by its place, so one in the very same place is the hard case.
func TestUnitsInOnePlacePart(t *testing.T) {
	const start = `version: 1
scenario: rts
unit_types:
  post: {speed: 0, radius: 0.1, range: 1, damage: 0, health: 1}
  ball: {speed: 1, radius: 0.1, range: 1, damage: 0, health: 1}
factions:
  - name: red
    spawn:
      - {type: post, count: 1, area: [4, 4, 5, 5]}
`
	const ball = "      - {type: ball, count: 1, area: [4, 4, 5, 5], frame: 2}\n"
	for name, rest := range map[string]string{
		"a friend":           ball,
		"an enemy":           "  - name: blue\n    spawn:\n" + ball,
		"a friend in a pack": "      - {type: post, count: 36, area: [5, 4, 6, 6], frame: 1}\n" + ball,
	} {
		c := battleOf(t, start+rest, "warmup=0 frames=6 verify=true")
		finish(t, c)
		rows := readCSV(t, c.Positions)
		if post, ball := rows[1][1:], rows[len(rows)-1][1:]; !slices.Equal(post, []string{"4.5", "4.5", "0"}) || slices.Equal(ball, post) {
			t.Errorf("%s: the post is at %v, and the ball at %v", name, post, ball)
		}
	}
}

func TestTheBooksBalance(t *testing.T) {
	c := battleOf(t, melee, "frames=120 every=7 in-flight=3 upload=scatter")
	result := finish(t, c)
	change, freed, busy := make([]float64, 120), make([]float64, 124), map[int]bool{0: true, 3: true, 70: true}
	factions := map[string]string{} // of the living, by ID
	for _, row := range readCSV(t, valueOf(c, "events"))[1:] {
		frame, _ := strconv.Atoi(row[0])
		if _, alive := factions[row[2]]; alive != (row[1] == "kill") || alive && (row[6] == row[3] || row[6] == "") {
			t.Fatalf("the event %v does not follow from those before it", row)
		}
		if factions[row[2]] = row[3]; row[1] == "spawn" {
			change[frame], freed[frame], busy[frame] = change[frame]+1, freed[frame]-1, true
		} else {
			delete(factions, row[2])
			change[frame], freed[frame+4] = change[frame]-1, freed[frame+4]+1
		}
	}
	red, blue, green := numbers(t, c.paths().CSV, "alive_red"), numbers(t, c.paths().CSV, "alive_=blue"), numbers(t, c.paths().CSV, "alive_green")
	slots, bytes, alive, inUse := numbers(t, c.paths().CSV, "actors"), numbers(t, c.paths().CSV, "upload_bytes"), 0.0, 0.0
	for frame := range change {
		alive, inUse = alive+change[frame], inUse-freed[frame]
		if red[frame]+blue[frame]+green[frame] != alive || slots[frame] != inUse || busy[frame] != (bytes[frame] > 0) {
			t.Fatalf("frame %d: %v+%v+%v alive in %v slots, and %v bytes; the events give %v in %v", frame, red[frame], blue[frame], green[frame], slots[frame], bytes[frame], alive, inUse)
		}
	}
	if o := outcomeOf(t, result); float64(o.Alive["red"]) != red[119] || alive > 300 || !strings.Contains(contents(t, valueOf(c, "events")), ",'=blue,") {
		t.Errorf("got %+v", o)
	}

	replay := replayOf(t, valueOf(c, "units"), "")
	finish(t, replay)
	if got := numbers(t, replay.paths().CSV, "actors"); len(got) != 18 || got[17] != alive {
		t.Errorf("replaying the units gave %v actors, want 18 frames that end with %v", got, alive)
	}
}

func TestMirrorArmiesBothBleedAndOneWins(t *testing.T) {
	open := writeFile(t, "open.map", "type octile\nheight 20\nwidth 41\nmap\n"+strings.Repeat(strings.Repeat(".", 41)+"\n", 20))
	const armies = battleStart + `
  - {name: west, spawn: [{type: tank, count: 200, area: [0, 0, 10, 20]}], orders: [{move_to: [20, 10]}]}
  - {name: east, spawn: [{type: tank, count: 200, area: [31, 0, 41, 20]}], orders: [{move_to: [20, 10]}]}`
	var lengths []int
	for _, settings := range []string{"motion=host", "in-flight=1", "in-flight=3"} {
		c := battleOf(t, armies, "frames=5000 stop-on-victory=true every=1000 map="+open+" "+settings)
		o := outcomeOf(t, finish(t, c))
		lengths = append(lengths, len(numbers(t, c.paths().CSV, "frame")))
		if o.Result == "undecided" || max(o.Alive["west"], o.Alive["east"]) > 100 || lengths[len(lengths)-1] != *o.Frame+4 {
			t.Errorf("%s: got %v after %v frames", settings, o, lengths)
		}
	}
	if len(slices.Compact(lengths)) != 1 {
		t.Errorf("the runs took %v frames", lengths)
	}
}

// marchAcross sends an army across a map, and checks where every unit stands on the way.
func marchAcross(t *testing.T, path, area string, goal image.Point, frames int) {
	m, err := terrain.Load(path)
	must(t, err)
	text := fmt.Sprintf("%s  - {name: army, spawn: [{type: scout, count: 60, area: %s}, {type: tank, count: 40, area: %[2]s}], orders: [{move_to: [%d, %d]}]}", battleStart, area, goal.X, goal.Y)
	c := battleOf(t, text, fmt.Sprintf("frames=%d validate=false map=%s", frames, path))
	finish(t, c)
	xs, ys := numbers(t, valueOf(c, "units"), "x"), numbers(t, valueOf(c, "units"), "y")
	for i := range xs {
		if cell := image.Pt(int(math.Floor(xs[i])), int(math.Floor(ys[i]))); !m.Open(cell) {
			t.Fatalf("row %d stands in the blocked cell %v", i, cell)
		}
	}
	xs, ys = xs[len(xs)-100:], ys[len(ys)-100:]
	for i := range xs {
		if math.Hypot(xs[i]-float64(goal.X), ys[i]-float64(goal.Y)) > 8 {
			t.Fatalf("a unit ended at %v, %v", xs[i], ys[i])
		}
		for j := range i {
			if math.Hypot(xs[i]-xs[j], ys[i]-ys[j]) < 0.1 {
				t.Fatalf("two units stand on each other at %v, %v", xs[i], ys[i])
			}
		}
	}
}

func mazeMap(t *testing.T, gap string) string {
	lane := strings.Repeat(strings.Repeat(".", 30)+"\n", 8)
	wall := strings.Repeat("@", 29)
	return writeFile(t, "maze.map", "type octile\nheight 26\nwidth 30\nmap\n"+lane+wall+gap+"\n"+lane+"."+wall+"\n"+lane)
}

func TestAnArmySqueezesThroughAMaze(t *testing.T) {
	marchAcross(t, mazeMap(t, "."), "[0, 0, 14, 8]", image.Pt(22, 22), 700)
}

func TestAnArmyCrossesARealMap(t *testing.T) {
	data := os.Getenv("THRONG_DATA")
	if data == "" {
		t.Skip("THRONG_DATA does not name the folder of outside data")
	}
	marchAcross(t, filepath.Join(data, "maps", "Aftershock.map"), "[155, 420, 175, 436]", image.Pt(456, 332), 1600)
}

func TestActorsScalesABattle(t *testing.T) {
	for _, actors := range []int{0, 1, 7, 333, 20_001} {
		for _, c := range []Config{configure(t, "rts", ""), battleOf(t, melee, "")} {
			c.Actors, c.Warmup, c.Frames, c.Verify = actors, 0, 1, true
			finish(t, c)
			if got := numbers(t, c.paths().CSV, "actors")[0]; got != float64(actors) {
				t.Errorf("got %v of %d", got, actors)
			}
		}
	}
}

func TestBattleRefusals(t *testing.T) {
	army := func(spawn, orders string) string {
		return battleStart + "  - {name: red, spawn: [{" + spawn + "}], orders: [" + orders + "]}"
	}
	const few = "type: tank, count: 5, area: [0, 0, 9, 5]"
	shut := "map=" + mazeMap(t, "@")
	for _, c := range [][3]string{
		{army(few, "{move_to: [5, 22]}"), shut, `the spawn of "red" in frame 0: the goal (5,22) is unreachable from its area`},
		{army(few, "{move_to: [5, 8]}"), shut, "its goal is unreachable: (5,8) is blocked"},
		{army(few, "{move_to: [50, 8]}"), shut, "outside the map"},
		{army(few, ""), shut + " actors=500", "500 units cannot fit in its area"},
		{army(few, ""), "tick-hz=10", `the speed 12 of "tank"`},
		{army(few, "{move_to: middle}, {move_to: middle}"), "", "two orders for frame 0"},
		{army("type: tonk, count: 5", ""), "", `"tonk", which is not among the unit_types`},
		{army("type: tank, cuont: 5", ""), "", `b.yaml:9: "cuont": unknown key; did you mean "count"?`},
		{army("type: tank, count: 5, area: [1, 2]", ""), "", `b.yaml:9: "area": expected [x0, y0, x1, y1]`},
		{strings.Replace(army(few, ""), "range: 5", "range: 500", 1), "", `b.yaml:5: "range": "500" is not a number from 0 to 100`},
		{army(few, "") + "\n  - {name: Red, spawn: [{type: tank, count: 1}]}", "", `the faction "Red"`},
		{army(few, ""), "actors=99999999999", "lower --actors"},
	} {
		config, err := Load(writeFile(t, "b.yaml", c[0]))
		if err == nil {
			_, err = Run(t.Context(), withOutputs(t, config, c[1]), Options{})
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) || strings.Count(err.Error(), "b.yaml") > 1 {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestCirclesFollowTheFormula(t *testing.T) {
	positions := func(settings string) (all [][3]float64) {
		c := configure(t, "circles", "actors=700 verify=true "+settings)
		finish(t, c)
		x, y, z := numbers(t, c.Positions, "x"), numbers(t, c.Positions, "y"), numbers(t, c.Positions, "z")
		for i := range x {
			all = append(all, [3]float64{x[i], y[i], z[i]})
		}
		return all
	}
	start := positions("frames=0")
	for _, motion := range []string{"host", "device"} {
		for i, got := range positions("frames=1 motion=" + motion) {
			var force [3]float64
			neighbours, from := 0.0, start[i]
			for _, to := range start {
				if d := math.Hypot(math.Hypot(to[0]-from[0], to[1]-from[1]), to[2]-from[2]); d > 0 && d < 2 {
					neighbours++
					for axis := range force {
						force[axis] += 0.05 * math.Sin(-2*3.141*d/2) * (to[axis] - from[axis]) / d
					}
				}
			}
			for axis := range force {
				if want := from[axis] + force[axis]/max(neighbours, 1); math.Abs(got[axis]-want) > 3e-5 || math.Abs(from[axis]) > math.Cbrt(700)/2 {
					t.Fatalf("%s: agent %d went from %v to %v, want %v on axis %d", motion, i, from, got, want, axis)
				}
			}
		}
	}
	positions("frames=40") // in which some leave the grid
}

func TestPictures(t *testing.T) {
	const armies = battleStart + `
  - {name: green, spawn: [{type: tank, count: 1, area: [3, 2, 4, 3]}]}
  - {name: b, spawn: [{type: tank, count: 1, area: [25, 22, 26, 23]}]}`
	plain := battleOf(t, armies, "frames=250 upload=scatter map="+mazeMap(t, "."))
	finish(t, plain)
	c := battleOf(t, armies, "frames=250 upload=scatter map="+mazeMap(t, "."))
	c.paths().PNG, c.paths().GIF = c.paths().CSV+".png", c.paths().CSV+".gif"
	finish(t, c)
	still, err := png.Decode(strings.NewReader(contents(t, c.paths().PNG)))
	must(t, err)
	at := func(x, y float64) color.RGBA { return still.At(int(x*640/30), int(y*640/30)).(color.RGBA) }
	if a, b, rock, ground := at(3.5, 2.5), at(25.5, 22.5), at(10, 8.5), at(29.5, 8.5); a.G < 200 || a.R > 100 || b.R < 200 || b.B > 100 || rock == ground || ground != at(10, 4) || still.Bounds().Dy() < 26*640/30+20 {
		t.Errorf("got %v and %v, on %v with %v", a, b, ground, rock)
	}
	film, err := gif.DecodeAll(strings.NewReader(contents(t, c.paths().GIF)))
	must(t, err)
	if len(film.Image) != 85 {
		t.Errorf("the GIF has %d pictures", len(film.Image))
	}
	for _, column := range []string{"submits", "dispatches", "readback_bytes"} {
		if !slices.Equal(numbers(t, c.paths().CSV, column), numbers(t, plain.paths().CSV, column)) {
			t.Errorf("the pictures changed %s", column)
		}
	}

	// Without a map, y points up.
	c = replayOf(t, writeFile(t, "t.csv", "frame,id,x,y\n0,a,0,0\n1,a,100,100\n"), "")
	c.paths().PNG = c.paths().CSV + ".png"
	finish(t, c)
	still, err = png.Decode(strings.NewReader(contents(t, c.paths().PNG)))
	must(t, err)
	if still.At(610, 29) == still.At(29, 610) || still.At(29, 610) != still.At(320, 320) {
		t.Error("the actor is not at the top right alone")
	}
}
