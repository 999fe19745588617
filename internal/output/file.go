package output

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/throng/throng/internal/terminal"
)

// A File is one output. A nil file was not asked for.
type File struct {
	target
	flag  string
	whole bool // it is written in one go, and is of no use before that
	to    io.Writer
	file  *os.File  // nil for standard output and standard error
	made  *leftover // nil while it is to stay

	isCheckpoint bool   // only [File.Renew] writes it
	source       string // the input that it may replace

	kept             int64 // bytes at its start that emptying leaves
	emptied          bool  // so the sizes count from its start
	size, wholeLines int64 // in bytes
	limit            int64 // on the size; 0 is none
	failed           error
}

// open takes the process's own streams as they are. Opened again, each would have a position of its
// own, and overwrite the other's text.
func (f *File) open(stdout io.Writer) (err error) {
	switch {
	case f.path == dash:
		f.to = OrDiscard(stdout)
	case f.is(os.Stdout):
		f.to = os.Stdout
	case f.is(os.Stderr):
		f.to = os.Stderr
	default:
		if err = f.openPath(); err != nil {
			return errors.Join(err, f.close())
		}
		f.to = f.file
	}
	f.to = terminal.ForData(f.to)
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

// LimitTo keeps a plain file within what its reader takes: a write that would pass that fails. A pipe has no limit.
func (f *File) LimitTo(bytes int64) {
	if f != nil {
		f.limit = bytes
	}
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

func (f *File) close() error {
	if f.file == nil {
		return nil
	}
	return errors.Join(f.made.remove(), unlockAndClose(f.file))
}
