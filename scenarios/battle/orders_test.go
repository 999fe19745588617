package battle

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/expect"
)

// Red's archers are 0 to 3. Blue's dummy 4 stands among them, and 5 and 6 are behind the wall, out of sight.
const (
	archersAndDummies = `[
  {name: red, spawn: [{type: archer, count: 4, area: [4, 4, 8, 8], squad: bows}]},
  {name: blue, spawn: [{type: dummy, count: 1, area: [8, 5, 9, 6]}, {type: dummy, count: 1, area: [30, 3, 31, 4]}, {type: dummy, count: 1, area: [38, 12, 39, 13]}]}]`
	nearDummy, farDummy, farthestDummy = 4, 5, 6

	archersAlone = `[{name: red, spawn: [{type: archer, count: 4, area: [4, 4, 8, 8], squad: bows}]}]`
	dummyHealth  = 60
)

func to(x, y float64) [][2]float64 { return [][2]float64{{x, y}} }

func isNear(u Unit, x, y float64) bool { return math.Hypot(u.X-x, u.Y-y) < 3 }

func isWhereItWas(now, before Unit) bool { return now.X == before.X && now.Y == before.Y }

func TestAnOrderMovesOnlyTheUnitsThatItNames(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, strings.Replace(archersAlone, "8, 8]", "16, 6]", 1), settings...))
		before := p.units()
		p.order(Order{Units: []int{0, 2, 0}, Waypoints: to(10, 20)})
		p.order(Order{Faction: "red", Units: []int{}, Waypoints: to(1, 1)})
		p.tell(`{"order": {"faction": "red", "units": [], "move_to": [1, 1]}}`)
		p.step(80)
		after := p.units()
		if !isNear(after[0], 10, 20) || !isNear(after[2], 10, 20) || !isWhereItWas(after[1], before[1]) || !isWhereItWas(after[3], before[3]) {
			t.Errorf("from %+v\nto %+v", before, after)
		}
	})
}

func TestALaterOrderTakesNamedUnitsBack(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, archersAlone, settings...))
		for _, squad := range []string{"bows", ""} {
			p.tell(`{"order": {"units": [3.0], "move_to": [3, 20]}}`)
			p.order(Order{Faction: "red", Squad: squad, Waypoints: to(15, 3)}) // the narrower of one frame stands
			p.step(80)
			if units := p.units(); !isNear(units[3], 3, 20) || !isNear(units[0], 15, 3) {
				t.Errorf("%q, in one frame: %+v", squad, units)
			}
			p.order(Order{Faction: "red", Squad: squad, Waypoints: to(12, 12)})
			p.step(80)
			if u := p.units()[3]; !isNear(u, 12, 12) || u.Squad != "bows" {
				t.Errorf("%q, later: %+v", squad, u)
			}
		}
	})
}

func TestFocusFireKillsTheNamedEnemyFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, archersAndDummies, settings...))
		p.order(Order{Faction: "red", Attack: new(farDummy)})
		left := p.stepUntilDead(farDummy)
		if left[nearDummy].Health != dummyHealth {
			t.Errorf("they shot at another: %+v", left[nearDummy])
		}
		p.step(200)
		if units := p.units(); len(units) != len(left) || units[0].State != "resting" || units[0].Target != nil {
			t.Errorf("they did not stay on guard: %+v", units)
		}

		p.order(Order{Units: []int{0, 1}, Attack: new(nearDummy), Mode: Hunt})
		if left := p.stepUntilDead(nearDummy); left[farthestDummy].Health != dummyHealth {
			t.Errorf("the hunters shot at another: %+v", left[farthestDummy])
		}
		p.stepUntilDead(farthestDummy)
	})
}

func TestUnitZeroCanBeAttacked(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, `[{name: blue, spawn: [{type: dummy, count: 1, area: [9, 5, 10, 6]}, {type: dummy, count: 1, area: [6, 5, 7, 6]}]},
  {name: red, spawn: [{type: archer, count: 1, area: [5, 5, 6, 6]}]}]`, settings...))
		p.order(Order{Units: []int{2}, Attack: new(0)})
		for p.units()[0].Health == dummyHealth && p.Frame() < 100 {
			p.step(1)
		}
		const reload, frame = 0.5, 1.0 / 16
		if u := p.units()[2]; u.State != "fighting" || u.Target == nil || *u.Target != 0 || u.Cooldown != reload-frame {
			t.Errorf("after its first shot: %+v", u)
		}
	})
}

func TestHoldersPreferTheirQuarryOnlyInRange(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, archersAndDummies, settings...))
		before := p.units()
		p.order(Order{Faction: "red", Attack: new(farDummy), Mode: Hold})
		if after := p.stepUntilDead(nearDummy); !isWhereItWas(after[0], before[0]) {
			t.Errorf("from %+v to %+v", before[0], after[0])
		}
	})
}

