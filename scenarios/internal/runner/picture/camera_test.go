package picture

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
)

const live primitives.State = 1

func (c *crowd) add(value uint32, x, y float32) *crowd {
	c.positions, c.states, c.values = append(c.positions, mgl32.Vec3{x, y}), append(c.states, live), append(c.values, value)
	return c
}

// scatter adds actors all over the square from 0 to 100.
func (c *crowd) scatter(value uint32, count int) *crowd {
	random := rand.New(rand.NewPCG(uint64(value), 0))
	for range count {
		c.add(value, 100*random.Float32(), 100*random.Float32())
	}
	return c
}

func cameraOf(subject define.Picture, side int, area ...float64) *Camera {
	return &Camera{subject: subject, view: drawing.View{Side: side, Area: area}}
}

func develop(t *testing.T, c *Camera, shots ...Shot) []*image.Paletted {
	t.Helper()
	pictures, err := c.Develop(slices.Clone(shots))
	if err != nil {
		t.Fatal(err)
	}
	return pictures
}

func pixelsOf(picture *image.Paletted, within image.Rectangle, ink drawing.Shade) (count int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if picture.ColorIndexAt(x, y) == ink {
				count++
			}
		}
	}
	return count
}

func (s Shot) pixelsOf(value uint32) int { return pixelsOf(s.field, s.field.Rect, dotShade(value)) }

// textsOf is the legend of a film's last picture.
func textsOf(c *Camera, shots ...Shot) string {
	film := outlineOf(&c.subject, shots)
	var texts []string
	for _, e := range film.entries(shots[len(shots)-1].caption) {
		texts = append(texts, e.text)
	}
	return strings.Join(texts, " | ")
}

