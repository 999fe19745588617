package battle

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/expect"
)

func TestOrdersForSingleUnitsNeverRunOutOfRoom(t *testing.T) {
	const units, turns = 50, 200 // more orders than there is room for groups
	p := play(t, yard(t, `[{name: red, spawn: [{type: archer, count: 50}]}]`, onHost...))
	for turn := range turns {
		for id := range units {
			p.order(Order{Units: []int{id}, Waypoints: to(float64((id+turn)%wallX), float64(turn%yardHeight))})
		}
		p.step(1)
	}
	p.order(Order{Units: []int{7}, Waypoints: to(35, 3)})
	p.step(200)
	if u := p.units()[7]; !isNear(u, 35, 3) {
		t.Errorf("the last order was not obeyed: %+v", u)
	}
}

func TestOnlyStandingOrdersTakeRoom(t *testing.T) {
	const units, waypoints = 256, 256 // which fill the room for waypoints
	p := play(t, yard(t, `[{name: red, spawn: [{type: archer, count: 257, area: [0, 0, 19, 24]}]}]`, onHost...))
	route := slices.Repeat(to(3, 3), waypoints)
	for range 2 {
		for id := range units {
			p.order(Order{Units: []int{id}, Waypoints: route})
		}
		_, err := p.Order(Order{Units: []int{units}, Waypoints: route})
		expect.Error(t, err, "waypoints together")
		p.step(1)
	}
}

func TestTheAreasOfTheDeadAreFreed(t *testing.T) {
	const spawns = 8500 // more than there is room for groups
	p := play(t, yard(t, `[{name: red, spawn: [{type: mortar, count: 1, area: [0, 0, 1, 1]}]}, {name: blue, spawn: [{type: dummy, count: 1}]}]`, onHost...))
	for i := range spawns {
		x, y := 2+float64(i%100)/8, 2+float64(i/100)/8
		p.spawn(Spawn{Faction: "blue", Type: "dummy", Count: 1, Area: [4]float64{x, y, x + 3, y + 3}})
		if i%8 == 0 {
			p.step(12)
		}
	}
	p.step(50)
	if units := p.units(); len(units) != 1 {
		t.Errorf("%d units are left", len(units))
	}
}
