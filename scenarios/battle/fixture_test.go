package battle

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/scenarios"
)

// A setting is a name and its text.
type setting [2]string

var (
	onHost   = []setting{{"motion", "host"}}
	verified = []setting{{"verify", "true"}, {"validate", "true"}}
)

// onBoth runs a test under host motion, and on the device with every check.
func onBoth(t *testing.T, test func(t *testing.T, settings []setting)) {
	t.Run("host", func(t *testing.T) { test(t, onHost) })
	t.Run("device", func(t *testing.T) { test(t, verified) })
}

const (
	yardWidth, yardHeight = 40, 24
	wallX, wallEnd        = 20, 18 // it hangs from the top
)

// yard is a battle on a map with one wall. Dummies neither move nor shoot.
func yard(t *testing.T, factions string, settings ...setting) scenarios.Config {
	t.Helper()
	open := strings.Repeat(".", yardWidth) + "\n"
	walled := open[:wallX] + "@" + open[wallX+1:]
	rows := strings.Repeat(walled, wallEnd) + strings.Repeat(open, yardHeight-wallEnd)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "yard.map"), fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n%s", yardHeight, yardWidth, rows), 0o666))
	must(t, os.WriteFile(filepath.Join(folder, "yard.yaml"), []byte(`version: 1
scenario: rts
map: yard.map
warmup: 0
tick_hz: 16
unit_types:
  archer: {speed: 8, radius: 0.4, range: 3, sight: 5, damage: 10, reload: 0.5, health: 50}
  dummy: {speed: 0, radius: 0.4, range: 0, damage: 0, health: 60}
  mortar: {speed: 0, radius: 0.4, range: 60, damage: 60, bonus: {dummy: 5}, reload: 0, targets: ground, health: 1}
factions: `+factions), 0o666))
	config, err := scenarios.Load(filepath.Join(folder, "yard.yaml"))
	must(t, err)
	return with(t, config, settings...)
}

func with(t *testing.T, config scenarios.Config, settings ...setting) scenarios.Config {
	t.Helper()
	for _, s := range settings {
		must(t, config.Set(s[0], s[1]))
	}
	return config
}

// A player fails its test at any error.
type player struct {
	*Battle
	t *testing.T
}

func play(t *testing.T, config scenarios.Config) player {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // which would end before the clean-up
	b, err := Open(ctx, config, Options{Spare: 100})
	must(t, err)
	p := player{b, t}
	t.Cleanup(func() { p.checksum() })
	return p
}

func (p player) order(o Order) {
	p.t.Helper()
	_, err := p.Order(o)
	must(p.t, err)
}

func (p player) spawn(s Spawn) {
	p.t.Helper()
	_, err := p.Spawn(s)
	must(p.t, err)
}

func (p player) step(frames int) {
	p.t.Helper()
	must(p.t, p.Step(frames))
}

// units has the living by ID.
func (p player) units() map[int]Unit {
	p.t.Helper()
	list, err := p.Units()
	must(p.t, err)
	byID := map[int]Unit{}
	for _, u := range list {
		byID[u.ID] = u
	}
	return byID
}

// stepUntilDead returns those who are left.
func (p player) stepUntilDead(id int) map[int]Unit {
	p.t.Helper()
	const patience = 2000
	for range patience {
		p.step(1)
		units := p.units()
		if _, isAlive := units[id]; !isAlive {
			return units
		}
	}
	p.t.Fatalf("unit %d lives on: %+v", id, p.units())
	return nil
}

// ask sends one line, as --control would.
func (p player) ask(line string) (a answer) {
	p.t.Helper()
	var out bytes.Buffer
	must(p.t, p.Serve(p.t.Context(), strings.NewReader(line), &out))
	must(p.t, json.Unmarshal(out.Bytes(), &a))
	return a
}

func (p player) tell(lines ...string) {
	p.t.Helper()
	for _, line := range lines {
		if a := p.ask(line); !a.OK {
			p.t.Fatalf("%s: %s", line, a.Error)
		}
	}
}

// checksum closes the battle.
func (p player) checksum() string {
	p.t.Helper()
	result, err := p.Close()
	must(p.t, err)
	return result.Checksum
}
