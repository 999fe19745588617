package battle

import (
	"reflect"
	"testing"
)

func TestTheMapHasItsWalls(t *testing.T) {
	m := play(t, yard(t, archersAlone, onHost...)).ask(`{"get": "map"}`).Map
	if m.Width != yardWidth || m.Height != yardHeight || len(m.Rows) != yardHeight {
		t.Fatalf("got %+v", m)
	}
	if m.Rows[wallEnd-1][wallX-1:wallX+2] != ".@." || m.Rows[wallEnd][wallX] != '.' {
		t.Errorf("got %q", m.Rows)
	}
}

func TestTypesHaveTheirDefaultsFilledIn(t *testing.T) {
	a := play(t, yard(t, archersAlone, onHost...)).ask(`{"get": "types"}`)
	want := Type{
		Radius: 0.4, Range: 60, Sight: a.Types["mortar"].Sight, Damage: 60, Bonus: map[string]int{"dummy": 5},
		Health: 1, Prefers: "nearest", Targets: []string{"ground"},
	}
	if got := a.Types["mortar"]; !reflect.DeepEqual(got, want) || got.Sight <= got.Range {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if a.TickHz != 16 || a.Types["dummy"].Reload != 1 || a.Types["archer"].Sight != 5 || len(a.Types["archer"].Targets) != 2 {
		t.Errorf("got %+v", a)
	}
}
