package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

// A File is one output. A nil file was not asked for.
type File struct {
	io.Writer
	target
	flag string
	file *os.File  // nil for standard output and standard error
	made *leftover // nil if it was there before
}

// open takes the process's own streams as they are. Opened again, each would have a position of its
// own, and overwrite the other's text.
func (f *File) open(stdout io.Writer) (err error) {
	switch {
	case f.path == dash:
		f.Writer = OrDiscard(stdout)
	case f.is(os.Stdout):
		f.Writer = os.Stdout
	case f.is(os.Stderr):
		f.Writer = os.Stderr
	default:
		if err = f.openPath(); err != nil {
			return errors.Join(err, f.close())
		}
		f.Writer = f.file
	}
	return nil
}

func (f *File) openPath() (err error) {
	open := func() (string, error) {
		f.file, err = openOrCreate(f.path)
		return f.real, err
	}
	if f.info == nil {
		f.made, err = track(open, os.Remove)
	} else {
		_, err = open()
	}
	if err != nil {
		return err
	}
	if f.info, err = f.file.Stat(); err == nil && f.Rewritable() && errors.Is(lock(f.file), errLocked) {
		f.made.keep()
		return fmt.Errorf("another command is writing %s", f.path)
	}
	return err
}

// Optional is a nil writer for a file that was not asked for.
func (f *File) Optional() io.Writer {
	if f == nil {
		return nil
	}
	return f
}

// Rewritable reports whether what was written can be replaced, as it cannot in a pipe.
func (f *File) Rewritable() bool { return f != nil && f.file != nil && f.info.Mode().IsRegular() }

// Empty discards what a rewritable file holds.
func (f *File) Empty() error {
	if !f.Rewritable() {
		return nil
	}
	_, err := f.file.Seek(0, io.SeekStart)
	return errors.Join(err, f.file.Truncate(0))
}

// WriteWhole stops when the context ends. It leaves the file empty unless all went well, as a part
// could pass for the whole.
func (f *File) WriteWhole(ctx context.Context, write func(io.Writer) error) error {
	if err := write(stoppable{ctx, f}); err != nil {
		return errors.Join(err, f.Empty())
	}
	return nil
}

type stoppable struct {
	ctx    context.Context
	writer io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.writer.Write(p)
}

func (f *File) close() error {
	if f.file == nil {
		return nil
	}
	return errors.Join(f.made.remove(), unlockAndClose(f.file))
}
