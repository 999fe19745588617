package scenarios

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/table"
)

// A Setting is both a flag and a key of a scenario file.
type Setting struct {
	Name     string // as a flag, without dashes in front
	Argument string // what the value looks like; empty for a switch
	Help     string
	Default  string // empty if there is none
	Output   bool   // it asks for a file, and has no say in what the run does
}

// Settings lists those of a built-in scenario.
func Settings(scenario string) ([]Setting, error) {
	c, err := loadBuiltin(scenario)
	if err != nil {
		return nil, err
	}
	var list []Setting
	for _, s := range c.settings() {
		list = append(list, Setting{s.name, s.argument, s.help, s.bind(&c).get(), s.effect == namesAnOutput})
	}
	return list, nil
}

type setting struct {
	name, argument, help string
	effect               effect
	scenarios            []string // nil for all, a program's own too
	bind                 func(*Config) value
}

// An effect says what a setting has a say in.
type effect int

const (
	decidesWork      effect = iota
	decidesWorkIfOff        // a switch that is on by default, so it is in the workload only when off
	describesRun            // it is in the summary's config, but not in its workload
	namesAnOutput           // it is in neither
)

func (s setting) key() string { return strings.ReplaceAll(s.name, "-", "_") }

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// keysOf lists what a scenario file with these settings may hold.
func keysOf(settings []setting) []string {
	keys := []string{versionKey, scenarioKey}
	for _, s := range settings {
		keys = append(keys, s.key())
	}
	return keys
}

func (s setting) appliesTo(c *Config) bool {
	return s.scenarios == nil || c.custom == nil && slices.Contains(s.scenarios, c.name)
}

var (
	onlyMove      = []string{moveName}
	onlyMarch     = []string{marchName}
	onlyReplay    = []string{replayName}
	onlyRTS       = []string{rtsName}
	onlyStreaming = []string{streamingName}
	generated     = []string{rtsName, circlesName, moveName, marchName, streamingName}
	outfitted     = []string{moveName, marchName, replayName}
	cullable      = append([]string{rtsName}, outfitted...)
	allBuiltins   = append([]string{circlesName, streamingName}, cullable...)
)

