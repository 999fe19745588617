package battle

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/expect"
	"github.com/throng/throng/scenarios"
)

func seeded(seed uint64) setting { return setting{"seed", strconv.FormatUint(seed, 10)} }

func TestAResetGivesTheBattleOfItsSeed(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		const seed = math.MaxUint64 - 1 // which no float64 holds
		config := with(t, load(t, "", "{move_to: middle}", "{move_to: middle}"), settings...)
		fresh := play(t, with(t, config, seeded(seed)))

		p := play(t, config)
		firstMap := p.ask(`{"get": "map"}`).Map
		p.tell(`{"step": 20}`,
			`{"order": {"faction": "red", "mode": "hold", "frame": 30}}`,
			`{"spawn": {"faction": "blue", "type": "tank", "count": 5}}`,
			fmt.Sprintf(`{"reset": %d}`, uint64(seed)))
		for _, line := range []string{`{"get": "map"}`, `{"get": "units"}`, `{"step": 60}`, `{"get": "events"}`, `{"get": "outcome"}`} {
			if got, want := p.ask(line), fresh.ask(line); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %.500s, want %.500s", line, fmt.Sprint(got), fmt.Sprint(want))
			}
		}
		if reflect.DeepEqual(p.ask(`{"get": "map"}`).Map, firstMap) {
			t.Error("the terrain is still the first seed's")
		}
		if got, want := p.checksum(), fresh.checksum(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if err := p.Reset(1); !errors.Is(err, ErrOver) {
			t.Errorf("once closed: got %v", err)
		}
	})
}

const rout = `[{name: red, spawn: [{type: mortar, count: 1}]}, {name: blue, spawn: [{type: dummy, count: 3}]}]`

func TestAResetFollowsAVictory(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, with(t, yard(t, rout, settings...), setting{"stop-on-victory", "true"}))
		for range 2 {
			if a := p.ask(`{"step": 1000}`); !a.OK || !a.Over {
				t.Errorf("got %+v", a)
			}
			if a := p.ask(`{"reset": 0}`); !a.OK || a.Over || a.Frame != 0 || len(p.units()) != 4 {
				t.Errorf("got %+v", a)
			}
		}
	})
}

func TestTheOutputsHoldOnlyTheLastBattle(t *testing.T) {
	outputsAfter := func(firstSeed uint64, lines ...string) map[string]string {
		config, folder := yard(t, rout, seeded(firstSeed), setting{"trace", os.DevNull}), t.TempDir()
		flags := []string{"events", "units", "positions", "gif", "csv", "json"}
		for _, flag := range flags {
			must(t, config.Set(flag, filepath.Join(folder, flag)))
		}
		p := play(t, config)
		p.tell(lines...)
		p.checksum()
		texts := map[string]string{}
		for _, flag := range flags {
			text, err := os.ReadFile(filepath.Join(folder, flag))
			must(t, err)
			texts[flag] = string(text)
		}
		return texts
	}
	got, want := outputsAfter(1, `{"step": 500}`, `{"reset": 77}`, `{"step": 9}`), outputsAfter(77, `{"step": 9}`)
	for _, flag := range []string{"events", "units", "positions", "gif"} {
		if got[flag] != want[flag] {
			t.Errorf("--%s: got %.300q, want %.300q", flag, got[flag], want[flag])
		}
	}
	if strings.Count(got["csv"], "\n") != strings.Count(want["csv"], "\n") || !strings.Contains(got["json"], `"seed": 77`) {
		t.Errorf("got %s\nand %.900s", got["csv"], got["json"])
	}
}

func TestAResetThatFailsLosesNothing(t *testing.T) {
	untouched := play(t, yard(t, archersAndDummies, onHost...))
	untouched.tell(`{"step": 5}`, `{"order": {"faction": "red", "mode": "hunt"}}`, `{"step": 50}`)

	events := filepath.Join(t.TempDir(), "events.csv")
	config := with(t, yard(t, archersAndDummies, verified...), setting{"events", events})
	p := play(t, config)
	p.tell(`{"step": 5}`, `{"order": {"faction": "red", "mode": "hunt"}}`)
	mapFile := config.Inputs()[0]
	must(t, os.WriteFile(mapFile, []byte("type octile\nheight 1\nwidth 1\nmap\n@\n"), 0o666))
	for seed, cause := range map[string]string{
		"2": "cannot reset to seed 2: ", "-1": "a whole number from 0", "1.5": "a whole number", `"2"`: "a whole number", "18446744073709551616": "to 18446744073709551615",
	} {
		if a := p.ask(`{"reset": ` + seed + `}`); a.OK || a.Frame != 5 || !strings.Contains(a.Error, cause) {
			t.Errorf("%s: got %+v, want %q", seed, a, cause)
		}
	}
	p.step(50)
	if got, want := p.checksum(), untouched.checksum(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	log, err := os.ReadFile(events)
	must(t, err)
	if strings.Count(string(log), ",spawn,") != 7 {
		t.Errorf("got %s", log)
	}
}

func TestAResetMixesNoStream(t *testing.T) {
	for cause, run := range map[string]struct {
		events  string
		options scenarios.Options
	}{
		"--events is no plain file": {"-", scenarios.Options{Stdout: io.Discard}},
		"--limit or Options.CSV":    {"", scenarios.Options{CSV: io.Discard}},
	} {
		b, err := Open(t.Context(), with(t, yard(t, rout, onHost...), setting{"events", run.events}), Options{Options: run.options})
		must(t, err)
		expect.Error(t, b.Reset(2), cause)
		must(t, b.Step(1))
		_, err = b.Close()
		must(t, err)
	}
}
