package duel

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
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func army(name string, units int, radius, reach float64) Army {
	return Army{file.Type{Name: name, Speed: 4, Radius: radius, Range: reach, Damage: 1, Health: 1, Targets: file.Targets{Ground: true}}, units}
}

func areaOf(d Duel, faction int) image.Rectangle {
	a := d.Battle().Factions[faction].Spawns[0].Area
	return image.Rect(int(a[0]), int(a[1]), int(a[2]), int(a[3]))
}

// checkFair has the scenario itself place the units, both ways round.
func checkFair(t *testing.T, d Duel) {
	t.Helper()
	field, err := d.Map()
	must(t, err)
	for _, d := range []Duel{d, d.Swapped()} {
		plan, err := match.NewPlan(match.Setup{Battle: d.Battle(), Map: field, TickHz: 30, FieldBytes: 1 << 26})
		must(t, err)
		must(t, plan.Share(t.Context()))
		_, err = plan.Start(t.Context(), 1)
		must(t, err)
	}
	first, second := areaOf(d, 0), areaOf(d, 1)
	a, b := d.armies[0].Type, d.armies[1].Type
	apart := float64(max(second.Min.X-first.Max.X, second.Min.Y-first.Max.Y)) - a.Radius - b.Radius
	if apart <= math.Max(a.Sees(), b.Sees()) {
		t.Errorf("%v and %v are in sight of each other", first, second)
	}
	mirrored := image.Rect(field.Size.X-first.Min.X, first.Min.Y, field.Size.X-first.Max.X, first.Max.Y)
	if d.site.transposed {
		mirrored = image.Rect(first.Min.X, field.Size.Y-first.Min.Y, first.Max.X, field.Size.Y-first.Max.Y)
	}
	if swapped := areaOf(d.Swapped(), 1); swapped != mirrored {
		t.Errorf("%v swaps to %v, and its mirror image is %v", first, swapped, mirrored)
	}
}

func TestAnyArmiesFitOnOpenGround(t *testing.T) {
	for _, radius := range []float64{0.1, 0.5, 0.51, 1.3, file.MaxRadius} {
		for _, units := range []int{1, 2, 17, 300} {
			checkFair(t, OnOpenGround([2]Army{army("a", units, radius, 0), army("b", 5, 0.4, file.MaxRange)}))
		}
	}
}

func mapOf(t *testing.T, width, height int, isRock func(x, y int) bool) *terrain.Map {
	text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n", height, width)
	for y := range height {
		for x := range width {
			text = append(text, map[bool]byte{false: '.', true: '@'}[isRock(x, y)])
		}
		text = append(text, '\n')
	}
	path := filepath.Join(t.TempDir(), "a.map")
	must(t, os.WriteFile(path, text, 0o666))
	m, err := terrain.Load(path)
	must(t, err)
	return m
}

func TestAGivenMapGetsOpenMirroredBlocks(t *testing.T) {
	none := func(_, _ int) bool { return false }
	for name, given := range map[string]*terrain.Map{
		"odd sides":      mapOf(t, 41, 21, none),
		"north to south": mapOf(t, 9, 40, none),
		"only if tight":  mapOf(t, 23, 5, none),
		"a rock on one":  mapOf(t, 50, 30, func(x, y int) bool { return x > 8 && x < 20 && y > 9 && y < 20 }),
	} {
		t.Run(name, func(t *testing.T) {
			d, err := NewSurvey(given).Duel([2]Army{army("a", 25, 0.3, 1), army("b", 4, 0.9, 1)})
			must(t, err)
			checkFair(t, d)
			for faction := range 2 {
				if area := areaOf(d, faction); !given.Eroded(area.Dx()).Open(area.Min) {
					t.Errorf("%v is not open", area)
				}
			}
		})
	}
}

func TestAGateMustBeWideEnough(t *testing.T) {
	survey := NewSurvey(mapOf(t, 41, 11, func(x, y int) bool { return x == 20 && y != 5 }))
	_, err := survey.Duel([2]Army{army("a", 4, 0.5, 1), army("b", 4, 0.5, 1)})
	must(t, err)
	_, err = survey.Duel([2]Army{army("a", 4, 0.5, 1), army("b", 4, 0.6, 1)})
	if err == nil || !strings.Contains(err.Error(), "wide enough") {
		t.Errorf("got %v", err)
	}
}
