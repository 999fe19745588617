// Package profiling records what each frame cost. It needs no device.
//
// A [Recorder] splits every frame's wall time into eight phases, joins the device's times to the
// frame that asked for the work, and streams a CSV row for each frame. It keeps statistics in
// fixed memory for the run's [Summary]. A frame allocates nothing.
//
// Hand a recorder to compute.New, bracket your own work with [Recorder.Enter], and add columns
// with [Recorder.Counter] and [Recorder.Scope].
package profiling