// A replay's table, a battle's map and a world reach the workload through their contents, not their paths.
var settings = []setting{
	{"file", "FILE", "the recorded table; in a scenario file, relative to that file", describesRun, onlyReplay,
		func(c *Config) value { return plain(&c.own.file) }},
	{"columns", "LIST", "some columns by name, such as id=trajectory_id; or all by position, such as frame,id,x,_,y", describesRun, onlyReplay,
		func(c *Config) value { return checked(&c.own.columns, table.ParseColumns) }},
	{"decimal", "auto|point|comma", "the decimal mark; the other one may group thousands", describesRun, onlyReplay,
		func(c *Config) value { return choice(&c.own.decimal, cells.MarkNames...) }},
	{"dates", "auto|day-first|month-first", "how to read a date such as 05/06/2023, if no other in the file tells", describesRun, onlyReplay,
		func(c *Config) value { return choice(&c.own.dates, table.DateOrderNames...) }},
	{"until", "T", "stop after the last frame at or before this value of the time column", describesRun, onlyReplay,
		func(c *Config) value { return checked(&c.own.until, table.ParseTime) }},

	{"actors", "N", "how many actors there are; in rts it scales the factions' counts", decidesWork, generated,
		actorCount},
	{"primitives", "N", "primitives for each actor", decidesWork, append(onlyStreaming, outfitted...),
		func(c *Config) value { return whole(&c.Primitives, 0, maxPrimitives) }},
	{"frames", "N", "frames to record", decidesWork, nil,
		func(c *Config) value { return optional(&c.Frames, allFrames) }},
	{"warmup", "N", "frames before those, which advance the scene and are not recorded", decidesWork, nil,
		func(c *Config) value { return whole(&c.Warmup, 0, maxWhole) }},
	{"seed", "N", "the seed of the random numbers", decidesWork, generated,
		func(c *Config) value { return seed(&c.Seed) }},
	{"tick-hz", "HZ", "frames in a second of simulated time", decidesWork, nil,
		func(c *Config) value { return number(&c.TickHz, 0.001, 1e6) }},

	{"map", "FILE", "a Moving AI grid map; without one, terrain is generated from the seed", describesRun, onlyRTS,
		func(c *Config) value { return plain(&c.own.mapFile) }},
	{"stop-on-victory", "", "end the run once at most one faction is left", decidesWork, onlyRTS,
		func(c *Config) value { return onOff(&c.own.stopOnVictory) }},
	{"events", "FILE", "log each spawn and kill", namesAnOutput, onlyRTS,
		func(c *Config) value { return plain(&c.own.events) }},
	{"units", "FILE", "log the living units, as a table that throng replay reads", namesAnOutput, onlyRTS,
		func(c *Config) value { return plain(&c.own.units) }},
	{"every", "N", "frames between the logs of units", describesRun, onlyRTS,
		func(c *Config) value { return whole(&c.own.every, 1, maxWhole) }},

	{"moved", "N|P%", "how many distinct actors move in a frame", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.moved) }},
	{"locality", "random|clustered", "where they lie in the buffer: anywhere, or side by side", decidesWork, onlyMove,
		func(c *Config) value { return choice(&c.own.locality, "random", "clustered") }},
	{"reused", "N|P%", "actors that are despawned and respawned before the run, so that their slots are reused", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.reused) }},
	{"rotated", "N|P%", "actors that turn in a frame", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.rotated) }},
	{"animated", "N|P%", "primitives whose local transform changes in every frame", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.animated) }},
	{"static", "N|P%", "actors that never move", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.static) }},
	{"custom-data", "N|P%", "actors whose fields change in a frame: their tint, and their primitives' wear", decidesWork, onlyMove,
		func(c *Config) value { return share(&c.own.customData) }},
	{"rebase-every", "N", "move the scene's origin once in N frames; 0 is never", decidesWork, onlyMove,
		func(c *Config) value { return whole(&c.own.rebaseEvery, 0, maxWhole) }},
	{"motion", "host|device", "who moves the actors; move, streaming and replay need the host", decidesWork, allBuiltins,
		func(c *Config) value { return choice(&c.own.motion, motions...) }},
	{"speed", "V", "units of length in a second, of an army or a streaming source", decidesWork, []string{marchName, streamingName},
		func(c *Config) value { return number(&c.own.speed, 0, 1e6) }},
	{"death-rate", "R", "the share of the living that falls in a second", decidesWork, onlyMarch,
		func(c *Config) value { return number(&c.own.deathRate, 0, 1) }},
	{"reinforce-every", "N", "frames between the waves that replace the fallen; 0 is never", decidesWork, onlyMarch,
		func(c *Config) value { return whole(&c.own.reinforceEvery, 0, maxWhole) }},

	{"world", "FILE", "a world file or a pack; without one, a world of --actors is generated", describesRun, onlyStreaming,
		func(c *Config) value { return plain(&c.own.world) }},
	{"sources", "N", "how many sources fly over the world", decidesWork, onlyStreaming,
		func(c *Config) value { return whole(&c.own.sources, 0, maxSources) }},
	{"range", "DISTANCE", "cells load within this of a source", decidesWork, onlyStreaming,
		func(c *Config) value { return number(&c.own.loadRange, 0, farthest) }},
	{"unload-range", "DISTANCE", "cells unload beyond this; 0 is a quarter more than --range", decidesWork, onlyStreaming,
		func(c *Config) value { return number(&c.own.unloadRange, 0, farthest) }},
	{"load-budget", "N", "actors that may load in a frame, and that may unload; 0 is no limit", decidesWork, onlyStreaming,
		func(c *Config) value { return whole(&c.own.budget, 0, maxWhole) }},
	{"loading", "immediate|deferred|eager", "read cells in the frame, or in the background; eager never waits, and does not repeat", decidesWork, onlyStreaming,
		func(c *Config) value { return choice(&c.own.loading, loadings...) }},
	{"lead", "N", "frames between a deferred cell's request and its landing", decidesWork, onlyStreaming,
		func(c *Config) value { return whole(&c.own.lead, 0, maxWhole) }},

	{"depth", "N", "an actor's primitives form chains this long, each the parent of the next", decidesWork, outfitted,
		func(c *Config) value { return whole(&c.own.stage.depth, 1, primitives.MaxDepth) }},
	{"decals", "N", "how many of an actor's primitives are decals", decidesWork, outfitted,
		func(c *Config) value { return whole(&c.own.stage.decals, 0, maxPrimitives) }},
	{"clusters", "N", "clusters in each primitive", decidesWork, outfitted,
		func(c *Config) value { return whole(&c.own.stage.clusters, 0, primitives.MaxClusters) }},
	{"offset", "FADE", "the world position offset: how far primitives are drawn towards the scene's middle", decidesWork, outfitted,
		func(c *Config) value { return number(&c.own.stage.offset, 0, 1) }},
	{"offset-by-band", "", "fade that offset out over the distance bands", decidesWork, outfitted,
		func(c *Config) value { return onOff(&c.own.stage.offsetByBand) }},
	{"viewers", "X,Y,Z...", "where the bands are measured from; culling looks along x from the first", decidesWork, cullable,
		func(c *Config) value { return checked(&c.own.stage.viewers, parseViewers) }},
	{"bands", "D[:N],...", "from these distances on, update actors every 2, 4 and 8 frames, or every N", decidesWork, outfitted,
		func(c *Config) value { return checked(&c.own.stage.bands, parseBands) }},
	{"cull", "DISTANCE", "cull the primitives and write draws, seeing this far; 0 is no culling", decidesWork, cullable,
		func(c *Config) value { return number(&c.own.stage.cull, 0, farthest) }},
	{"fov", "DEGREES", "the frustum's height; 0 culls by distance alone", decidesWork, cullable,
		func(c *Config) value { return number(&c.own.stage.fov, 0, 179) }},
	{"draws-by-mobility", "", "write separate draws for static and moving primitives", decidesWork, cullable,
		func(c *Config) value { return onOff(&c.own.stage.byMobility) }},

	{"upload", "NAME", "how changes travel: auto, direct, scatter, ranges, full, per-actor or per-actor-sync", decidesWork, nil,
		func(c *Config) value { return upload(&c.Upload) }},
	{"host-copy", "", "keep the scene's own copy of the positions; with =false a move is written only once", decidesWorkIfOff, nil,
		func(c *Config) value { return onOff(&c.hostCopy) }},
	{"in-flight", "N", "frames under way at once, 1 to 3; with 1 a frame ends when the device has finished it", decidesWork, nil,
		func(c *Config) value { return whole(&c.InFlight, 1, 3) }},
	{"readback", "N", "read the positions back once in N frames, without a stall; 0 is never", decidesWork, nil,
		func(c *Config) value { return whole(&c.Readback, 0, maxWhole) }},
	{"device", "INDEX|NAME|UUID", "the device; by default discrete, then integrated, then software", describesRun, nil,
		func(c *Config) value { return plain(&c.Device) }},
	{"require-gpu", "", "refuse a software device", describesRun, nil,
		func(c *Config) value { return onOff(&c.RequireGPU) }},
	{"check-memory", "", "refuse a run that would need more memory than there is; with =false, try it anyway", describesRun, allBuiltins,
		func(c *Config) value { return onOff(&c.checkMemory) }},
	{"verify", "", "check the device's results against a plain host model", decidesWork, nil,
		func(c *Config) value { return onOff(&c.Verify) }},
	{"validate", "", "run under the Khronos validation layer, with synchronization checks", decidesWork, nil,
		func(c *Config) value { return onOff(&c.Validate) }},

	{"csv", "FILE", "write a row for each frame; - is standard output", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.CSV) }},
	{"json", "FILE", "write the run's summary; - is standard output", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.JSON) }},
	{"trace", "FILE", "write a timeline of host and device, for Perfetto", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.Trace) }},
	{"benchfmt", "FILE", "write the means in Go's benchmark format, for benchstat", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.Benchfmt) }},
	{"positions", "FILE", "write id,x,y,z of the live actors, read from the device after the last frame", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.Positions) }},
	{"capture", "FILE", "save the device's buffers after the last frame, for throng inspect", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.Capture) }},
	{"png", "FILE", "draw the scene from above after the last frame", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.PNG) }},
	{"gif", "FILE", "draw the whole run from above, in about 100 pictures", namesAnOutput, nil,
		func(c *Config) value { return plain(&c.GIF) }},
	{"renderdoc", "FRAME", "have RenderDoc, which must have started this run, capture that frame", namesAnOutput, nil,
		func(c *Config) value { return optional(&c.renderDocFrame, never) }},
}

const (
	maxPrimitives = 1 << 16
	maxSources    = 1024
	allFrames     = maxWhole
	never         = -1
	asInTheFile   = -1 // the count of actors in a battle or a world
)

func actorCount(c *Config) value {
	if c.own.battle != nil || c.name == streamingName {
		return optional(&c.Actors, asInTheFile)
	}
	return whole(&c.Actors, 0, maxWhole)
}
