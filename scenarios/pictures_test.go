package scenarios

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
)

var firstColour, secondColour = color.RGBA{0xff, 0x5a, 0x45, 0xff}, color.RGBA{0x4a, 0xa3, 0xff, 0xff}

const dotArea = 5 * 5 // pixels, while there are few actors

func withPictures(c Config) Config {
	c.paths().PNG, c.paths().GIF = c.paths().CSV+".png", c.paths().CSV+".gif"
	return c
}

func picturesOf(t *testing.T, c Config) (still *image.Paletted, film []*image.Paletted) {
	t.Helper()
	c = withPictures(c)
	finish(t, c)
	decoded, err := png.Decode(strings.NewReader(contents(t, c.paths().PNG)))
	must(t, err)
	animation, err := gif.DecodeAll(strings.NewReader(contents(t, c.paths().GIF)))
	must(t, err)
	return decoded.(*image.Paletted), animation.Image
}

func pixelsIn(picture *image.Paletted, colour color.Color) int {
	return bytes.Count(picture.Pix, []byte{byte(picture.Palette.Index(colour))})
}

func agentsWith(t *testing.T, rule, settings string) Config {
	t.Helper()
	shader := writeFile(t, "a.comp", "#define THRONG_SIMULATES\n#include \"agents.glsl\"\nvoid main() { uint id; if (nextSlot(id)) { "+rule+" } }")
	file := fmt.Sprintf("{version: 1, scenario: agents, extent: [10, 10, 0], warmup: 0, passes: [{name: a, shader: %q, when: simulating}]}", shader)
	return configure(t, writeFile(t, "a.yaml", file), settings)
}

func TestAGIFKeepsAgentsThatLeaveTheirBox(t *testing.T) {
	const drift = "moveActor(id, actorPosition(id) + vec3(1, 0, 0));"
	still, film := picturesOf(t, agentsWith(t, drift, "actors=8 frames=30"))
	for i, picture := range append(film, still) {
		if got := pixelsIn(picture, firstColour); got != 8*dotArea || i < len(film) && picture.Rect != film[0].Rect {
			t.Errorf("picture %d of %v has %d pixels of agents", i, picture.Rect, got)
		}
	}

	still, film = picturesOf(t, agentsWith(t, drift, "actors=8 frames=30 picture-area=-5.5,-6,18.5,6 picture-size=720"))
	if first, last := pixelsIn(film[0], firstColour), pixelsIn(still, firstColour); first != 8*dotArea || last != 0 || still.Rect.Dx() != 720 {
		t.Errorf("a fixed area of %v has %d pixels of agents, and in the end %d", still.Rect, first, last)
	}
}

func TestAgentsThatTheDeviceHasFreedAreNotDrawn(t *testing.T) {
	_, film := picturesOf(t, agentsWith(t, "if (id >= 3) killActor(id);", "actors=50000 frames=2"))
	if got := pixelsIn(film[2], firstColour); got != 3*dotArea {
		t.Errorf("three agents have %d pixels", got)
	}
}

func TestAGIFKeepsAgentsThatLeaveTheirMap(t *testing.T) {
	const drift = "moveActor(id, actorPosition(id) + vec3(2, 0, 0));"
	field := writeFile(t, "field.map", "type octile\nheight 10\nwidth 10\nmap\n"+strings.Repeat("@@........\n", 10))
	_, film := picturesOf(t, agentsWith(t, drift, "actors=1 frames=30 map="+field))
	for i, picture := range film {
		if agent, rock := pixelsIn(picture, firstColour), pixelsIn(picture, color.RGBA{0x59, 0x62, 0x6b, 0xff}); agent != dotArea || rock < 500 {
			t.Errorf("picture %d has %d pixels of its agent, and %d of rock", i, agent, rock)
		}
	}
}

func TestEveryScenarioTakesAViewOutsideItsWorkload(t *testing.T) {
	for scenario, settings := range map[string]string{
		"agents": "actors=20", "circles": "actors=20", "march": "actors=20", "move": "actors=20 moved=2", "rts": "actors=20",
		"model": "gltf=" + writeRig(t, "glb"), "replay": "file=" + writeFile(t, "t.csv", "frame,id,x,y\n0,a,0,0\n1,a,9,9\n"),
	} {
		settings += " validate=false warmup=0 frames=2"
		file := writeFile(t, "s.yaml", "{version: 1, scenario: "+scenario+", picture_size: 400, picture_area: [-10, -200.5, 10, 200]}")
		still, film := picturesOf(t, configure(t, file, settings))
		if size := still.Rect.Size(); size.X > 320 || size.Y < 400 || size.Y > 560 || film[0].Rect.Dx() != size.X {
			t.Errorf("%s: the picture's size is %v", scenario, size)
		}
		if finish(t, configure(t, file, settings)).Workload != finish(t, configure(t, scenario, settings)).Workload {
			t.Errorf("%s: the view changed the workload", scenario)
		}
	}
}

