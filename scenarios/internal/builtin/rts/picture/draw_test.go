package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/drawing"
)

const mapSide = 100

var (
	fourPixelCells = drawing.View{Side: 4 * mapSide}
	centre         = Point{X: 50.1, Y: 50.1}
)

// emptyBattle is on open ground, and its units are half a cell across.
func emptyBattle(factions, types int) Battle {
	bounds := image.Rect(0, 0, mapSide, mapSide)
	b := Battle{Map: terrain.Generate(bounds.Max, []image.Rectangle{bounds}, rand.New(rand.NewPCG(1, 1)))}
	for i := range factions {
		b.Factions = append(b.Factions, fmt.Sprint("faction ", i))
	}
	for i := range types {
		b.Types = append(b.Types, Type{Name: fmt.Sprint("type ", i), Radius: 0.25, Splash: 2, Flying: i%4 == 3})
	}
	return b
}

// crowdedBattle has its units and goals all over the map. One unit in a hundred fires.
func crowdedBattle(factions, types, units, routes int) Battle {
	b := emptyBattle(factions, types)
	random := rand.New(rand.NewPCG(2, 2))
	place := func() Point { return Point{X: random.Float64() * mapSide, Y: random.Float64() * mapSide} }
	for i := range units {
		u := Unit{Type: random.IntN(types), Faction: random.IntN(factions), At: place(), Heading: drawing.East, Health: random.Float64()}
		if i%100 == 0 {
			u.Shot = &Point{X: u.At.X + 3, Y: u.At.Y + 2}
		}
		b.Units = append(b.Units, u)
	}
	for range routes {
		b.Routes = append(b.Routes, Route{Faction: random.IntN(factions), Waypoints: []Point{place(), place()}})
	}
	return b
}

func mustDraw(t testing.TB, b Battle, v drawing.View) *image.Paletted {
	t.Helper()
	drawn, err := Draw(b, v)
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func countShades(drawn *image.Paletted, within image.Rectangle) map[drawing.Shade]int {
	counts := map[drawing.Shade]int{}
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			counts[drawn.ColorIndexAt(x, y)]++
		}
	}
	return counts
}

// fieldShades draws a square view, and counts without the legend.
func fieldShades(t *testing.T, b Battle, v drawing.View) map[drawing.Shade]int {
	t.Helper()
	return countShades(mustDraw(t, b, v), image.Rect(0, 0, v.Side, v.Side))
}

func colourDistance(a, b color.RGBA) float64 {
	red, green, blue := float64(a.R)-float64(b.R), float64(a.G)-float64(b.G), float64(a.B)-float64(b.B)
	return math.Sqrt(red*red + green*green + blue*blue)
}

func TestSmallTypesDiffer(t *testing.T) {
	const types, minDistance = 4, 50
	for _, pixelsAcross := range []int{1, 2, 5} {
		b := emptyBattle(2, types)
		for i := range 2 * types {
			b.Units = append(b.Units, Unit{Type: i % types, Faction: i / types, At: Point{X: float64(10 + 5*i), Y: 10}, Heading: drawing.East, Health: 1})
		}
		zoom := 2 * pixelsAcross
		drawn := mustDraw(t, b, drawing.View{Side: zoom * mapSide})
		colourOf := func(u Unit) color.RGBA { return drawn.At(int(u.At.X)*zoom, int(u.At.Y)*zoom).(color.RGBA) }
		for i, u := range b.Units {
			for _, other := range b.Units[:i] {
				if colourDistance(colourOf(u), colourOf(other)) < minDistance {
					t.Errorf("at %d pixels, %+v is %v and %+v is %v", pixelsAcross, u, colourOf(u), other, colourOf(other))
				}
			}
		}
	}
}

func TestTintsKeepToTheirFaction(t *testing.T) {
	for factions := 2; factions <= maxFactions; factions++ {
		chosen := chooseHues(make([]string, factions))
		for faction, own := range chosen {
			for _, change := range tints {
				tinted := change.of(own, leeway(chosen, faction))
				for other, h := range chosen {
					if other != faction && tinted.degreesFrom(h) < 3*tinted.degreesFrom(own) {
						t.Errorf("of %d factions, %v with %+v comes near %v", factions, own.names, change, h.names)
					}
				}
			}
		}
	}
}

