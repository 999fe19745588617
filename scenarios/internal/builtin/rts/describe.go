package rts

import (
	"image"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

// A Map is the terrain, for whoever steers.
type Map struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Rows   []string `json:"rows"` // from the top, as in a Moving AI map: '.' is open, and '@' is not
}

// Map needs no device.
func (s *Scenario) Map() Map {
	terrain := s.match.Ground.Map
	m := Map{Width: terrain.Size.X, Height: terrain.Size.Y}
	row := make([]byte, m.Width)
	for y := range m.Height {
		for x := range row {
			row[x] = '@'
			if terrain.Open(image.Pt(x, y)) {
				row[x] = '.'
			}
		}
		m.Rows = append(m.Rows, string(row))
	}
	return m
}

// A Type has a file's keys, with the defaults filled in.
type Type struct {
	Cost     float64        `json:"cost"`
	Speed    float64        `json:"speed"`
	Radius   float64        `json:"radius"`
	Range    float64        `json:"range"`
	MinRange float64        `json:"min_range"`
	Sight    float64        `json:"sight"`
	Damage   int            `json:"damage"`
	Bonus    map[string]int `json:"bonus"`
	Splash   float64        `json:"splash"`
	Reload   float64        `json:"reload"`
	Health   int            `json:"health"`
	Armor    int            `json:"armor"`
	Prefers  string         `json:"prefers"`
	Flying   bool           `json:"flying"`
	Targets  []string       `json:"targets"`
}

// Types has them by name.
func (s *Scenario) Types() map[string]Type {
	types := map[string]Type{}
	for _, t := range s.plan.Battle.Types {
		types[t.Name] = describeType(t)
	}
	return types
}

func describeType(t file.Type) Type {
	described := Type{
		Cost: t.Cost, Speed: t.Speed, Radius: t.Radius, Range: t.Range, MinRange: t.MinRange, Sight: t.Sees(),
		Damage: t.Damage, Bonus: map[string]int{}, Splash: t.Splash, Reload: t.Reload,
		Health: t.Health, Armor: t.Armor, Prefers: t.Prefers.String(), Flying: t.Flying,
	}
	for _, bonus := range t.Bonuses {
		described.Bonus[bonus.Against] = bonus.Damage
	}
	if t.Targets.Ground {
		described.Targets = append(described.Targets, "ground")
	}
	if t.Targets.Air {
		described.Targets = append(described.Targets, "air")
	}
	return described
}
