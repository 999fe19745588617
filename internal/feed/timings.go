package feed

// Timings is a pipeline's end of a recorder, whose types for a pass and for a frame's device work it
// takes. The methods are the recorder's own, which can so tell them from a program's calls.
type Timings[Pass, DeviceWork any] interface {
	Pass(name string) (Pass, error)
	Resolve(frame int, work DeviceWork) error
	Close()
}
