// Package primitives is the scene on the host: actors, their primitives, their IDs, and what
// changed since the last frame. It needs no device. Package compute mirrors a scene on one.
//
// A [Scene] stores columns, not records. An [ID] is a slot, which indexes every column here and on the device, and a
// generation, which tells it from the slot's earlier actors. Each column is allocated on first use and has a dirty
// set, so a frame's work follows the number of changes and not the size of the scene.
//
// An actor may ride on another: see [Scene.Attach]. Its columns here then hold values that are relative to that carrier.
//
// A call that returns an error has changed nothing, even if it was a batch, so a batch is checked whole before any of
// it is stored. Large batches of moves are checked and stored on several cores. The single setters of a position, a
// rotation and a scale queue their values, which are then stored as a batch.
//
// Any number of goroutines may read a scene at once, while none changes it or steps its pipeline.
package primitives
