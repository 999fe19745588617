package rts

import (
	"context"
	"image"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/scenarios/internal/builtin/rts/picture"
)

// draw reads the units aside, so that no frame counts that.
func (s *Scenario) draw(ctx context.Context, frames int) (*image.Paletted, error) {
	units, err := s.unitsToDraw(ctx)
	if err != nil {
		return nil, err
	}
	b := picture.Battle{Map: s.ground.Map, Units: make([]picture.Unit, 0, len(units)), Routes: s.routes(), Frames: frames}
	for _, t := range s.Battle.Types {
		b.Types = append(b.Types, picture.Type{Name: t.Name, Radius: t.Radius, Splash: t.Splash, Flying: t.Flying})
	}
	for _, f := range s.Battle.Factions {
		b.Factions = append(b.Factions, f.Name)
	}
	for _, u := range units {
		if u.Health <= 0 {
			continue
		}
		kind := s.ground.kinds[u.Kind.index()]
		b.Units = append(b.Units, picture.Unit{
			Type: int(u.Kind.index()), Faction: int(u.Kind.faction()), At: pointOf(u.Position), Heading: pointOf(u.Heading.unpack()),
			Health: float64(u.Health) / float64(kind.Health), Shot: recentShot(u, kind, frames),
		})
	}
	return picture.Draw(b, s.View)
}

func (s *Scenario) unitsToDraw(ctx context.Context) ([]unit, error) {
	if !s.OnDevice {
		return s.host.units, nil
	}
	captured, err := s.pipeline.RunAside(ctx, "unit")
	if err != nil {
		return nil, err
	}
	return capture.Elements[unit](captured, "unit")
}

func (s *Scenario) routes() (routes []picture.Route) {
	for _, squad := range s.orders.squads {
		c, _ := commandOf(s.orders.given, squad)
		route := picture.Route{Faction: squad.faction}
		for _, goal := range c.goals {
			route.Waypoints = append(route.Waypoints, pointOf(middleOf(vecOf(goal))))
		}
		routes = append(routes, route)
	}
	return routes
}

// recentShot is where a unit fired in the last two frames, if it did.
func recentShot(u unit, k kind, frames int) *picture.Point {
	age := int64(frames) - (int64(u.ReadyAt) - int64(k.Reload))
	if u.ReadyAt == 0 || age > 2 || !u.State.has(engaged) {
		return nil
	}
	target := pointOf(u.Position.add(u.Aim.unpack().scale(int32(u.Squad>>24)*2+1, 4)))
	return &target
}

func pointOf(v vec) picture.Point { return picture.Point{X: float64(v.X) / one, Y: float64(v.Y) / one} }