func TestFactionsGetTheColoursInTheirNames(t *testing.T) {
	var got []string
	for _, h := range chooseHues([]string{"Rome", "Dark-Red", "red and gold", "bored", "white"}) {
		got = append(got, h.names[0])
	}
	if want := []string{"blue", "red", "yellow", "green", "white"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWoundsGrowAndSpareTheTint(t *testing.T) {
	const types = 8 // every shape
	for unitType := range types {
		before := -1
		for _, health := range []float64{1, 0.6, 0.01} {
			b := emptyBattle(1, types)
			b.Types[unitType].Radius = 2
			b.Units = []Unit{{Type: unitType, At: centre, Heading: drawing.East, Health: health}}
			shades := fieldShades(t, b, fourPixelCells)
			wounded, sound := shades[woundShade(0)], shades[unitShade(0, unitType)]
			if wounded <= before || sound == 0 {
				t.Errorf("type %d at health %v has %d wounded pixels, after %d, and %d others", unitType, health, wounded, before, sound)
			}
			before = wounded
		}
	}
}

func TestMarkersShowEveryFactionThatSharesThem(t *testing.T) {
	const minPixels = 4
	offMap := Point{X: -50, Y: -50}
	for _, factions := range []int{1, 2, maxFactions} {
		for _, isGoal := range []bool{true, false} {
			b := emptyBattle(factions, 1)
			for i := range 1000 {
				route := Route{Faction: i % factions, Waypoints: []Point{{X: centre.X + float64(i%2)/2, Y: centre.Y}}}
				if !isGoal {
					route.Waypoints = append(route.Waypoints, offMap)
				}
				b.Routes = append(b.Routes, route)
			}
			shades := fieldShades(t, b, fourPixelCells)
			for faction := range factions {
				if got := shades[factionShade(faction)]; got < minPixels {
					t.Errorf("faction %d of %d has %d pixels (goal: %v)", faction, factions, got, isGoal)
				}
			}
		}
	}
}

func TestGoalsShowOverTheirOwnCrowd(t *testing.T) {
	b := crowdedBattle(1, 1, 100_000, 0)
	b.Routes = []Route{{}, {Waypoints: []Point{centre}}}
	drawn := mustDraw(t, b, fourPixelCells)
	shades := countShades(drawn, image.Rect(185, 185, 215, 215))
	if shades[drawing.WhiteShade] < 50 || shades[drawing.BlackShade] < 50 {
		t.Errorf("the rim has %d white pixels and %d black ones", shades[drawing.WhiteShade], shades[drawing.BlackShade])
	}
}

func TestShotsAreDrawnWithTheirSplash(t *testing.T) {
	b := emptyBattle(1, 1)
	b.Units = []Unit{{At: Point{X: 10, Y: 10}, Heading: drawing.East, Health: 1, Shot: &Point{X: 20, Y: 10}}}
	drawn := mustDraw(t, b, fourPixelCells)
	for _, p := range []image.Point{{45, 40}, {79, 40}, {80, 32}, {87, 40}} {
		if drawn.ColorIndexAt(p.X, p.Y) != shotShade {
			t.Errorf("there is no shot at %v", p)
		}
	}
}

func TestPicturesOfOneBattleMakeAGIF(t *testing.T) {
	first := mustDraw(t, emptyBattle(maxFactions, 1024), fourPixelCells)
	b := crowdedBattle(maxFactions, 1024, 20_000, 5000)
	b.Frames = 123_456
	later := mustDraw(t, b, fourPixelCells)
	if first.Rect != later.Rect || !slices.Equal(first.Palette, later.Palette) {
		t.Errorf("the palette changed, or the bounds did, from %v to %v", first.Rect, later.Rect)
	}
	if colours := len(later.Palette); colours > 256 || int(slices.Max(later.Pix)) >= colours {
		t.Errorf("the palette has %d colours, and the picture uses number %d", colours, slices.Max(later.Pix))
	}
}

func TestExtremeViews(t *testing.T) {
	b := crowdedBattle(2, 4, 20_000, 1000)
	for _, v := range []drawing.View{
		{Side: 1},
		{Side: 640, Area: []float64{50, 50, 50.011, 50.011}},
		{Side: 640, Area: []float64{100, 50.011, 0, 50}},
		{Side: 640, Area: []float64{-1e300, -1e300, 1e300, 1e300}},
		{Side: 640, Area: []float64{1e12, 1e12, 1e12 + 1, 1e12 + 1}},
	} {
		if drawn := mustDraw(t, b, v); drawn.Rect.Dx() > max(v.Side, drawing.MinLegendWidth) {
			t.Errorf("%+v has the bounds %v", v, drawn.Rect)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Battle, *drawing.View){
		"no side":          func(_ *Battle, v *drawing.View) { v.Side = 0 },
		"three numbers":    func(_ *Battle, v *drawing.View) { v.Area = []float64{0, 0, 1} },
		"no height":        func(_ *Battle, v *drawing.View) { v.Area = []float64{0, 1, 5, 1} },
		"NaN":              func(_ *Battle, v *drawing.View) { v.Area = []float64{0, 0, 1, math.NaN()} },
		"infinite":         func(_ *Battle, v *drawing.View) { v.Area = []float64{0, 0, 1, math.Inf(1)} },
		"no map":           func(b *Battle, _ *drawing.View) { b.Map = nil },
		"nine factions":    func(b *Battle, _ *drawing.View) { b.Factions = make([]string, 9) },
		"a unit's type":    func(b *Battle, _ *drawing.View) { b.Units = []Unit{{Type: 1}} },
		"a unit's faction": func(b *Battle, _ *drawing.View) { b.Units = []Unit{{Faction: -1}} },
		"a route's":        func(b *Battle, _ *drawing.View) { b.Routes = []Route{{Faction: 1}} },
	} {
		b, v := emptyBattle(1, 1), fourPixelCells
		spoil(&b, &v)
		if _, err := Draw(b, v); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkMillionUnits(b *testing.B) {
	battle := crowdedBattle(2, 4, 1_000_000, 1000)
	for b.Loop() {
		mustDraw(b, battle, drawing.View{Side: 640})
	}
}
