package device

import (
	"errors"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A list is of the arenas that some pass has work for in a step.
type list int

const (
	freshList list = iota
	censusList
	reportList
	listCount
)

type listing [listCount][]uint32

// queued is what the next step has had so far.
type queued struct {
	arrivals  []rules.Arrival
	transfers []rules.Transfer
	isAwake   bool // some battle is not at rest
	err       error
}

type fixedPass struct {
	pass  string
	items int
}

func (a *Arenas) write(buffer string, offset int, data []uint32) {
	if a.err == nil && len(data) > 0 {
		a.err = a.pipeline.WriteAt(buffer, offset, data)
	}
}

func (a *Arenas) listingOf(step int) *listing { return &a.listings[step%len(a.listings)] }

func (a *Arenas) enrol(l list, arena int) {
	listed := &a.listingOf(a.step)[l]
	*listed = append(*listed, uint32(arena))
}

// Seat puts a match that has just started in an empty arena. Its frame 0 is the next step.
func (a *Arenas) Seat(arena int, m *match.Match) {
	a.seats[arena] = seat{match: m, firstStep: a.step, lastStep: a.step - 1}
	a.write(arenas, arena*words.In[arenaRecord](), words.Of(&arenaRecord{FirstStep: uint32(a.step), Seed: m.Seed}))
	if a.cornerRoom() > 0 {
		a.write(corners, arena*a.cornerRoom(), slices.Concat(m.Ground.Corners...))
	}
	a.queueUnitsAndFields(arena, m)
}

// Queue takes the frame that an arena's match has just begun. In a batch, a report ends the battle, and empties the arena once it has come.
func (a *Arenas) Queue(arena int, reports bool) {
	a.seats[arena].lastStep = a.step
	m := a.seats[arena].match
	a.isAwake = a.isAwake || !m.Resting
	if m.Fresh {
		a.queueUnitsAndFields(arena, m)
		a.queueOrders(arena, m)
		a.enrol(freshList, arena)
	}
	if m.Census {
		a.enrol(censusList, arena)
	}
	if reports {
		a.enrol(reportList, arena)
	}
}

func (a *Arenas) queueUnitsAndFields(arena int, m *match.Match) {
	for _, arrival := range m.Arrivals {
		arrival.Slot += uint32(arena) << a.slotShift
		a.arrivals = append(a.arrivals, arrival)
	}
	a.transfers = append(a.transfers, m.Transfers...) // only a scene's battle is steered
	for _, place := range m.NewFields {
		a.write(fields, a.fieldPlace(arena, place)*a.fieldWords(), m.Orders.Fields[place])
	}
}

func (a *Arenas) queueOrders(arena int, m *match.Match) {
	placed := slices.Clone(m.Orders.Legs)
	for i, leg := range placed {
		if leg.Field != rules.NoField {
			placed[i].Field = uint32(a.fieldPlace(arena, int(leg.Field)))
		}
	}
	a.write(legs, arena*a.plan.Room.Legs*words.In[rules.Leg](), words.OfSlice(placed))
	a.write(groups, arena*a.plan.Room.Groups*words.In[rules.Group](), words.OfSlice(m.Orders.Groups))
}

// Send comes before the pipeline's step. A step with no new orders or units uploads nothing, and one in which all battles rest runs no rules.
func (a *Arenas) Send() error {
	a.write(arrivals, 0, words.OfSlice(a.arrivals))
	a.write(transfers, 0, words.OfSlice(a.transfers))
	a.setItems(spawnPass, len(a.arrivals))
	a.setItems(transferPass, len(a.transfers))

	listed := a.listingOf(a.step)
	for l, arenas := range listed {
		if a.isBatch { // a scene's one arena is listed from the start
			a.write(listedArenas, l*len(a.seats), arenas)
		}
	}
	for _, p := range [...]pass{measurePass, enlistPass, censusPass, reportPass} {
		a.setItems(p, len(listed[kernels[p].arenas])*a.slotsInUse())
	}
	a.wakeOrRest()

	err := a.err
	a.queued = queued{arrivals: a.arrivals[:0], transfers: a.transfers[:0]}
	a.step++
	for l := range listCount {
		a.listingOf(a.step)[l] = a.listingOf(a.step)[l][:0]
	}
	return err
}

func (a *Arenas) wakeOrRest() {
	awake := 0
	if a.isAwake {
		awake = 1
	}
	for _, p := range [...]pass{insertPass, scatterPass, movePass} {
		a.setItems(p, awake*len(a.seats)*a.slotsInUse())
	}
	a.setItems(surveyPass, awake*a.blockCount)
	a.setItems(endFramePass, awake*len(a.seats))
	if a.isResting == a.isAwake {
		a.isResting = !a.isAwake
		for _, step := range a.whileAwake {
			a.err = errors.Join(a.err, a.pipeline.SetItems(step.pass, awake*step.items))
		}
	}
}

func (a *Arenas) setItems(p pass, items int) {
	if items != a.items[p] {
		a.items[p] = items
		a.err = errors.Join(a.err, setItems(a.pipeline, p.String(), items))
	}
}

func setItems(p *compute.Pipeline, pass string, items int) error {
	return errors.Join(p.SetItems(pass, items), p.SetConstant(pass, "items", float64(items)))
}
