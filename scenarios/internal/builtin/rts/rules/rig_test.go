package rules_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

const tickHz = 30

var both = file.Targets{Ground: true, Air: true}

// The types that most tests share. A post is harmless, and stands.
var (
	sword  = file.Type{Name: "sword", Speed: 5, Radius: 0.35, Range: 0.2, Damage: 12, Reload: 0.8, Health: 100, Targets: both}
	archer = file.Type{Name: "archer", Speed: 4, Radius: 0.35, Range: 6, Damage: 12, Reload: 1, Health: 60, Targets: both}
	post   = file.Type{Name: "post", Radius: 0.4, Reload: 1, Health: 100, Targets: both}
)

// like is a type with changes.
func like(t file.Type, name string, change func(*file.Type)) file.Type {
	t.Name = name
	change(&t)
	return t
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// mapWith has rocks in some rectangles.
func mapWith(t *testing.T, width, height int, rocks ...image.Rectangle) *terrain.Map {
	t.Helper()
	rows := make([][]byte, height)
	text := fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n", height, width)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", width))
		for _, rock := range rocks {
			for x := rock.Min.X; x < rock.Max.X && y >= rock.Min.Y && y < rock.Max.Y; x++ {
				rows[y][x] = '@'
			}
		}
		text += string(rows[y]) + "\n"
	}
	path := filepath.Join(t.TempDir(), "test.map")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	m, err := terrain.Load(path)
	must(t, err)
	return m
}

// An army is a faction that is being put together.
type army struct {
	file.Faction
	types []file.Type
}

func armyOf(t file.Type, count int, area ...float64) army { return army{}.and(t, count, area...) }

// and takes an area, or the cell of one unit.
func (a army) and(t file.Type, count int, area ...float64) army {
	if len(area) == 2 {
		area = []float64{area[0], area[1], area[0] + 1, area[1] + 1}
	}
	a.types = append(a.types, t)
	a.Spawns = append(a.Spawns, file.Spawn{Type: t.Name, Count: count, Area: area, Squad: t.Name})
	return a
}

func (a army) told(orders ...file.Order) army {
	a.Orders = orders
	return a
}

var (
	hold     = file.Order{Mode: file.Hold}
	hunt     = file.Order{Mode: file.Hunt}
	toMiddle = file.Order{MoveTo: []file.Place{{Name: "middle"}}}
)

func to(x, y float64) file.Order { return file.Order{MoveTo: []file.Place{{X: x, Y: y}}} }

// planOf names the armies red, blue and green.
func planOf(t *testing.T, m *terrain.Map, armies ...army) *match.Plan {
	t.Helper()
	b := new(file.Battle)
	for i, a := range armies {
		a.Name = []string{"red", "blue", "green"}[i]
		b.Factions = append(b.Factions, a.Faction)
		for _, unitType := range a.types {
			if b.TypeIndex(unitType.Name) < 0 {
				b.Types = append(b.Types, unitType)
			}
		}
	}
	must(t, b.Check(tickHz))
	plan, err := match.NewPlan(match.Setup{Battle: b, Map: m, TickHz: tickHz, FieldBytes: 1 << 24})
	must(t, err)
	must(t, plan.Share(t.Context()))
	return plan
}

// A field is a battle on the host.
type field struct {
	*match.Match
	t     *testing.T
	world rules.World
}

func start(t *testing.T, plan *match.Plan, seed uint64) *field {
	t.Helper()
	m, err := plan.Start(t.Context(), seed)
	must(t, err)
	f := &field{Match: m, t: t}
	m.Enter(&f.world)
	return f
}

func fieldOf(t *testing.T, m *terrain.Map, armies ...army) *field {
	t.Helper()
	return start(t, planOf(t, m, armies...), 1)
}

func (f *field) play(frames int) *field {
	f.t.Helper()
	for range frames {
		must(f.t, f.Begin(f.t.Context(), f.Next()))
		f.Play(&f.world)
		f.Hear(&f.world)
	}
	return f
}

// finish fails a battle that goes on for ever.
func (f *field) finish() match.Outcome {
	f.t.Helper()
	const mostFrames = 6000
	for !f.IsOver() {
		if f.play(1).Next() == mostFrames {
			f.t.Fatalf("the battle is still going: %v", f.Outcome())
		}
	}
	return f.Outcome()
}

// all lists the units of a type, dead or alive.
func (f *field) all(t file.Type) (units []*rules.Unit) {
	for slot := range f.world.Units {
		if u := &f.world.Units[slot]; int(u.Type) == f.Plan.Battle.TypeIndex(t.Name) {
			units = append(units, u)
		}
	}
	return units
}

func (f *field) the(t file.Type) *rules.Unit { return f.all(t)[0] }

// from is a unit's distance from a point, in cells.
func from(u *rules.Unit, x, y float64) float64 {
	return math.Hypot(float64(u.Position.X)/rules.One-x, float64(u.Position.Y)/rules.One-y)
}

func between(a, b *rules.Unit) float64 {
	return from(a, float64(b.Position.X)/rules.One, float64(b.Position.Y)/rules.One)
}
