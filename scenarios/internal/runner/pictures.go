package runner

import (
	"context"
	"errors"
	"image/gif"
	"image/png"
	"io"
	"math/bits"

	"github.com/throng/throng/scenarios/internal/runner/picture"
)

const (
	maxGIFFrames = 100
	gifDelay     = 8 // hundredths of a second
)

type pictures struct {
	camera    *picture.Camera // nil if none is wanted
	animation gif.GIF
	frames    int // played so far
}

func (r *run) setUpPictures() error {
	if r.files.png == nil && r.files.gif == nil {
		return nil
	}
	if r.pictures.camera = new(picture.Camera); r.plan.Picture != nil {
		r.pictures.camera.Picture = r.plan.Picture()
	}
	return r.pictures.camera.AddTo(&r.Pipeline)
}

// addToGIF comes between frames. The next frame starts afterwards, so none pays for it.
func (r *run) addToGIF(ctx context.Context, done, total int) error {
	if r.pictures.frames = done; r.files.gif == nil {
		return nil
	}
	animation := &r.pictures.animation
	every := max((total+maxGIFFrames-1)/maxGIFFrames, 1)
	if r.plan.Done != nil || r.plan.Pause != nil { // the run's length is unknown, so every other picture goes whenever there are too many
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
	shot, err := r.pictures.camera.Draw(ctx, r.pipeline, r.scene.Len(), r.pictures.frames)
	if err == nil {
		animation.Image, animation.Delay = append(animation.Image, shot), append(animation.Delay, gifDelay)
	}
	return err
}

func (r *run) writePictures(ctx context.Context) (err error) {
	if r.files.gif != nil {
		err = r.files.gif.WriteWhole(ctx, func(w io.Writer) error { return gif.EncodeAll(w, &r.pictures.animation) })
	}
	if r.files.png == nil {
		return err
	}
	shot, failed := r.pictures.camera.Draw(ctx, r.pipeline, r.scene.Len(), r.pictures.frames)
	if failed == nil {
		failed = r.files.png.WriteWhole(ctx, func(w io.Writer) error { return png.Encode(w, shot) })
	}
	return errors.Join(err, failed)
}
