package runner

import (
	"context"
	"image/gif"
	"image/png"
	"io"
	"math/bits"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/picture"
)

const (
	maxGIFFrames = 100
	gifDelay     = 8 // hundredths of a second
)

type pictures struct {
	camera    *picture.Camera // nil if none is wanted
	animation animation
	filmed    int // frames played at the animation's last picture
}

// An animation is a GIF whose pictures have no legends yet.
type animation struct {
	Image []picture.Shot
	Delay []int
}

func (r *Runner) setUpPictures() (err error) {
	if err := r.View.Check(); err != nil || r.files.png == nil && r.files.gif == nil {
		return err
	}
	var subject define.Picture
	if r.plan.Picture != nil {
		subject = r.plan.Picture()
	}
	r.pictures.camera, err = picture.NewCamera(subject, r.View, r.Pipeline.Buffers)
	return err
}

// checkPictures needs the pipeline.
func (r *Runner) checkPictures(ctx context.Context) error {
	if r.pictures.camera == nil {
		return nil
	}
	return r.pictures.camera.CheckColors(ctx, r.pipeline)
}

// addToGIF comes between frames. The next frame starts afterwards, so none pays for it.
func (r *Runner) addToGIF(ctx context.Context) error {
	if r.files.gif == nil {
		return nil
	}
	animation, done, total := &r.pictures.animation, r.played-r.first, r.total-r.first
	every := max((total+maxGIFFrames-1)/maxGIFFrames, 1)
	if r.lengthIsUnknown() { // so every other picture goes whenever there are too many
		const kept = 2 * maxGIFFrames / 3
		if every = 1 << bits.Len(uint(done/(2*kept))); every > 1 && done == every*kept {
			for i := range kept {
				animation.Image[i] = animation.Image[2*i]
			}
			animation.Image, animation.Delay = animation.Image[:kept], animation.Delay[:kept]
		}
	}
	if done%every != 0 && done != total {
		return nil
	}
	defer r.recorder.Begin()
	return r.film(ctx)
}

func (r *Runner) film(ctx context.Context) error {
	p := &r.pictures
	shot, err := p.camera.Film(ctx, r.pipeline, r.played)
	if err != nil {
		return err
	}
	p.animation.Image = append(p.animation.Image, shot)
	p.animation.Delay = append(p.animation.Delay, gifDelay)
	p.filmed = r.played
	return nil
}

// writeGIF ends it with the last frame, also if that came early.
func (r *Runner) writeGIF(ctx context.Context) error {
	if r.files.gif == nil {
		return nil
	}
	if len(r.pictures.animation.Image) == 0 || r.pictures.filmed != r.played {
		if err := r.film(ctx); err != nil {
			return err
		}
	}
	images, err := r.pictures.camera.Develop(r.pictures.animation.Image)
	if err != nil {
		return err
	}
	whole := &gif.GIF{Image: images, Delay: r.pictures.animation.Delay}
	return r.files.gif.WriteWhole(func(w io.Writer) error { return gif.EncodeAll(w, whole) })
}

func (r *Runner) writePNG(ctx context.Context) error {
	if r.files.png == nil {
		return nil
	}
	shot, err := r.pictures.camera.Still(ctx, r.pipeline, r.played)
	if err != nil {
		return err
	}
	return r.files.png.WriteWhole(func(w io.Writer) error { return png.Encode(w, shot) })
}
