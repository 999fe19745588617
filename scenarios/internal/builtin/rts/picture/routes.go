package picture

import (
	"image"
	"math"
	"slices"

	"github.com/throng/throng/scenarios/internal/drawing"
)

// A marker is a goal or a waypoint, with every faction that has one there.
type marker struct {
	pixel    image.Point
	factions []int // sorted
}

// A markerStyle is bands round a marker's middle, each given by its outer edge in pixels. From the inside they are
// a hole, the factions' colours, a black gap and a white rim. No unit has such a rim, so it shows over any crowd.
type markerStyle struct {
	distance                func(dx, dy float64) float64
	hole, colours, gap, rim float64
}

func manhattan(dx, dy float64) float64 { return math.Abs(dx) + math.Abs(dy) }

// A goal is a ring, and a waypoint a diamond that shows through it. The small styles are for when there are many.
var (
	goalStyle          = markerStyle{distance: math.Hypot, hole: 5.5, colours: 9.5, gap: 10.7, rim: 12.2}
	waypointStyle      = markerStyle{distance: manhattan, colours: 5, gap: 6, rim: 8}
	smallGoalStyle     = markerStyle{distance: math.Hypot, colours: 2.5, gap: 3.3, rim: 4.3}
	smallWaypointStyle = markerStyle{distance: manhattan, colours: 2, gap: 3, rim: 4}
	legendGoalStyle    = markerStyle{distance: math.Hypot, hole: 3.5, colours: 6.3, gap: 7.3, rim: 8.4}
)

const (
	// mergeDistance is how many pixels apart places may be and share a marker, as one would hide the other.
	mergeDistance = 4

	// maxMarkedShare of the picture may be under goals, or under waypoints, before they are drawn small.
	maxMarkedShare = 0.05
)

func drawRoutes(c drawing.Canvas, view drawing.Projection, routes []Route) {
	goals := newMarkerSet(c.Rect)
	waypoints := newMarkerSet(c.Rect)
	for _, r := range routes {
		for i, place := range r.Waypoints {
			if i == len(r.Waypoints)-1 {
				goals.add(view.ToPixels(place), r.Faction)
			} else {
				waypoints.add(view.ToPixels(place), r.Faction)
			}
		}
	}
	waypoints.draw(c, waypointStyle, smallWaypointStyle)
	goals.draw(c, goalStyle, smallGoalStyle)
}

// A markerSet gathers the places that are in view.
type markerSet struct {
	bounds  image.Rectangle
	markers []*marker
	near    map[image.Point]*marker // for each pixel within mergeDistance of one
}

func newMarkerSet(bounds image.Rectangle) *markerSet {
	return &markerSet{bounds: bounds, near: map[image.Point]*marker{}}
}

func (s *markerSet) add(at Point, faction int) {
	pixel, inView := drawing.CellAt(at, s.bounds)
	if !inView {
		return
	}
	m := s.near[pixel]
	if m == nil {
		m = s.newMarker(pixel)
	}
	if place, found := slices.BinarySearch(m.factions, faction); !found {
		m.factions = slices.Insert(m.factions, place, faction)
	}
}

func (s *markerSet) newMarker(pixel image.Point) *marker {
	m := &marker{pixel: pixel}
	s.markers = append(s.markers, m)
	for dy := -mergeDistance; dy <= mergeDistance; dy++ {
		for dx := -mergeDistance; dx <= mergeDistance; dx++ {
			s.near[pixel.Add(image.Pt(dx, dy))] = m
		}
	}
	return m
}

func (s *markerSet) draw(c drawing.Canvas, style, small markerStyle) {
	markedArea := float64(len(s.markers)) * math.Pi * style.rim * style.rim
	if markedArea > maxMarkedShare*float64(s.bounds.Dx()*s.bounds.Dy()) {
		style = small
	}
	for _, m := range s.markers {
		style.draw(c, *m)
	}
}

func (s markerStyle) draw(c drawing.Canvas, m marker) {
	const innerGap = 1.2 // pixels of black inside a ring
	pixels := c.Around(drawing.MiddleOf(m.pixel.X, m.pixel.Y), s.rim)
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		for column := pixels.Min.X; column < pixels.Max.X; column++ {
			dx, dy := float64(column-m.pixel.X), float64(row-m.pixel.Y)
			switch distance := s.distance(dx, dy); {
			case distance > s.rim || distance < s.hole-innerGap: // what is under it shows
			case distance > s.gap:
				c.SetColorIndex(column, row, drawing.WhiteShade)
			case distance > s.colours || distance < s.hole:
				c.SetColorIndex(column, row, drawing.BlackShade)
			default:
				c.SetColorIndex(column, row, factionShade(m.factionTowards(dx, dy)))
			}
		}
	}
}

// factionTowards gives each an equal sector, clockwise from the bottom, so the first of two is on the left.
func (m marker) factionTowards(dx, dy float64) int {
	turns := math.Atan2(dx, -dy)/(2*math.Pi) + 0.5
	sector := int(turns * float64(len(m.factions)))
	return m.factions[sector%len(m.factions)]
}
