package match

import (
	"context"
	"maps"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/ground"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A fieldKey names a flow field on the map of one size of unit. It leads to a goal, or to what one type of one team hunts.
type fieldKey struct {
	size uint32
	goal ground.Goal

	isHunt   bool
	team     uint32
	unitType int
	quarry   int // an ID, or anyEnemy
}

func (k fieldKey) isFlown(l *ground.Layout) bool { return !k.isHunt && l.Footprints[k.size] == 0 }

// A fieldPool makes fields when they are needed, and keeps so many of them.
type fieldPool struct {
	capacity int
	shared   int // the first so many places are never given up
	places   map[fieldKey]int
	entries  []fieldEntry // by place, like fields
	fields   []terrain.Field
	uses     int
	unsent   []int // places
}

type fieldEntry struct {
	key     fieldKey
	lastUse int
	end     rules.Vec // where a goal's field leads
}

func newFieldPool(capacity int) fieldPool {
	return fieldPool{capacity: capacity, places: map[fieldKey]int{}}
}

func (p fieldPool) clone() fieldPool {
	p.places, p.entries, p.fields = maps.Clone(p.places), slices.Clone(p.entries), slices.Clone(p.fields)
	return p
}

// hold keeps the fields that are in use, and makes those of goals that are missing. There must be room for them all.
func (p *fieldPool) hold(ctx context.Context, g *ground.Ground, keys []fieldKey) error {
	p.uses++
	for _, key := range keys {
		if at, has := p.places[key]; has {
			p.entries[at].lastUse = p.uses
		}
	}
	// An earlier hunt's field is out of date, and whether it is still there must not depend on the room.
	maps.DeleteFunc(p.places, func(key fieldKey, at int) bool { return key.isHunt && p.entries[at].lastUse < p.uses })

	var router terrain.Router
	for _, key := range keys {
		if _, has := p.places[key]; has || key.isHunt {
			continue
		}
		size := g.Sizes[key.size]
		destination := g.DestinationOf(key.goal, size)
		field, err := router.Flow(ctx, size.Map, destination.Goal)
		if err != nil {
			return err
		}
		p.put(key, field, destination.Position)
	}
	return nil
}

// put takes the place of the field that is longest out of use, if there is no free one.
func (p *fieldPool) put(key fieldKey, field terrain.Field, end rules.Vec) {
	at, has := p.places[key]
	switch {
	case has:
	case len(p.entries) < p.capacity:
		at = len(p.entries)
		p.entries, p.fields = append(p.entries, fieldEntry{}), append(p.fields, nil)
	default:
		at = p.leastRecentlyUsed()
		if held, isHeld := p.places[p.entries[at].key]; isHeld && held == at {
			delete(p.places, p.entries[at].key)
		}
	}
	p.places[key], p.entries[at], p.fields[at] = at, fieldEntry{key, p.uses, end}, field
	p.unsent = append(p.unsent, at)
}

func (p *fieldPool) leastRecentlyUsed() int {
	oldest := p.shared
	for at := p.shared; at < len(p.entries); at++ {
		if p.entries[at].lastUse < p.entries[oldest].lastUse {
			oldest = at
		}
	}
	return oldest
}