func TestTheLegendCountsTheLivingByColour(t *testing.T) {
	c := cameraOf(define.Picture{
		Colors: "kind", Legend: []string{"prey", "", "wolves\n\x1b"}, Goals: []image.Point{{1, 1}},
		Notes: func() []string { return []string{strings.Repeat("n", 99) + " 1200"} },
	}, 640, 0, 0, 100, 100)
	earlier := c.shoot(new(crowd).add(5, 1, 1), 0)
	actors := new(crowd).scatter(0, 7).scatter(1, 2).scatter(8, 1).scatter(3, 1).scatter(27, 1).add(0, 200, 0)
	actors.states[0] = 0
	want := "frame 299 | alive 12 | out of view 1 | " + strings.Repeat("n", 24) + "…" + strings.Repeat("n", 19) + " 1200 | " +
		"prey: 7 | wolves\ufffd\ufffd: 0 | kind 8: 1 | kind 1: 2 | kind 3, …, 27: 2 | kind 5: 0 | goal"
	if got := textsOf(c, earlier, c.shoot(actors, 300)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestActorsWithNoPlaceDoNotSpoilTheView(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	plain := cameraOf(define.Picture{}, 640).shoot(new(crowd).scatter(0, 50), 1)
	actors := new(crowd).scatter(0, 50).add(0, nan, 0).add(0, 0, -infinity).add(0, math.MaxFloat32, 0).add(0, 1e6, 1e6)
	actors.states[len(actors.states)-1] = 0
	c := cameraOf(define.Picture{}, 640)
	shot := c.shoot(actors, 1)
	if texts := textsOf(c, shot); !slices.Equal(shot.field.Pix, plain.field.Pix) || !strings.Contains(texts, "alive 53 | out of view 3 | x -") {
		t.Errorf("the picture changed, or its legend is wrong: %s", texts)
	}
}

func TestALoneActorShowsWhereverItIs(t *testing.T) {
	c := cameraOf(define.Picture{}, 640)
	for _, x := range []float32{0, 0, 3, -1e9, 1e29, 1e-20} {
		if c.shoot(new(crowd).add(0, x, x), 1).pixelsOf(0) == 0 || cameraOf(define.Picture{}, 64).shoot(new(crowd).add(0, x, x), 1).pixelsOf(0) == 0 {
			t.Errorf("it is lost at %v", x)
		}
	}
}

func TestMovingTheOriginMovesNothingInAPicture(t *testing.T) {
	for _, c := range []*Camera{cameraOf(define.Picture{}, 640), cameraOf(define.Picture{}, 640, -1, -1, 20, 20)} {
		before := c.shoot(new(crowd).add(0, 0, 0).add(0, 10, 8), 1)
		rebased := new(crowd).add(0, -64, 0).add(0, -54, 8)
		rebased.origin = mgl64.Vec2{64, 0}
		if !slices.Equal(c.shoot(rebased, 2).field.Pix, before.field.Pix) || before.pixelsOf(0) != 2*5*5 {
			t.Errorf("the picture of %v changed, or lacks an actor", c.view)
		}
	}
}

func TestDotsSuitEachPicture(t *testing.T) {
	c := cameraOf(define.Picture{High: mgl32.Vec2{100, 100}}, 640)
	for count, area := range map[int]int{10: 25, 100_000: 1, 0: 0} {
		if got := c.shoot(new(crowd).scatter(0, count), 1).pixelsOf(0); got > count*area || got < count*area*8/10 {
			t.Errorf("%d actors cover %d pixels", count, got)
		}
	}
}

func TestARareColourShowsInACrowd(t *testing.T) {
	for _, rare := range []uint32{0, 7} {
		actors := new(crowd).scatter(rare, 5).scatter(3, 200_000).scatter(4, 100_000)
		shot := cameraOf(define.Picture{}, 128).shoot(actors, 1)
		if got := shot.pixelsOf(rare); got != 5*2*2 {
			t.Errorf("colour %d has %d pixels", rare, got)
		}
		if ratio := float64(shot.pixelsOf(3)) / float64(shot.pixelsOf(4)); math.Abs(ratio-2) > 0.2 {
			t.Errorf("the common colours show as %.2f to 1", ratio)
		}
	}
}

// hall is a map with a wall one cell thick, down the upper half of its middle, and a goal at the bottom left.
func hall(width, height int) define.Picture {
	p := define.Picture{High: mgl32.Vec2{float32(width), float32(height)}, Cells: image.Pt(width, height), Goals: []image.Point{{width / 10, height * 3 / 4}}}
	p.Open = slices.Repeat([]uint32{math.MaxUint32}, width*height/32+1)
	for y := range height / 2 {
		at := y*width + width/2
		p.Open[at/32] &^= 1 << (at % 32)
	}
	return p
}

func TestAMapShowsItsWallsAndGoals(t *testing.T) {
	field := cameraOf(hall(40, 20), 640).shoot(new(crowd).add(0, 30, 5), 1).field
	wall, goal := image.Rect(320, 0, 336, 160), image.Rect(64, 240, 80, 256)
	if field.Rect != image.Rect(0, 0, 640, 320) || field.ColorIndexAt(480, 80) != dotShade(0) {
		t.Errorf("the map has the bounds %v, or the actor is elsewhere", field.Rect)
	}
	if rock := pixelsOf(field, wall, drawing.RockShade); rock != 16*160 || rock != pixelsOf(field, field.Rect, drawing.RockShade) {
		t.Errorf("the wall has %d pixels, or there is other rock", rock)
	}
	if ring := pixelsOf(field, goal, drawing.WhiteShade); ring < 50 || ring != pixelsOf(field, field.Rect, drawing.WhiteShade) {
		t.Errorf("the goal has %d pixels, or there is another", ring)
	}

	field = cameraOf(hall(1000, 500), 64).shoot(new(crowd), 1).field
	if wall := pixelsOf(field, field.Rect, thinRockShade); wall != 16 {
		t.Errorf("a wall far thinner than a pixel has %d", wall)
	}
	field = cameraOf(hall(40, 20), 640, -40, 0, 40, 20).shoot(new(crowd), 1).field
	if field.ColorIndexAt(319, 10) != drawing.BlackShade || field.ColorIndexAt(320, 10) != drawing.GroundShade {
		t.Error("the map does not start in the middle of the area")
	}
}

func TestALongThinBoxShowsItsEdge(t *testing.T) {
	shot := cameraOf(define.Picture{Low: mgl32.Vec2{-500, -5}, High: mgl32.Vec2{500, 5}}, 640).shoot(new(crowd).add(0, 500, 5), 1)
	const width, height = 582, 6
	if edge := pixelsOf(shot.field, shot.field.Rect, drawing.RockShade); edge < 2*width-5 || edge > 2*(width+height+2) || shot.pixelsOf(0) == 0 {
		t.Errorf("the edge has %d pixels, and the actor %d", edge, shot.pixelsOf(0))
	}
}

func TestTheLegendFitsUnderAPictureOfAnySize(t *testing.T) {
	for _, side := range []int{64, 333, 640, 4096} {
		var notes []string
		c := cameraOf(define.Picture{Colors: "kind", Legend: []string{"狼", strings.Repeat("W", 200)}, Notes: func() []string { return notes }}, side)
		first := c.shoot(new(crowd).add(0, 0, 0).add(0, 100, 10), 0)
		notes = []string{"prey 1200", strings.Repeat("@", 48), ""}
		actors := new(crowd)
		for value := range uint32(colours) {
			actors.scatter(value, 100)
		}
		shots := []Shot{first, c.shoot(actors, 1_000_000), c.shoot(new(crowd), 1_000_001)}
		pictures := develop(t, c, shots...)
		for i, picture := range pictures {
			field := shots[i].field
			if picture.Rect != pictures[0].Rect || field.Rect.Dx() != side || pixelsOf(picture, field.Rect, dotShade(0)) != shots[i].pixelsOf(0) {
				t.Errorf("size %d: picture %d has the bounds %v, or has lost actors", side, i, picture.Rect)
			}
		}

		// Text that is cut off or overlaps has fewer pixels than it has alone.
		film, alone := outlineOf(&c.subject, shots), 0
		for _, e := range film.entries(shots[1].caption) {
			legend, err := drawing.NewLegend(scaleOf(first.field.Rect))
			if err != nil {
				t.Fatal(err)
			}
			legend.Add(e.text, 2*legend.Measure(e.text), e.icons(scaleOf(first.field.Rect))...)
			picture := withLegend(image.NewPaletted(image.Rect(0, 0, side, 0), palette), legend)
			alone += inked(picture, picture.Rect)
		}
		under := pictures[1].Rect
		under.Min.Y = first.field.Rect.Max.Y
		if got := inked(pictures[1], under); got != alone || alone == 0 {
			t.Errorf("size %d: the legend has %d pixels, and its entries %d", side, got, alone)
		}
	}
}

func inked(picture *image.Paletted, within image.Rectangle) int {
	return within.Dx()*within.Dy() - pixelsOf(picture, within, drawing.BlackShade)
}

func BenchmarkMillionActors(b *testing.B) {
	c, actors := cameraOf(define.Picture{}, 640), new(crowd).scatter(0, 990_000).scatter(1, 10_000)
	for b.Loop() {
		c.shoot(actors, 1)
	}
}