// A sitter is a program's own scenario with two actors, of which a field colours one.
type sitter struct {
	settings []define.Setting
	picture  define.Picture
	buffers  []compute.Buffer
}

func (s *sitter) Settings(run *define.Run) []define.Setting {
	run.Warmup, run.Frames = 0, 5
	return s.settings
}

func (s *sitter) Plan(context.Context, *define.Run) (*define.Plan, error) {
	return &define.Plan{
		Start: func(scene *primitives.Scene, _ *profiling.Recorder) error {
			kind, err := primitives.NewActorField[uint32](scene, "kind")
			if err != nil {
				return err
			}
			ids := make([]primitives.ID, 2)
			for i := range ids {
				if ids[i], err = scene.Spawn(primitives.Actor{Position: mgl32.Vec3{float32(i), 0}}); err != nil {
					return err
				}
			}
			return kind.Set(ids[1], 1)
		},
		Configure: func(options *compute.Options) error {
			options.Buffers = append(options.Buffers, s.buffers...)
			return nil
		},
		Picture: func() define.Picture { return s.picture },
	}, nil
}

func (s *sitter) configure(t *testing.T, settings string) Config {
	t.Helper()
	registered.list = nil
	register(t, define.Scenario{Name: "sitter", New: func() define.Planner { return s }})
	return configure(t, "sitter", settings)
}

func TestColoursComeFromAFieldOrAnyBuffer(t *testing.T) {
	for _, name := range []string{"kind", "scratch"} {
		s := &sitter{picture: define.Picture{Colors: name}}
		s.buffers = []compute.Buffer{{Name: "scratch", Per: primitives.Actors, Words: 1, Data: []uint32{0, 1}, Scratch: true}}
		still, _ := picturesOf(t, s.configure(t, ""))
		if left, right := still.At(29, 160), still.At(610, 160); left != firstColour || right != secondColour {
			t.Errorf("%s: the actors are %v and %v", name, left, right)
		}
	}
}

func TestNotesAreAskedForOnceTheirFrameHasArrived(t *testing.T) {
	var arrived int
	var asked []int
	s := &sitter{buffers: []compute.Buffer{compute.OutboxOf("out", 1, func(int, []uint32) error { arrived++; return nil })}}
	s.picture.Notes = func() []string {
		asked = append(asked, arrived)
		return nil
	}
	picturesOf(t, s.configure(t, "in-flight=3"))
	if got := fmt.Sprint(asked); got != "[0 1 2 3 4 5 5]" {
		t.Errorf("so many frames had arrived: %s", got)
	}
}

func TestAScenariosOwnPictureSettingStaysItsOwn(t *testing.T) {
	var own int
	s := &sitter{settings: []define.Setting{{Name: "picture-size", Help: "h", Value: define.Int(&own, 0, 9)}}}
	if still, _ := picturesOf(t, s.configure(t, "picture-size=7 picture-area=0,0,1,2")); own != 7 || still.Rect.Dx() != 320 || still.Rect.Dy() < 640 {
		t.Errorf("the setting is %d, and the picture has the bounds %v", own, still.Rect)
	}
}

func TestABadPictureIsRefusedBeforeAnyOutputIsReplaced(t *testing.T) {
	drawsItself := define.Picture{Draw: func(context.Context, int) (*image.Paletted, error) { return nil, nil }}
	for want, bad := range map[string]struct {
		picture  define.Picture
		settings string
	}{
		"has no width":                  {settings: "picture-area=1,0,1,5"},
		"--picture-size does not apply": {drawsItself, "picture-size=100"},
		"--picture-area does not apply": {drawsItself, "picture-area=0,0,1,1"},
		"no such field or buffer":       {picture: define.Picture{Colors: "knid"}},
		"has only 0 bits":               {picture: define.Picture{Cells: image.Pt(4, 4)}},
		"corners are not finite":        {picture: define.Picture{High: mgl32.Vec2{mgl32.InfPos, 1}}},
	} {
		earlier := writeFile(t, "p.png", "earlier")
		s := &sitter{picture: bad.picture}
		_, err := Run(t.Context(), s.configure(t, bad.settings+" png="+earlier), Options{})
		if err == nil || !strings.Contains(err.Error(), want) || contents(t, earlier) != "earlier" {
			t.Errorf("got %v, want %q, or the file was replaced", err, want)
		}
	}
}
