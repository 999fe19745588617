package stages

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/words"
)

const (
	sumTermsShader shaders.Shader = "sum_terms"
	placeShader    shaders.Shader = "place"
)

type (
	sumTermsConstants struct{ Count uint32 }
	placeConstants    struct{ Count, Summed uint32 }
)

// RecordPlacements is the stage before motion. It saves the relative positions that the upload brought, and leaves
// those actors where they are that were detached at a place which the host does not know.
func (c *Carry) RecordPlacements(f *frame.Frame) error {
	a := &c.Changes.Attachments
	if len(a.Actors) == 0 {
		return nil
	}
	if err := c.reserveRelative(f); err != nil {
		return err
	}
	if err := c.actors.Send(c.Ring, f, a.Actors); err != nil {
		return err
	}
	if err := c.sumTerms(f); err != nil {
		return err
	}
	constants := placeConstants{Count: uint32(a.Positioned), Summed: uint32(len(a.Placements))}
	return c.run(f, shaders.Key{Shader: placeShader}, dispatchSize{items: a.Positioned}, words.Of(&constants), c.relative, c.actors, c.sums)
}

// sumTerms has a dispatch of its own, as one actor's sum may need the position that another's replaces.
func (c *Carry) sumTerms(f *frame.Frame) error {
	a := &c.Changes.Attachments
	if len(a.Placements) == 0 {
		return nil
	}
	if err := c.sums.reserve(f, len(a.Placements)); err != nil {
		return err
	}
	if err := c.placements.Send(c.Ring, f, words.OfSlice(a.Placements)); err != nil {
		return err
	}
	var terms resource.Bindable
	if len(a.Terms) > 0 {
		terms = c.terms
		if err := c.terms.Send(c.Ring, f, words.OfSlice(a.Terms)); err != nil {
			return err
		}
	}
	constants := sumTermsConstants{Count: uint32(len(a.Placements))}
	return c.run(f, shaders.Key{Shader: sumTermsShader}, dispatchSize{items: len(a.Placements)}, words.Of(&constants), c.relative, c.placements, terms, c.sums)
}
