package rts

import (
	"context"
	"image"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/scenarios/internal/builtin/rts/device"
	"github.com/throng/throng/scenarios/internal/builtin/rts/picture"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// draw reads the units aside, so that no frame counts that.
func (s *Scenario) draw(ctx context.Context, frames int) (*image.Paletted, error) {
	units, err := s.unitsToDraw(ctx)
	if err != nil {
		return nil, err
	}
	battle := s.plan.Battle
	b := picture.Battle{Map: s.match.Ground.Map, Units: make([]picture.Unit, 0, len(units)), Routes: s.routes(), Frames: frames}
	for _, t := range battle.Types {
		b.Types = append(b.Types, picture.Type{Name: t.Name, Radius: t.Radius, Splash: t.Splash, Flying: t.Flying})
	}
	for _, f := range battle.Factions {
		b.Factions = append(b.Factions, f.Name)
	}
	for i := range units {
		u := &units[i]
		if u.Health <= 0 {
			continue
		}
		drawn := picture.Unit{
			Type: int(u.Type), Faction: int(u.Faction), At: pointOf(u.Position), Heading: pointOf(u.Heading.Unpack()),
			Health: float64(u.Health) / float64(battle.Types[u.Type].Health),
		}
		if s.hasJustFired(u, frames) {
			drawn.Shot = new(pointOf(units[u.Target].Position))
		}
		b.Units = append(b.Units, drawn)
	}
	return picture.Draw(b, s.view)
}

func (s *Scenario) unitsToDraw(ctx context.Context) ([]rules.Unit, error) {
	if !s.onDevice {
		return s.world.Units, nil
	}
	captured, err := s.pipeline.RunAside(ctx, device.Units)
	if err != nil {
		return nil, err
	}
	return capture.Elements[rules.Unit](captured, device.Units)
}

func (s *Scenario) routes() (routes []picture.Route) {
	for _, r := range s.match.Routes() {
		route := picture.Route{Faction: r.Faction}
		for _, waypoint := range r.Waypoints {
			route.Waypoints = append(route.Waypoints, pointOf(waypoint))
		}
		routes = append(routes, route)
	}
	return routes
}

func (s *Scenario) hasJustFired(u *rules.Unit, framesPlayed int) bool {
	const framesShown = 2
	firedAt := int(u.ReadyAt) - int(s.plan.Types[u.Type].ReloadFrames)
	return u.Flags.Has(rules.Firing) && framesPlayed-firedAt <= framesShown
}

func pointOf(v rules.Vec) picture.Point {
	return picture.Point{X: float64(v.X) / rules.One, Y: float64(v.Y) / rules.One}
}
