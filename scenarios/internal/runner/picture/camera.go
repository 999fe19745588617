package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// A Camera takes the pictures of one run.
type Camera struct {
	subject  define.Picture
	view     drawing.View
	follower follower
	ground   ground
}

// A Shot is a picture without its legend.
type Shot struct {
	field   *image.Paletted
	caption *caption // nil if the scenario has drawn all of the picture
}

// NewCamera checks what is to be drawn. Of the pipeline's buffers, it lets the colours be read back.
func NewCamera(subject define.Picture, view drawing.View, buffers []compute.Buffer) (*Camera, error) {
	if err := check(subject, view); err != nil {
		return nil, err
	}
	isColors := func(b compute.Buffer) bool { return b.Name == subject.Colors }
	if at := slices.IndexFunc(buffers, isColors); at >= 0 && buffers[at].Scratch {
		buffers[at].Scratch, buffers[at].StartsAfresh = false, true
	}
	return &Camera{subject: subject, view: view}, nil
}

func check(subject define.Picture, view drawing.View) error {
	const drawsItself = "%s does not apply to this scenario, which draws its own pictures"
	cells := subject.Cells
	switch {
	case subject.Draw != nil && view.Area != nil:
		return fmt.Errorf(drawsItself, "--picture-area")
	case subject.Draw != nil && view.Side != drawing.DefaultView().Side:
		return fmt.Errorf(drawsItself, "--picture-size")
	case subject.Draw != nil:
		return nil
	case min(cells.X, cells.Y) < 0 || bitsInAWord*len(subject.Open) < cells.X*cells.Y:
		return fmt.Errorf("the picture's map of %v cells has only %d bits", cells, bitsInAWord*len(subject.Open))
	case !hasPlace(subject.Low) || !hasPlace(subject.High):
		return errors.New("the picture's corners are not finite")
	}
	return nil
}

// CheckColors finds a wrong name before the first picture does.
func (c *Camera) CheckColors(ctx context.Context, pipeline *compute.Pipeline) error {
	name := c.subject.Colors
	if name == "" || c.subject.Draw != nil {
		return nil
	}
	captured, err := pipeline.RunAside(ctx, name)
	if err == nil && captured.Find(name) == nil {
		return fmt.Errorf("the picture's colours are to come from %q, but there is no such field or buffer", name)
	}
	return err
}

// Film takes the next picture of an animation, of the scene as it is on the device after so many frames.
func (c *Camera) Film(ctx context.Context, pipeline *compute.Pipeline, played int) (Shot, error) {
	if c.subject.Draw != nil {
		whole, err := c.subject.Draw(ctx, played)
		return Shot{field: whole}, err
	}
	actors, err := readCrowd(ctx, pipeline, c.subject.Colors) // which waits for every frame, as the notes must
	if err != nil {
		return Shot{}, err
	}
	return c.shoot(actors, played), nil
}

// Still takes a whole picture, which is the same whatever has been filmed.
func (c *Camera) Still(ctx context.Context, pipeline *compute.Pipeline, played int) (*image.Paletted, error) {
	fresh := Camera{subject: c.subject, view: c.view}
	shot, err := fresh.Film(ctx, pipeline, played)
	if err != nil {
		return nil, err
	}
	pictures, err := c.Develop([]Shot{shot})
	if err != nil {
		return nil, err
	}
	return pictures[0], nil
}

func (c *Camera) shoot(actors *crowd, played int) Shot {
	projection := c.aim(actors)
	field := drawing.Canvas{Paletted: c.ground.draw(&c.subject, projection, actors.origin)}
	counts := countHeads(actors, &projection, c.subject.Legend)
	drawDots(field, &projection, actors, &counts)
	drawGoals(field, &projection, c.subject.Goals, actors.origin)

	text := &caption{played: played, headcount: counts}
	if c.follows() && !hasMap(&c.subject) {
		text.ranges = describeRanges(projection)
	}
	if c.subject.Notes != nil {
		text.notes = slices.Clone(c.subject.Notes())
	}
	return Shot{field: field.Paletted, caption: text}
}

func (c *Camera) follows() bool { return c.view.Area == nil && !hasCorners(&c.subject) }

func hasCorners(subject *define.Picture) bool { return subject.Low != subject.High }

func hasMap(subject *define.Picture) bool { return subject.Cells != image.Point{} }

// aim leaves it to the view to put the user's area first.
func (c *Camera) aim(actors *crowd) drawing.Projection {
	var shown box
	switch {
	case c.follows():
		shown = c.follower.follow(actors.bounds(c.subject.Cells))
	case hasMap(&c.subject):
		shown = cornersOf(&c.subject, actors.origin)
	default: // with a margin, so that the edge shows
		shown = cornersOf(&c.subject, actors.origin).grown(margin)
	}
	projection := c.view.Project(shown.low(), shown.size())
	projection.YIsUp = !hasMap(&c.subject)
	return projection
}
