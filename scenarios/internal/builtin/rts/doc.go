// Package rts is a battle of factions on a grid map, as a scenario. This package joins its parts to a run: to the scene, the logs,
// the checks and the settings. The parts are below it:
//
//	file     what a scenario file says
//	rules    what units do in a frame, in Go and in GLSL
//	ground   the map, and where units and goals lie on it
//	match    the host's part in one battle: slots, orders, flow fields and the outcome
//	device   the rules as passes, for one battle or many
//	batch    many seeds at once
//	duel     a fair battle between two types, for throng balance
//	picture  --png and --gif
package rts
