// Package model puts copies of a glTF model into a scene, and plays its animations on them.
//
// A [Model] is a file, read once. Each [Copy] of it is one actor, whose primitives are the file's nodes. An [Animation] gives
// a [Pose] for any moment, and a copy shows the pose that it was last given. So the caller keeps the time, and copies may
// be in step or not.
//
// A model, with its animations and its copies, belongs to one goroutine at a time.
package model
