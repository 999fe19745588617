package ground

import (
	"math"
	"slices"

	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

func toFixed(v float64) int32 { return int32(math.Round(v * one)) }

func footprintOf(t file.Type) int {
	if t.Flying {
		return 0
	}
	return int(2*toFixed(t.Radius)-1)/one + 1
}

var preferences = [...]rules.Preference{file.Nearest: rules.Nearest, file.Weakest: rules.Weakest, file.Strongest: rules.Strongest}

// addType puts a type in the terms of the rules.
func (l *Layout) addType(t file.Type, tickHz float64) {
	footprint := footprintOf(t)
	reload := reloadOf(t, tickHz)
	fixed := rules.Type{
		Speed: toFixed(t.Speed / tickHz * one), Radius: toFixed(t.Radius),
		Inset: int32(max(footprint-1, 0)) * one / 2, Size: uint32(slices.Index(l.Footprints, footprint)),
		Range: toFixed(t.Range), MinRange: toFixed(t.MinRange), Sight: toFixed(t.Sees()), Splash: toFixed(t.Splash),
		ReloadFrames: uint32(reload / uint64(rules.WholeFrame)), ReloadFraction: uint32(reload % uint64(rules.WholeFrame)),
		Prefers: preferences[t.Prefers],
	}
	groundLayers := uint32(1)<<l.Teams - 1
	for _, other := range l.Battle.Types {
		damage := t.DamageTo(other)
		l.Damage = append(l.Damage, uint32(damage))
		if damage > 0 && other.Flying {
			fixed.Targets |= groundLayers << l.Teams
		} else if damage > 0 {
			fixed.Targets |= groundLayers
		}
	}
	l.Types = append(l.Types, fixed)
}

// reloadOf is in parts of a frame. A reload of 0 is one shot in each frame.
func reloadOf(t file.Type, tickHz float64) uint64 {
	const mostShots = 1024 // in a frame, so that their damage fits a word
	frames := min(max(t.Reload*tickHz, 1.0/mostShots), math.MaxInt32)
	if t.Reload == 0 {
		frames = 1
	}
	return uint64(math.Round(frames * float64(rules.WholeFrame)))
}

// LayerOf is that of a faction's units of a type.
func (l *Layout) LayerOf(faction, unitType int) uint32 {
	if l.Battle.Types[unitType].Flying {
		return l.Battle.TeamOf(faction) + l.Teams
	}
	return l.Battle.TeamOf(faction)
}
