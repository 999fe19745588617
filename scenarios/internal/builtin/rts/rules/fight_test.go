package rules_test

import (
	"testing"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

func TestAShotDoesItsDamageAndBonusLessArmor(t *testing.T) {
	for _, c := range []struct{ damage, bonus, armor, want int }{
		{10, 0, 0, 10}, {10, 15, 1, 24}, {10, 0, 3, 7}, {10, 0, 50, 1}, {0, 15, 0, 15}, {0, 0, 0, 0},
	} {
		knight := like(post, "knight", func(t *file.Type) { t.Armor = c.armor })
		pike := like(archer, "pike", func(t *file.Type) { t.Damage, t.Bonuses = c.damage, []file.Bonus{{Against: "knight", Damage: c.bonus}} })
		f := fieldOf(t, mapWith(t, 20, 20), armyOf(pike, 1, 5, 5), armyOf(knight, 1, 9, 5)).play(1)
		if got := 100 - int(f.the(knight).Health); got != c.want {
			t.Errorf("%+v: it lost %d", c, got)
		}
	}
}

func TestSplashHitsEachByItsOwnArmorAndBonus(t *testing.T) {
	plated := like(post, "plated", func(t *file.Type) { t.Armor = 5 })
	far, friend := like(post, "far", func(*file.Type) {}), like(post, "friend", func(*file.Type) {})
	gun := like(archer, "gun", func(t *file.Type) { t.Splash, t.Bonuses = 2, []file.Bonus{{Against: "post", Damage: 8}} })
	f := fieldOf(t, mapWith(t, 20, 20), armyOf(gun, 1, 2, 5).and(friend, 1, 8, 6), armyOf(post, 1, 8, 5).and(plated, 1, 10, 5).and(far, 1, 11, 5)).play(1)
	got := [4]int32{f.the(post).Health, f.the(plated).Health, f.the(far).Health, f.the(friend).Health}
	if got != [4]int32{80, 93, 100, 100} {
		t.Errorf("got %v", got)
	}
}

func TestTheRateOfFireIsKeptWhateverTheReload(t *testing.T) {
	const seconds = 10
	wall := like(post, "wall", func(t *file.Type) { t.Health = 1_000_000 })
	for reload, want := range map[float64]int32{0.001: 10_000, 0.01: 1000, 0.05: 200, 0.61: 17, 3: 4, 0: seconds * tickHz} {
		gun := like(archer, "gun", func(t *file.Type) { t.Damage, t.Reload = 1, reload })
		f := fieldOf(t, mapWith(t, 20, 20), armyOf(gun, 1, 5, 5), armyOf(wall, 1, 9, 5)).play(seconds * tickHz)
		if shots := 1_000_000 - f.the(wall).Health; shots < want || shots > want+1 {
			t.Errorf("a reload of %v gave %d shots, and not %d", reload, shots, want)
		}
	}
}

func TestAUnitPrefersAmongThoseInRange(t *testing.T) {
	weak := like(post, "weak", func(t *file.Type) { t.Health = 50 })
	strong := like(post, "strong", func(t *file.Type) { t.Health = 200 })
	weakest := like(post, "weakest", func(t *file.Type) { t.Health = 20 }) // in sight, but out of range
	for prefers, want := range map[file.Preference]file.Type{file.Nearest: post, file.Weakest: weak, file.Strongest: strong} {
		picky := like(archer, "picky", func(t *file.Type) { t.Prefers = prefers })
		enemies := armyOf(post, 1, 12, 10).and(weak, 1, 10, 15).and(strong, 1, 6, 10).and(weakest, 1, 10, 2)
		f := fieldOf(t, mapWith(t, 20, 20), armyOf(picky, 1, 10, 10), enemies).play(1)
		if got := f.the(want).Health; int(got) != want.Health-12 {
			t.Errorf("%v: %s has %d", prefers, want.Name, got)
		}
	}
}

func TestAPreferenceHoldsForEachShot(t *testing.T) {
	first, second := like(post, "first", func(t *file.Type) { t.Health = 105 }), post
	picky := like(archer, "picky", func(t *file.Type) { t.Prefers = file.Strongest })
	f := fieldOf(t, mapWith(t, 20, 20), armyOf(picky, 1, 10, 10), armyOf(first, 1, 12, 10).and(second, 1, 14, 10)).play(tickHz + 1)
	if a, b := f.the(first).Health, f.the(second).Health; a != 93 || b != 88 {
		t.Errorf("got %d and %d", a, b)
	}
}

func TestWallsDoNotStopShots(t *testing.T) {
	f := fieldOf(t, walledMap(t), armyOf(archer, 1, 17, 10).told(hold), armyOf(post, 1, 23, 10))
	if o := f.finish(); o.Winner != "red" {
		t.Error(o)
	}
}

func TestAUnitIgnoresWhatItCannotHarm(t *testing.T) {
	bird := like(post, "bird", func(t *file.Type) { t.Flying = true })
	tank := like(archer, "tank", func(t *file.Type) { t.Targets.Air = false })
	f := fieldOf(t, mapWith(t, 40, 20), armyOf(tank, 1, 2, 10).told(to(35, 10)), armyOf(bird, 1, 20, 10))
	o := f.finish()
	if o.Reason != "no unit that is left can harm an enemy" || from(f.the(tank), 35.5, 10.5) > 0.5 {
		t.Errorf("%v, with the tank at %v", o, f.the(tank).Position)
	}
}

func TestMoveHoldsItsFireUntilItArrives(t *testing.T) {
	order := to(35, 10)
	order.Mode = file.Move
	last := like(post, "last", func(*file.Type) {})
	f := fieldOf(t, mapWith(t, 44, 20), armyOf(archer, 1, 2, 10).told(order), armyOf(post, 1, 12, 10).and(last, 1, 40, 10))
	f.finish()
	if f.the(post).Health != 100 || f.the(last).Health != 0 {
		t.Errorf("on its way it left %d, and at its goal %d", f.the(post).Health, f.the(last).Health)
	}
}
