// Package grid finds the actors near a point, through a uniform grid that the device builds in every
// frame by a counting sort. A pipeline can have several.
//
// Add a [Grid] to a pipeline's options, and bind it to each pass that searches it. The pass's shader
// includes neighbours.glsl, from package glsl:
//
//	Neighbours n = neighboursWithin(actorPosition(id), 4.0);
//	while (nextNeighbour(n)) if (n.id != id) away += actorPosition(id) - n.position;
package grid
