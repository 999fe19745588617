// Package drawing has what all of --png and --gif share: a canvas, the first shades of its palette, the view that
// the user may choose, and a legend. It needs no device.
package drawing
