package define

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// A Picture is a view from above.
type Picture struct {
	Low, High mgl32.Vec2 // the corners, unless the user gives an area; if they are equal, the view holds any map and follows the actors
	Colors    string     // the name of a field or buffer with a uint32 for each actor, which picks one of eight
	Legend    []string   // the names of the colours, by that value

	// Notes returns short texts to show beside the frame, such as "prey 1200". It is asked for each picture,
	// once the device has finished every frame played so far and their outboxes have arrived.
	Notes func() []string

	// A map of cells that are 1 wide, from the origin on. With one, y points down.
	Cells image.Point
	Open  []uint32      // a bit for each cell, by rows; the others are drawn as rock
	Goals []image.Point // cells to mark

	// Draw, if set, makes each picture in place of all that. It is told how many frames have been played.
	Draw func(ctx context.Context, frames int) (*image.Paletted, error)
}
