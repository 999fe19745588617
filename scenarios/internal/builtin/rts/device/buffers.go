package device

import (
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// Units is the buffer that users' passes bind.
const Units = "unit"

const (
	hits, arenas, groups, legs         = "rts_hits", "rts_arenas", "rts_groups", "rts_legs"
	types, damages, corners, fields    = "rts_types", "rts_damages", "rts_corners", "rts_fields"
	listedArenas, surveys              = "rts_listed_arenas", "rts_surveys"
	seekers, fighters, victims, shown  = "rts_seekers", "rts_fighters", "rts_victims", "rts_shown"
	arrivals, transfers                = "rts_arrivals", "rts_transfers"
	kills, busyArenas, census, reports = "rts_kills", "rts_busy", "rts_census", "rts_report"
)

// bindings are as arena.glsl has them. A kernel may have one more of its own.
var bindings = []string{Units, hits, arenas, groups, legs, types, damages, corners, fields, listedArenas, seekers, fighters, victims, shown, surveys}

// An arenaRecord is the Arena of arena.glsl.
type arenaRecord struct{ FirstStep, Seed, BusyAt uint32 }

func scratch(name string, size int, data []uint32) compute.Buffer {
	return compute.Buffer{Name: name, Words: max(size, len(data), 1), Data: data, Scratch: true}
}

// UnitBuffers are those whose size follows the count of units. The units themselves come first.
func (a *Arenas) UnitBuffers() []compute.Buffer {
	slots, arriving, transferred := a.Slots(), a.plan.Room.LaterUnits, 0
	if a.isBatch {
		arriving = len(a.seats) * a.plan.Room.Units
	}
	if a.plan.Setup.Spare > 0 {
		transferred = slots
	}
	buffers := []compute.Buffer{
		compute.BufferOf[rules.Unit](Units, primitives.Actors),
		{Name: hits, Per: primitives.Actors, Words: words.In[rules.Hits](), Scratch: true},
		scratch(arrivals, max(arriving, 1)*words.In[rules.Arrival](), nil),
		scratch(transfers, max(transferred, 1)*words.In[rules.Transfer](), nil),
		compute.OutboxOf(kills, slots, a.receiveKills),
		compute.OutboxOf(busyArenas, len(a.seats), a.receiveBusy),
	}
	emptyList := []uint32{0, uint32(a.rows()), 1, 0}
	for _, name := range []string{seekers, fighters, victims, shown} {
		buffers = append(buffers, scratch(name, len(emptyList)+slots, emptyList))
	}
	if a.plan.Hunts {
		buffers = append(buffers, compute.OutboxOf(census, slots, a.receiveCensus))
	}
	if a.hooks.Report != nil {
		buffers = append(buffers, compute.OutboxOf(reports, slots, a.receiveReports))
	}
	return buffers
}

// buffers start with what the arenas share, or with the scene's battle.
func (a *Arenas) buffers() []compute.Buffer {
	count, room := len(a.seats), a.plan.Room
	unitBuffers := a.UnitBuffers()
	cornerBuffer := scratch(corners, max(count*a.cornerRoom(), len(a.plan.Footprints)*a.cornerWords()), nil)
	fieldBuffer := scratch(fields, a.fieldPlace(count, len(a.plan.Fields))*a.fieldWords(), nil)
	if m := a.seats[0].match; !a.isBatch {
		first := make([]rules.Unit, len(m.Arrivals))
		for _, arrival := range m.Arrivals {
			first[arrival.Slot] = arrival.Unit
		}
		unitBuffers[0].Data = words.OfSlice(first)
		cornerBuffer.Data, fieldBuffer.Data = slices.Concat(m.Ground.Corners...), slices.Concat(m.Orders.Fields...)
	} else if a.plan.Ground != nil {
		cornerBuffer.Data, fieldBuffer.Data = slices.Concat(a.plan.Ground.Corners...), slices.Concat(a.plan.Fields...)
	}
	return append(unitBuffers, cornerBuffer, fieldBuffer,
		scratch(arenas, count*words.In[arenaRecord](), nil),
		scratch(types, words.In[rules.Type](), words.OfSlice(a.plan.Types)),
		scratch(damages, 0, a.plan.Damage),
		scratch(groups, count*max(room.Groups, 1)*words.In[rules.Group](), nil),
		scratch(legs, count*max(room.Legs, 1)*words.In[rules.Leg](), nil),
		scratch(surveys, count*a.survey().blockCount(), nil),
		scratch(listedArenas, int(listCount)*count, nil))
}

// LargestShare is the most bytes that one more arena adds to any buffer.
func (a *Arenas) LargestShare() int {
	room := a.plan.Room
	ownFields := room.Fields - len(a.plan.Fields)
	return 4 * max(a.slotsInUse()*words.In[rules.Arrival](), a.plan.CellCount(), a.cornerRoom(), ownFields*a.fieldWords(),
		room.Groups*words.In[rules.Group](), room.Legs*words.In[rules.Leg]())
}
