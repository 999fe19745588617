// Package primitives is the scene on the host: actors, their primitives, their IDs, and what
// changed since the last frame. It needs no device.
//
// A [Scene] stores columns, not records. Each column is allocated on first use and has a dirty set of its elements, so a frame's work follows the number of changes and not the size
// of the scene. A call that returns an error has changed nothing, even if it was a batch.
//
// Package compute mirrors a scene on a device.
package primitives
