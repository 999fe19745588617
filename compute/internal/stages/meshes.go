package stages

import (
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// A Draw is a VkDrawIndexedIndirectCommand.
type Draw struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}

// Levels are a mesh's levels of detail: the place of the first among all, and the distance at which each other starts.
type Levels struct {
	First     uint32
	Distances [layout.MaxLODs]float32
}

// A MeshTable says what to draw.
type MeshTable struct {
	Levels []Levels // by mesh
	Draws  []Draw   // one for each level of each mesh
}

// SetMeshes keeps the table, unless its draws would not fit the device.
func (c *Cull) SetMeshes(table MeshTable) error {
	if err := c.checkDraws(len(c.views), c.drawsFor(table)); err != nil {
		return err
	}
	c.meshes, c.drawsUnsent = table, true
	c.hasLODs = c.hasLODs || len(table.Draws) > len(table.Levels)
	return nil
}

// Meshes is how many there are.
func (c *Cull) Meshes() int { return len(c.meshes.Levels) }

// DrawCount is that of one view.
func (c *Cull) DrawCount() int { return c.drawsFor(c.meshes) }

func (c *Cull) drawsFor(table MeshTable) int { return len(table.Draws) * int(c.constants.PerLevel) }

func (c *Cull) checkDraws(views, drawsInView int) error {
	device, size := c.Ring.Device.Info(), 4*c.Draws.Words(views*drawsInView)
	if size <= device.MaxBindingBytes {
		return nil
	}
	return fmt.Errorf("%d draws in each of %d views are %w: they need %d bytes, but %s binds at most %d",
		drawsInView, views, gpu.ErrUnsupported, size, device.Name, device.MaxBindingBytes)
}

// sendDraws lays the draws out anew, once the meshes or the number of views have changed. That is part of the frame's
// commands, so earlier frames see none of it.
func (c *Cull) sendDraws(f *frame.Frame) error {
	if !c.drawsUnsent {
		return nil
	}
	all := len(c.views) * c.DrawCount()
	steps, sumWords := shaders.SumSteps(all + 1)
	if err := errors.Join(c.Draws.reserve(f, all), c.drawCounts.reserve(f, sumWords), c.sendLevels(f)); err != nil {
		return err
	}
	c.constants.ViewCount, c.constants.Meshes = uint32(len(c.views)), uint32(c.Meshes())
	c.constants.DrawsInView, c.constants.AllDraws = uint32(c.DrawCount()), uint32(all)
	c.sumSteps, c.allVisible.at, c.drawsUnsent = steps, all, false
	if all > 0 {
		c.writeDraws(f)
	}
	return nil
}

func (c *Cull) sendLevels(f *frame.Frame) error {
	if !c.hasLODs {
		return nil
	}
	err := c.levels.reserve(f, c.Meshes())
	if err == nil {
		c.levels.write(f, words.OfSlice(c.meshes.Levels))
	}
	return err
}

// writeDraws sends only the main view's, and the device copies them for the others.
func (c *Cull) writeDraws(f *frame.Frame) {
	draws := make([]Draw, c.DrawCount())
	for i := range draws {
		draws[i] = c.meshes.Draws[i/int(c.constants.PerLevel)]
	}
	first := words.OfSlice(draws)
	c.Draws.write(f, first)

	var others []gpu.Region
	for view := 1; view < len(c.views); view++ {
		others = append(others, gpu.Region{To: view * len(first), Words: len(first)})
	}
	if len(others) > 0 {
		f.Declare(c.Draws.Use(gpu.CopyRead | gpu.CopyWrite))
		f.Commands.Copy(c.Draws.handle(), c.Draws.handle(), others...)
	}
}

// CheckMeshes refuses a scene in which any living primitive has a mesh past so many.
func CheckMeshes(changes *feed.Changes, meshes int) error {
	for slot := range uint32(len(changes.Columns[feed.PrimitiveStateColumn].Words)) {
		if err := checkMesh(changes, slot, meshes); err != nil {
			return err
		}
	}
	return nil
}

// checkChangedMeshes is CheckMeshes for the dirty primitives.
func checkChangedMeshes(changes *feed.Changes, meshes int) error {
	for _, slot := range changes.Columns[feed.PrimitiveColumn].Dirty.Sorted() {
		if err := checkMesh(changes, slot, meshes); err != nil {
			return err
		}
	}
	return nil
}

var meshAt = layout.Primitive.Element.Offset("mesh")

func checkMesh(changes *feed.Changes, slot uint32, meshes int) error {
	parts := &changes.Columns[feed.PrimitiveColumn]
	mesh := parts.Words[int(slot)*parts.Width+meshAt]
	if mesh < uint32(meshes) {
		return nil
	}
	id, alive := primitives.State(changes.Columns[feed.PrimitiveStateColumn].Words[slot]).Primitive(slot)
	switch {
	case !alive:
		return nil
	case meshes == 0:
		return fmt.Errorf("%v has mesh %d, but culling knows no meshes", id, mesh)
	}
	return fmt.Errorf("%v has mesh %d, but culling knows only meshes 0 to %d", id, mesh, meshes-1)
}