func TestAQuarrysSlotDoesNotPassItsOrderOn(t *testing.T) {
	onBoth(t, func(t *testing.T, settings []setting) {
		p := play(t, yard(t, archersAndDummies, settings...))
		p.order(Order{Faction: "red", Attack: new(nearDummy)})
		p.stepUntilDead(nearDummy)
		const framesToFreeASlot = 4
		for range framesToFreeASlot + 1 { // one of them comes in the very frame
			p.spawn(Spawn{Faction: "blue", Type: "dummy", Count: 1, Area: [4]float64{2, 20, 18, 23}})
			p.step(1)
		}
		p.spawn(Spawn{Faction: "red", Type: "archer", Count: 1, Area: [4]float64{1, 1, 3, 3}})
		p.step(100)
		p.order(Order{Units: []int{0}, Attack: new(nearDummy)})
		p.order(Order{Units: []int{nearDummy}, Mode: Hunt})
		p.step(100)
		for _, u := range p.units() {
			if u.Faction == "blue" && u.Health != dummyHealth || u.Faction == "red" && u.Y > 12 {
				t.Errorf("got %+v", u)
			}
		}
	})
}

func TestABadOrderChangesNothing(t *testing.T) {
	untouched := play(t, yard(t, archersAndDummies, onHost...))
	p := play(t, yard(t, archersAndDummies, onHost...))
	for order, cause := range map[string]string{
		`"units": [0, 7], "mode": "hunt"`:                 "no unit has had the ID 7",
		`"units": [0], "attack": 7`:                       "no unit has had the ID 7",
		`"units": [0], "attack": 1`:                       `unit 1 is no enemy of "red"`,
		`"units": [0, 4], "mode": "hunt"`:                 `unit 4 is of "blue", and the order is for "red"`,
		`"faction": "blue", "units": [0], "mode": "hunt"`: `unit 0 is of "red", and the order is for "blue"`,
		`"units": [0.5], "mode": "hunt"`:                  "not a whole number",
		`"units": [-1], "mode": "hunt"`:                   "too small",
		`"units": null, "mode": "hunt"`:                   "name a faction or units",
		`"units": [0], "squad": "bows", "mode": "hunt"`:   "both units and a squad",
		`"units": [0], "attack": 4, "move_to": [1, 1]`:    "can have no move_to",
		`"units": [0], "attack": [4, 5]`:                  "not a whole number",
		`"units": [0], "move_to": [20, 1]`:                "unreachable",
	} {
		if a := p.ask(`{"order": {` + order + `}}`); a.OK || !strings.Contains(a.Error, cause) {
			t.Errorf("%s: got %q, want %q", order, a.Error, cause)
		}
	}
	_, err := p.Order(Order{Units: []int{0}, Attack: new(-1)})
	expect.Error(t, err, "no unit has had the ID -1")
	p.step(50)
	untouched.step(50)
	if got, want := p.checksum(), untouched.checksum(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// skirmish gives units random orders, some of them for the dead and for later frames.
func skirmish(p player, turns int) {
	random := rand.New(rand.NewPCG(1, 2))
	everSeen := map[int]Unit{}
	for turn := range turns {
		maps.Copy(everSeen, p.units())
		ids := slices.Sorted(maps.Keys(everSeen))
		for range 12 {
			own, other := everSeen[ids[random.IntN(len(ids))]], everSeen[ids[random.IntN(len(ids))]]
			frame := p.Frame() + random.IntN(3)
			keys := fmt.Sprintf(`"move_to": [%d, %d]`, random.IntN(wallX), random.IntN(yardHeight))
			if own.Faction != other.Faction {
				keys = fmt.Sprintf(`"attack": %d, "mode": %q`, other.ID, []Mode{Attack, Hold, Hunt}[random.IntN(3)])
			}
			p.tell(fmt.Sprintf(`{"order": {"units": [%d], "frame": %d, %s}}`, own.ID, frame, keys))
		}
		if turn%8 == 0 {
			faction := []string{"red", "blue"}[random.IntN(2)]
			p.order(Order{Faction: faction, Mode: Hunt})
			p.spawn(Spawn{Faction: faction, Type: "archer", Count: 3})
		}
		p.step(1 + random.IntN(7))
	}
}

func TestASteeredBattleIsTheSameEverywhere(t *testing.T) {
	var want string
	for _, settings := range [][]setting{onHost, verified, {{"in-flight", "1"}}, {{"in-flight", "3"}}} {
		p := play(t, yard(t, `[{name: red, spawn: [{type: archer, count: 20}]}, {name: blue, spawn: [{type: archer, count: 20}]}]`, settings...))
		skirmish(p, 80)
		events, err := p.Events()
		must(t, err)
		if !slices.ContainsFunc(events, func(e Event) bool { return e.Event == "kill" }) {
			t.Errorf("%v: nobody died", settings)
		}
		got := p.checksum()
		if want == "" {
			want = got
		}
		if got != want {
			t.Errorf("%v: got %s, want %s", settings, got, want)
		}
	}
}
