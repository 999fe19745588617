package device

import (
	"embed"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
)

//go:embed *.spv
var shaders embed.FS

// A pass is one of the kernels. They are in the order of a frame.
type pass int

const (
	spawnPass pass = iota
	transferPass
	measurePass
	enlistPass
	insertPass // the grid's prefix sum follows
	surveyPass
	scatterPass
	seekPass
	fightPass
	movePass
	sufferPass
	showPass
	endFramePass
	censusPass
	reportPass
	passCount
)

var kernels = [passCount]struct {
	name   string
	over   string // the list that it runs over; without one, the host gives it its items
	own    string // a buffer
	arenas list   // that it runs over the slots of, if it uses listedSlot

	hasBatchVariant bool
}{
	spawnPass:    {name: "spawn", own: arrivals},
	transferPass: {name: "transfer", own: transfers},
	measurePass:  {name: "measure", arenas: freshList},
	enlistPass:   {name: "enlist", arenas: freshList},
	insertPass:   {name: "insert"},
	surveyPass:   {name: "survey"},
	scatterPass:  {name: "scatter", hasBatchVariant: true},
	seekPass:     {name: "seek", over: seekers},
	fightPass:    {name: "fight", over: fighters},
	movePass:     {name: "move", hasBatchVariant: true},
	sufferPass:   {name: "suffer", over: victims, own: kills},
	showPass:     {name: "show", over: shown},
	endFramePass: {name: "end_frame", own: busyArenas},
	censusPass:   {name: "census", own: census, arenas: censusList},
	reportPass:   {name: "report", own: reports, arenas: reportList},
}

func (p pass) String() string { return "rts_" + kernels[p].name }

// rows is how many the longest indirect dispatch needs, on any device.
func (a *Arenas) rows() int {
	const groupsInARow, groupSize = 65535, 128
	return a.Slots()/(groupsInARow*groupSize) + 1
}

func constant[T int | int32 | uint32](name string, values ...T) compute.Constant {
	c := compute.Constant{Name: name}
	for _, v := range values {
		c.Values = append(c.Values, float64(v))
	}
	return c
}

func (a *Arenas) constants() []compute.Constant {
	p, survey := a.plan, a.survey()
	var isBatch, soleSeed uint32
	if a.isBatch {
		isBatch = 1
	} else if m := a.seats[0].match; m != nil {
		soleSeed = m.Seed
	}
	return []compute.Constant{
		constant("mapSize", p.MapSize.X, p.MapSize.Y), constant("cells", p.Cells.X, p.Cells.Y), constant("cellShift", p.CellShift),
		constant("widest", p.Widest), constant("teams", p.Teams), constant("layerCount", p.Layers),
		constant("lookPeriod", p.LookPeriod), constant("typeCount", len(p.Types)),
		constant("blocks", survey.blocks.X, survey.blocks.Y), constant("blockShift", survey.blockShift), constant("surveyReach", survey.reach),
		constant("slotShift", a.slotShift), constant("groupRoom", p.Room.Groups), constant("legRoom", p.Room.Legs),
		constant("cornerWords", a.cornerWords()), constant("cornerRoom", a.cornerRoom()), constant("fieldWords", a.fieldWords()),
		constant("rows", a.rows()), constant("isBatch", isBatch), constant("soleSeed", soleSeed),
	}
}

func (a *Arenas) pass(p pass) compute.Pass {
	k := kernels[p]
	file := k.name
	if a.isBatch && k.hasBatchVariant {
		file += "_batch"
	}
	code, _ := shaders.ReadFile(file + ".spv") // a missing one is refused as no SPIR-V
	buffers := bindings
	if k.own != "" {
		buffers = append(slices.Clip(bindings), k.own)
	}
	column := "battle"
	if p == surveyPass { // it lies among the grid's passes
		column = "grid"
	}
	return compute.Pass{
		Name: p.String(), Column: column, SPIRV: code, When: compute.Simulating, Over: compute.OverItems, Indirect: k.over,
		Buffers: buffers, Constants: append(a.constants(), constant("listStart", int(k.arenas)*len(a.seats))),
	}
}

func (a *Arenas) has(p pass) bool {
	switch p {
	case transferPass:
		return a.plan.Setup.Spare > 0
	case showPass:
		return !a.isBatch
	case censusPass:
		return a.plan.Hunts
	case reportPass:
		return a.hooks.Report != nil
	}
	return true
}

// Grid need not be ordered, as no rule depends on the order. The arenas' layers lie on top of each other.
func (a *Arenas) Grid() grid.Grid {
	return grid.Grid{
		Name: "grid", Cells: [3]int{int(a.plan.Cells.X), int(a.plan.Cells.Y), int(a.plan.Layers) * len(a.seats)},
		Unordered: true, Fill: a.pass(insertPass), Scatter: a.pass(scatterPass),
	}
}

// Configure adds the buffers and the passes.
func (a *Arenas) Configure(o *compute.Options) error {
	neighbours := a.Grid()
	var sorting compute.Options
	if err := neighbours.AddTo(&sorting); err != nil {
		return err
	}
	counting, scatter := sorting.Passes[:len(sorting.Passes)-1], sorting.Passes[len(sorting.Passes)-1]
	for _, step := range counting[1:] {
		a.whileAwake = append(a.whileAwake, fixedPass{step.Name, step.Items})
	}
	for p := range passCount {
		switch {
		case p == insertPass:
			o.Passes = append(o.Passes, counting...)
		case p == scatterPass:
			o.Passes = append(o.Passes, scatter)
		case a.has(p):
			o.Passes = append(o.Passes, neighbours.Bind(a.pass(p)))
		}
	}
	a.blockCount = len(a.seats) * a.survey().blockCount()
	o.Buffers = slices.Concat(o.Buffers, sorting.Buffers, a.buffers())
	return nil
}
