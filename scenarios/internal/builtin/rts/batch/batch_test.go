package batch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/vk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func randomType(random *rand.Rand, name string) file.Type {
	t := file.Type{
		Name: name, Speed: pick(random, 0, 5.0, 12, 25), Radius: pick(random, 0.1, 0.45, 0.8, 1.3), Range: pick(random, 0, 1.0, 6, 30),
		Damage: pick(random, 0, 20, 50), Reload: pick(random, 0, 0.004, 0.3), Health: pick(random, 60, 500), Armor: pick(random, 0, 25),
		Splash: pick(random, 0, 0, 2.0), Sight: pick(random, nil, new(0.0), new(40.0)), Prefers: file.Preference(random.IntN(3)),
		Flying: random.IntN(4) == 0, Targets: file.Targets{Ground: true, Air: random.IntN(2) == 0},
		Bonuses: []file.Bonus{{Against: "type 0", Damage: pick(random, 0, 30)}},
	}
	t.MinRange = t.Range * pick(random, 0, 0, 0.5)
	return t
}

func randomOrder(random *rand.Rand, frame int, squad string) file.Order {
	o := file.Order{Frame: frame, Squad: squad, Mode: pick(random, file.Attack, file.Attack, file.Move, file.Hold, file.Hunt)}
	for range 1 + random.IntN(2) {
		if o.Mode != file.Hunt {
			o.Waypoints = append(o.Waypoints, file.Place{Name: pick(random, "middle", "north", "south", "east", "west")})
		}
	}
	return o
}

func randomBattle(random *rand.Rand) *file.Battle {
	b := new(file.Battle)
	for i := range 4 {
		b.Types = append(b.Types, randomType(random, fmt.Sprint("type ", i)))
	}
	for i := range 2 + random.IntN(2) {
		left := 1 + 13*float64(i)
		f := file.Faction{Name: fmt.Sprint("faction ", i), Team: pick(random, "", "", "allies")}
		for _, frame := range []int{0, pick(random, 0, 30)} {
			squad := fmt.Sprint("squad ", len(f.Spawns))
			f.Spawns = append(f.Spawns, file.Spawn{Type: pick(random, b.Types...).Name, Count: 1 + random.IntN(9), Frame: frame, Area: []float64{left, 1, left + 9, 29}, Squad: squad})
			f.Orders = append(f.Orders, randomOrder(random, frame, squad))
		}
		f.Orders = append(f.Orders, randomOrder(random, 60, ""))
		b.Factions = append(b.Factions, f)
	}
	return b
}

func rowsOf(t *testing.T, fight func(context.Context, func(Row) error) error) (rows []Row) {
	t.Helper()
	must(t, fight(t.Context(), func(r Row) error {
		rows = append(rows, r)
		return nil
	}))
	return rows
}

// leastRoom makes a plan whose fields do not all fit at once, if there can be one.
func leastRoom(setup match.Setup) (plan *match.Plan, err error) {
	for fields := range 100 {
		setup.FieldBytes = fields * 4 * terrain.FieldWords(setup.Map.Size)
		if plan, err = match.NewPlan(setup); err == nil {
			break
		}
	}
	return plan, err
}

func TestTheDeviceAgreesWithTheHostOnRandomBattles(t *testing.T) {
	const arenas, battles = 3, 7 // so that battles take the places of others
	device, err := vk.Open(vk.Options{Validate: true})
	must(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 9 {
		setup := match.Setup{Battle: randomBattle(random), TickHz: 30, FieldBytes: 1 << 20}
		must(t, setup.Battle.Check(setup.TickHz))
		newPlan := match.NewPlan
		if trial%3 > 0 {
			setup.Map = terrain.Generate(image.Pt(50, 37), nil, random)
		}
		if trial%3 == 2 {
			newPlan = leastRoom
		}
		plan, err := newPlan(setup)
		must(t, err)
		must(t, plan.Share(t.Context()))
		job := Job{Plan: plan, FirstSeed: random.Uint64() >> 1, Battles: battles, Frames: 100}
		want := rowsOf(t, job.OnHost)
		got := rowsOf(t, func(ctx context.Context, emit func(Row) error) error { return job.inArenas(ctx, device, arenas, emit) })
		if len(want) != battles || !reflect.DeepEqual(got, want) {
			t.Errorf("trial %d: the device has\n%v\nand the host\n%v", trial, got, want)
		}
	}
	must(t, device.Close())
}

func TestASlowBattleHoldsOnlySoManyRowsBack(t *testing.T) {
	var seeds []uint64
	s := newSequencer(Job{FirstSeed: 5, Battles: 1000}, 1, func(r Row) error {
		seeds = append(seeds, r.Seed)
		return nil
	})
	for s.issued++; s.hasSeed(); s.issued++ {
		must(t, s.take(Row{Seed: s.nextSeed(), Result: "draw"}))
	}
	if s.issued != len(s.waiting) || s.issued > 100 || seeds != nil {
		t.Fatalf("%d were handed out, and %v emitted", s.issued, seeds)
	}
	must(t, s.take(Row{Seed: 5, Result: "draw"}))
	if len(seeds) != s.issued || seeds[0] != 5 || seeds[len(seeds)-1] != uint64(4+s.issued) || !s.hasSeed() {
		t.Errorf("got %v", seeds)
	}
}

func TestAnInterruptStopsTheHost(t *testing.T) {
	plan, err := match.NewPlan(match.Setup{Battle: randomBattle(rand.New(rand.NewPCG(2, 2))), TickHz: 30, FieldBytes: 1 << 20})
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	err = Job{Plan: plan, Battles: 1 << 40, Frames: 5}.OnHost(ctx, func(Row) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
