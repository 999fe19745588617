// Package rules says what units do in a frame. Each rule is there twice, in Go and in the GLSL file of the same name,
// with the same functions in the same order. Both use only 32-bit whole numbers, and nothing in them depends on the order
// in which units are taken, so the host and every device get the same result to the bit.
//
// A frame is these phases, each of which ends for all units before the next begins:
//
//	enlist  take up new orders
//	sort    fill the grid, through which units see each other as they were at the frame's start
//	seek    choose a target, for those whose turn it is to look
//	fight   fire at it, or set out after it
//	move    march or pursue, keeping out of other units and of walls
//	suffer  take the frame's damage, and alarm the friends nearby
//
// No rule favours a side of the map or a place in the file. Division rounds towards zero, a choice of left or right
// follows the geometry, and the seed breaks what ties remain.
//
// `make shaders` writes the structs and constants of layout.go and tuning.go into the GLSL.
package rules
