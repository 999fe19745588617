package battle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/battle"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	config, err := scenarios.Load("rts")
	check(err)
	config.Actors = 200
	b, err := battle.Open(context.Background(), config, battle.Options{})
	check(err)
	_, err = b.Order(battle.Order{Faction: "red", Squad: "wing", Waypoints: [][2]float64{{2, 2}}, Mode: battle.Move})
	check(err)
	check(b.Step(5))
	units, err := b.Units()
	check(err)
	fmt.Println(len(units), "units in frame", b.Frame())
	_, err = b.Close()
	check(err)
	// Output: 199 units in frame 5
}
