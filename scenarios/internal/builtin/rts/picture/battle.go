package picture

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// A Point is a place on the map, or a direction.
type Point = drawing.Point

// A Type is a kind of unit. Splash is the radius that its shots damage, or 0.
type Type struct {
	Name           string
	Radius, Splash float64
	Flying         bool
}

// A Unit is one of the living.
type Unit struct {
	Type, Faction int     // indices in the battle's lists
	At, Heading   Point   // Heading has length 1
	Health        float64 // the share that is left
	Shot          *Point  // where it has just fired, if it has
}

// A Route is that of a standing order. Several may be equal, and factions may share a goal.
type Route struct {
	Faction   int
	Waypoints []Point // the last is the goal
}

// A Battle is all that one picture shows.
type Battle struct {
	Map      *terrain.Map
	Types    []Type
	Factions []string // their names; one that is named for a colour gets it
	Units    []Unit
	Routes   []Route
	Frames   int // played so far
}

const maxFactions = 8

func (b Battle) check() error {
	if b.Map == nil || b.Map.Bounds().Empty() {
		return errors.New("a picture needs a map")
	}
	if len(b.Factions) < 1 || len(b.Factions) > maxFactions {
		return fmt.Errorf("a picture shows 1 to %d factions, not %d", maxFactions, len(b.Factions))
	}
	for i, u := range b.Units {
		if u.Type < 0 || u.Type >= len(b.Types) {
			return fmt.Errorf("unit %d has type %d, but there are %d types", i, u.Type, len(b.Types))
		}
		if u.Faction < 0 || u.Faction >= len(b.Factions) {
			return fmt.Errorf("unit %d has faction %d, but there are %d factions", i, u.Faction, len(b.Factions))
		}
	}
	for i, r := range b.Routes {
		if r.Faction < 0 || r.Faction >= len(b.Factions) {
			return fmt.Errorf("route %d has faction %d, but there are %d factions", i, r.Faction, len(b.Factions))
		}
	}
	return nil
}
