package rules_test

import (
	"image"
	"strings"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// walledMap has two halves that no way joins.
func walledMap(t *testing.T) *terrain.Map { return mapWith(t, 40, 20, image.Rect(19, 0, 21, 20)) }

func TestAUnitGoesForAnEnemyInSightAndThenOnToItsGoal(t *testing.T) {
	for sight, winner := range map[float64]string{9: "red", 5: ""} {
		scout := like(sword, "scout", func(t *file.Type) { t.Sight = &sight })
		f := fieldOf(t, mapWith(t, 60, 30), armyOf(scout, 1, 2, 10).told(to(55, 10)), armyOf(post, 1, 25, 18)).play(900)
		if o := f.Outcome(); o.Winner != winner || from(f.the(scout), 55.5, 10.5) > 0.5 {
			t.Errorf("with a sight of %v: %v, and it ended at %v", sight, o, f.the(scout).Position)
		}
	}
}

func TestAUnitThatHasArrivedGoesBackAfterAFight(t *testing.T) {
	late := armyOf(post, 1, 16, 10)
	late.Spawns[0].Frame = 100
	f := fieldOf(t, mapWith(t, 30, 20), armyOf(sword, 1, 8, 10).told(to(10, 10)), late).play(600)
	if f.Outcome().Winner != "red" || from(f.the(sword), 10.5, 10.5) > 0.5 || !f.the(sword).Flags.Has(rules.Arrived) {
		t.Errorf("%v, and it ended as %+v", f.Outcome(), *f.the(sword))
	}
}

func TestAHoldingUnitStays(t *testing.T) {
	f := fieldOf(t, mapWith(t, 30, 20), armyOf(sword, 1, 8, 10).told(hold), armyOf(archer, 1, 12, 10).told(hold))
	if o := f.finish(); o.Winner != "blue" || from(f.the(sword), 8.5, 10.5) != 0 {
		t.Errorf("%v, with the sword at %v", o, f.the(sword).Position)
	}
}

func TestFriendsGoForAShooterOutOfSightEvenIfItsVictimIsDead(t *testing.T) {
	sniper := like(archer, "sniper", func(t *file.Type) { t.Range, t.Damage, t.Reload, t.Health = 30, 1000, 100, 10 })
	distant := like(sword, "distant", func(*file.Type) {})
	f := fieldOf(t, mapWith(t, 60, 30), armyOf(post, 1, 14, 10).and(sword, 1, 11, 10).and(distant, 1, 4, 10), armyOf(sniper, 1, 44, 10).told(hold))
	o := f.finish()
	if o.Winner != "red" || f.the(post).Health != 0 || from(f.the(distant), 4.5, 10.5) != 0 {
		t.Errorf("%v, and the distant one is at %v", o, f.the(distant).Position)
	}
}

func TestAUnitGetsRoundARockToItsTarget(t *testing.T) {
	giant := like(sword, "giant", func(t *file.Type) { t.Radius = 1.2 })
	tiny := like(sword, "tiny", func(t *file.Type) { t.Radius = 0.1 })
	sniper := like(archer, "sniper", func(t *file.Type) { t.Range, t.Damage = 20, 1 })
	m := mapWith(t, 40, 30, image.Rect(17, 12, 23, 18))
	for _, walker := range []file.Type{sword, giant, tiny} {
		for y := 11.0; y < 19; y++ {
			for seed := range uint64(4) {
				plan := planOf(t, m, armyOf(walker, 1, 12, y, 15, y+3), armyOf(sniper, 1, 25, 14).told(hold))
				if o := start(t, plan, seed).finish(); o.Winner != "red" {
					t.Errorf("%s from y %v, seed %d: %v", walker.Name, y, seed, o)
				}
			}
		}
	}
}

func TestUnitsGiveUpOnWhatTheyCannotReach(t *testing.T) {
	f := fieldOf(t, walledMap(t), armyOf(sword, 12, 2, 2, 8, 8).told(to(14, 10)), armyOf(post, 6, 21, 4, 23, 16))
	o := f.finish()
	if o.Result != "undecided" || !strings.Contains(o.Reason, "no enemy in sight that it can get at") {
		t.Error(o)
	}
	for _, u := range f.all(sword) {
		if from(u, 14.5, 10.5) > 3 {
			t.Errorf("one ended at %v, and not back at its goal", u.Position)
		}
	}
}

func TestAUnitThatHasGivenUpStillGoesForWhatItCanReach(t *testing.T) {
	late := like(post, "late", func(*file.Type) {})
	enemies := armyOf(post, 1, 22, 10).and(late, 1, 9, 10)
	enemies.Spawns[1].Frame = 500
	f := fieldOf(t, walledMap(t), armyOf(sword, 1, 14, 10).told(to(17, 10)), enemies)
	if f.finish(); f.the(late).Health != 0 {
		t.Errorf("it is still %+v", *f.the(sword))
	}
}

func TestAUnitBacksOffFromInsideItsLeastRange(t *testing.T) {
	gun := like(archer, "gun", func(t *file.Type) { t.Range, t.MinRange, t.Damage = 14, 5, 100 })
	for _, x := range []float64{10, 1} { // the second has its back to the map's edge
		f := fieldOf(t, mapWith(t, 30, 20), armyOf(gun, 1, x, 10), armyOf(post, 1, x+2, 10))
		o := f.finish()
		if gap := between(f.the(gun), f.the(post)) - 0.75; o.Winner != "red" || gap < 5 || gap > 5.3 {
			t.Errorf("from %v: %v, at a distance of %v", x, o, gap)
		}
	}
}

func TestUnitsWalkRoundAFiringLineAndSurroundTheirTarget(t *testing.T) {
	fort := like(post, "fort", func(t *file.Type) { t.Radius, t.Health = 1, 1_000_000 })
	line := like(archer, "line", func(t *file.Type) { t.Radius, t.Range = 0.5, 12 })
	red := armyOf(line, 12, 33, 14, 34, 26).and(sword, 8, 22, 18, 26, 22).told(to(40, 20), file.Order{Squad: "line", Mode: file.Hold})
	f := fieldOf(t, mapWith(t, 60, 40), red, armyOf(fort, 1, 39, 19, 41, 21)).play(15 * tickHz)
	for _, u := range f.all(sword) {
		if !u.Flags.Has(rules.Firing) {
			t.Errorf("one is still at %v", u.Position)
		}
	}
}

func TestUnitsComeToRestBesideThoseWhoHoldTheirGoal(t *testing.T) {
	guard := like(archer, "guard", func(t *file.Type) { t.Radius = 0.5 })
	red := armyOf(guard, 100, 25, 15, 35, 25).and(sword, 30, 2, 15, 10, 25).told(to(30, 20), file.Order{Squad: "guard", Mode: file.Hold})
	f := fieldOf(t, mapWith(t, 60, 40), red)
	f.finish()
	for _, u := range f.all(sword) {
		if from(u, 30, 20) > 11 {
			t.Errorf("one rests at %v", u.Position)
		}
	}
}

func TestLargeUnitsAreNotPressedIntoEachOtherBySmallOnes(t *testing.T) {
	big := like(post, "big", func(t *file.Type) { t.Speed, t.Radius = 2, 1.5 })
	small := like(post, "small", func(t *file.Type) { t.Speed = 5 })
	wait, pass := to(37, 20), to(70, 20)
	wait.Squad, pass.Squad = "big", "small"
	m := mapWith(t, 80, 40, image.Rect(40, 0, 41, 19), image.Rect(40, 21, 41, 40))
	f := fieldOf(t, m, armyOf(big, 5, 28, 12, 39, 28).and(small, 100, 5, 12, 20, 28).told(wait, pass))
	for !f.IsOver() {
		bigs := f.play(1).all(big)
		for i, a := range bigs {
			for _, b := range bigs[:i] {
				if between(a, b) < 2 {
					t.Fatalf("in frame %d two are %v apart", f.Next(), between(a, b))
				}
			}
		}
	}
	for _, u := range f.all(small) {
		if from(u, 70.5, 20.5) > 8 {
			t.Fatalf("a small one ended at %v", u.Position)
		}
	}
}

func TestHuntersFindEveryEnemy(t *testing.T) {
	maze := mapWith(t, 60, 40, image.Rect(15, 0, 17, 34), image.Rect(30, 6, 32, 40), image.Rect(45, 0, 47, 34))
	blind := like(sword, "blind", func(t *file.Type) { t.Sight = new(0.0) })
	giant := like(sword, "giant", func(t *file.Type) { t.Radius = 1.2 })
	flyer := like(archer, "flyer", func(t *file.Type) { t.Flying = true })
	scattered := armyOf(post, 1, 59, 0).and(post, 1, 17, 0).and(post, 1, 0, 39).and(post, 1, 32, 39)
	for _, hunter := range []file.Type{sword, blind, giant, archer, flyer} {
		if o := fieldOf(t, maze, armyOf(hunter, 6, 2, 2, 12, 12).told(hunt), scattered).finish(); o.Winner != "red" {
			t.Errorf("%s: %v", hunter.Name, o)
		}
	}
}

func TestHuntersShootAcrossAWallOrElseRest(t *testing.T) {
	for _, c := range []struct {
		hunter file.Type
		winner string
	}{{archer, "red"}, {sword, ""}} {
		near := like(post, "near", func(*file.Type) {})
		f := fieldOf(t, walledMap(t), armyOf(c.hunter, 3, 10, 8, 13, 11).told(hunt), armyOf(post, 1, 23, 17).and(near, 1, 0, 0))
		if o := f.finish(); o.Winner != c.winner || f.the(near).Health != 0 {
			t.Errorf("%s: %v", c.hunter.Name, o)
		}
	}
}
