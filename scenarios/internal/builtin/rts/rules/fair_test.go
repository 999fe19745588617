package rules_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

func TestMiddleIsTheExactMiddle(t *testing.T) {
	slow := like(post, "slow", func(t *file.Type) { t.Speed = 1 })
	for _, side := range []int{20, 21} {
		for _, radius := range []float64{0.4, 0.7, 1.2} {
			slow.Radius = radius
			for _, x := range []float64{2, float64(side) - 5} {
				f := fieldOf(t, mapWith(t, side, side), armyOf(slow, 1, x, 3, x+3, 6).told(toMiddle))
				if f.finish(); from(f.the(slow), float64(side)/2, float64(side)/2) > 0.11 {
					t.Errorf("on a side of %d, a radius of %v from x %v ended at %v", side, radius, x, f.the(slow).Position)
				}
			}
		}
	}
}

func TestBothSidesOfABlockedMiddleAreEquallyNear(t *testing.T) {
	m := mapWith(t, 40, 20, image.Rect(18, 2, 22, 18))
	walker := like(post, "walker", func(t *file.Type) { t.Speed = 4 })
	f := fieldOf(t, m, armyOf(walker, 1, 3, 9).told(toMiddle), armyOf(walker, 1, 36, 9).told(toMiddle))
	f.finish()
	if west, east := f.all(walker)[0].Position, f.all(walker)[1].Position; west.X+east.X != 40*rules.One || west.Y != east.Y || west.X < 17*rules.One {
		t.Errorf("they ended at %v and %v", west, east)
	}
}

// winShares fights so many seeds, and fails if over 2% have no winner.
func winShares(t *testing.T, m *terrain.Map, seeds int, armies ...army) map[string]float64 {
	t.Helper()
	plan, shares := planOf(t, m, armies...), map[string]float64{}
	for seed := range uint64(seeds) {
		shares[start(t, plan, seed).finish().Winner] += 1 / float64(seeds)
	}
	if shares[""] > 0.02 {
		t.Errorf("%.1f%% had no winner", 100*shares[""])
	}
	return shares
}

func TestMirrorArmiesWinAlike(t *testing.T) {
	const seeds = 400 // so 8% is three standard errors
	giant := like(sword, "giant", func(t *file.Type) { t.Radius, t.Range = 0.7, 2 })
	for _, unitType := range []file.Type{sword, archer, giant} {
		for _, order := range []file.Order{toMiddle, hunt} {
			side := armyOf(unitType, 9).told(order)
			if shares := winShares(t, nil, seeds, side, side); math.Abs(shares["red"]-0.5) > 0.08 {
				t.Errorf("%s in mode %d: %v", unitType.Name, order.Mode, shares)
			}
		}
	}
}

func TestATieGoesByTheSeedAndNotByThePlaceInTheList(t *testing.T) {
	other := like(post, "other", func(*file.Type) {})
	plan := planOf(t, mapWith(t, 21, 21), armyOf(archer, 1, 10, 10), armyOf(post, 1, 6, 10), armyOf(other, 1, 14, 10))
	first := 0
	for seed := range uint64(400) {
		if start(t, plan, seed).play(1).the(post).Health < 100 {
			first++
		}
	}
	if first < 170 || first > 230 {
		t.Errorf("the first was shot in %d of 400", first)
	}
}

func TestTheOrdersDoNotDecideWhoWins(t *testing.T) {
	heavy := file.Type{Name: "heavy", Speed: 2.5, Radius: 0.7, Range: 2, Damage: 30, Reload: 1.5, Health: 300, Splash: 1, Targets: both}
	archers, heavies := armyOf(archer, 40, 4, 14, 12, 26), armyOf(heavy, 20, 52, 14, 60, 26)
	for name, orders := range map[string][2]file.Order{"shared": {toMiddle, toMiddle}, "crossing": {to(56, 20), to(7, 20)}, "hunt": {hunt, hunt}} {
		if shares := winShares(t, mapWith(t, 64, 40), 10, archers.told(orders[0]), heavies.told(orders[1])); shares["blue"] < 0.85 {
			t.Errorf("%s: %v", name, shares)
		}
	}
}

func TestLargeCrowdsAtOneGoalFightToTheEnd(t *testing.T) {
	shortSighted := like(sword, "short-sighted", func(t *file.Type) { t.Sight = new(1.0) })
	late := toMiddle
	late.Frame = 300
	winShares(t, mapWith(t, 80, 40), 3, armyOf(shortSighted, 300, 2, 8, 22, 32).told(toMiddle), armyOf(shortSighted, 300, 58, 8, 78, 32).told(late))
}

func randomArmy(random *rand.Rand, name string) army {
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	var a army
	for _, squad := range []string{" a", " b"} {
		unitType := file.Type{
			Name: name + squad, Speed: pick(0, 2, 5, 12), Radius: pick(0.2, 0.45, 0.8), Range: pick(0, 1, 6), Damage: int(pick(0, 20, 50)), Reload: pick(0.02, 1),
			Health: 100, Splash: pick(0, 0, 1), Sight: new(pick(0, 9)), Flying: random.IntN(4) == 0, Targets: file.Targets{Ground: true, Air: random.IntN(2) == 0},
			Prefers: file.Preference(random.IntN(3)),
		}
		unitType.MinRange = unitType.Range * pick(0, 0, 0.5)
		a = a.and(unitType, 1+random.IntN(12))
		order := []file.Order{toMiddle, hunt, hold, to(3, 3), {Mode: file.Move, MoveTo: toMiddle.MoveTo}}[random.IntN(5)]
		order.Squad = unitType.Name
		a.Orders = append(a.Orders, order)
	}
	return a
}

// A device goes on running the rules for a battle at rest while others in its batch are not, and the host does not.
func TestBattlesEndAndThenNothingChanges(t *testing.T) {
	random, stalemates := rand.New(rand.NewPCG(1, 1)), 0
	for seed := range uint64(300) {
		f := start(t, planOf(t, nil, randomArmy(random, "red"), randomArmy(random, "blue")), seed)
		if f.finish().Reason == "" {
			continue
		}
		stalemates++
		before := slices.Clone(f.world.Units)
		for frame := range 100 {
			f.world.Step(f.Next() + frame)
			if f.world.Busy || !slices.Equal(f.world.Units, before) {
				t.Fatalf("seed %d changed %d frames after its stalemate", seed, frame)
			}
		}
	}
	if stalemates < 30 {
		t.Errorf("only %d were stalemates", stalemates)
	}
}
