package scenarios

import (
	"context"
	"errors"
	"image/gif"
	"image/png"
	"io"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/internal/picture"
)

const (
	mostGIFFrames = 100
	gifDelay      = 8 // hundredths of a second
)

// A pictured scenario knows what its pictures should show.
type pictured interface{ Subject() picture.Subject }

type pictures struct {
	still, moving *output.File
	camera        *picture.Camera // nil if neither is wanted
	film          gif.GIF
}

// shoot adds to the GIF between frames. The next frame starts afterwards, so none pays for it.
func (r *run) shoot(ctx context.Context, done, total int) error {
	every := max((total+mostGIFFrames-1)/mostGIFFrames, 1)
	if r.pictures.moving == nil || done%every != 0 && done != total {
		return nil
	}
	defer r.recorder.Begin()
	shot, err := r.pictures.camera.Draw(ctx, r.pipeline, r.scene.Len())
	if film := &r.pictures.film; err == nil {
		film.Image, film.Delay = append(film.Image, shot), append(film.Delay, gifDelay)
	}
	return err
}

func (r *run) writePictures(ctx context.Context) (err error) {
	p := &r.pictures
	if p.moving != nil {
		err = p.moving.WriteWhole(ctx, func(w io.Writer) error { return gif.EncodeAll(w, &p.film) })
	}
	if p.still == nil {
		return err
	}
	shot, failed := p.camera.Draw(ctx, r.pipeline, r.scene.Len())
	if failed == nil {
		failed = p.still.WriteWhole(ctx, func(w io.Writer) error { return png.Encode(w, shot) })
	}
	return errors.Join(err, failed)
}
