package runner

import (
	"bytes"
	"cmp"
	"io"
	"os"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/textfile"
)

// files are the outputs. One that is nil is not wanted.
type files struct {
	output.Guard
	csv, summary, benchmark, positions, transforms, capture, png, gif *output.File

	frames, trace io.Writer // for the recorder
	pipedFlag     string    // of an output that is written as the run goes, and cannot be taken back

	buffers []*output.File // as in Paths
	own     []*ownFile
}

// An ownFile holds back what a scenario writes while the earlier outputs must still stay as they were.
type ownFile struct {
	file  *output.File
	held  bytes.Buffer
	begun bool
}

func (o *ownFile) Write(p []byte) (int, error) {
	if o.begun {
		return o.file.Write(p)
	}
	return o.held.Write(p)
}

func (r *Runner) openOutputs() error {
	f, paths := &r.files, r.Paths
	err := f.Protect(r.inputsButResumed()...)
	open := func(flag, path string) (file *output.File) {
		if err == nil {
			file, err = f.Open(flag, path)
		}
		if file != nil && !file.Rewritable() && path != os.DevNull {
			f.pipedFlag = flag
		}
		return file
	}
	whole := func(flag, path string) (file *output.File) {
		if err == nil {
			file, err = f.OpenWhole(flag, path)
		}
		return file
	}
	f.csv = open("csv", paths.CSV)
	f.csv.LimitTo(textfile.MaxTableBytes)
	f.frames, f.trace = both(f.csv.Optional(), r.CopyCSV), open("trace", paths.Trace).Optional()
	f.summary, f.positions = whole("json", paths.JSON), whole("positions", paths.Positions)
	f.benchmark, f.png, f.gif = whole("benchfmt", paths.Benchfmt), whole("png", paths.PNG), whole("gif", paths.GIF)
	f.transforms = whole("transforms", paths.Transforms)
	for _, b := range paths.Buffers {
		f.buffers = append(f.buffers, whole("buffer-csv", b.Path))
	}
	for _, own := range paths.Own {
		if file := open(own.Flag, own.Path); file != nil {
			f.addOwn(own, file)
		}
	}
	if err != nil {
		return err
	}
	return r.openCapture()
}

func (f *files) addOwn(own OwnFile, file *output.File) {
	added := &ownFile{file: file}
	f.own = append(f.own, added)
	*own.Writer = added
}

// both takes writers that may be nil.
func both(a, b io.Writer) io.Writer {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return io.MultiWriter(a, b)
}

func (f *files) begin() error {
	err := f.Begin()
	for _, own := range f.own {
		if own.begun = err == nil; own.begun {
			_, err = own.held.WriteTo(own.file)
		}
	}
	return err
}
