package feed

// Timings is how a pipeline reports to a recorder. It is apart from the public methods, so that the
// recorder can tell the pipeline's reports from a program's.
type Timings[Pass, DeviceWork any] interface {
	Pass(name string) (Pass, error)
	Resolve(frame int, work DeviceWork) error
	Close()
}
