// Package sizing describes a buffer that a run will need, as a scenario lists it and the runner adds it up.
package sizing

// A Buffer is one array on the device.
type Buffer struct {
	Name         string
	Count, Bytes int    // of elements, and in one
	Of           string // what the elements are, in the plural
	PerSlot      bool   // of the scene
	Advice       string // on how to have fewer

	Storage Storage
	Dirty   int // elements of a column, in a frame
}

// A Storage says what else a buffer costs.
type Storage int

// The kinds of storage.
const (
	DeviceOnly Storage = iota
	Column             // the scene has a copy, and uploads what is dirty
	Preloaded          // its first contents come from the host
	Outbox             // the host has a copy for each frame in flight
	HostOutbox         // there are only those copies
)
