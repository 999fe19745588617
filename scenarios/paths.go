package scenarios

import (
	"context"
	"io"

	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

// WritePaths finds the shortest way for each problem in a Moving AI scenario file, on its map. It
// writes the CSV start_x,start_y,goal_x,goal_y,length, from the flow fields that rts units follow.
func WritePaths(ctx context.Context, mapFile, scenFile string, w io.Writer) error {
	m, err := terrain.Load(mapFile)
	if err != nil {
		return err
	}
	return m.WritePaths(ctx, scenFile, w)
}
