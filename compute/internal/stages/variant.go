package stages

import "github.com/throng/throng/internal/layout"

// The variant bits that the kernels which derive, that which carries, and those which test bounds, are specialised for.
var (
	derivingBits = layout.HasRotations | layout.HasScales | layout.HasLocals | layout.HasBounds |
		layout.HasOffCenterBounds | layout.HasParents | layout.HasSmallClusterSpans
	carryingBits = layout.HasRotations | layout.HasScales
	boundsBits   = layout.HasOffsets | layout.HasLayers
)

// noteVariant finds what the scene has. That only ever gains bits, so few kernels are compiled.
func (c *Context) noteVariant() {
	c.variant = 0
	for _, column := range c.Mirror.Columns {
		if column.Slots > 0 {
			c.variant |= column.Variant
		}
	}
	seen := c.Changes.Seen
	if seen.OffCenterBounds {
		c.variant |= layout.HasOffCenterBounds
	}
	if seen.Parents {
		c.variant |= layout.HasParents
	}
	if seen.SmallClusterSpans {
		c.variant |= layout.HasSmallClusterSpans
	}
}

func (c *Context) derivingVariant() layout.Variant {
	if c.variant&layout.HasLocals == 0 { // parents then change nothing, and so need no kernels of their own
		return c.variant & derivingBits &^ layout.HasParents
	}
	return c.variant & derivingBits
}

func (c *Context) boundsVariant() layout.Variant { return c.variant & boundsBits }
