package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// Write fails for good once it has failed. A plain file is then cut back to its last whole line.
func (f *File) Write(p []byte) (n int, err error) {
	switch {
	case f.failed != nil:
		return 0, f.failed
	case f.Rewritable():
		n, f.failed = f.writePlain(p)
	default:
		n, f.failed = writeToPipe(f.to, p)
	}
	return n, f.failed
}

func (f *File) writePlain(p []byte) (int, error) {
	if f.limit > 0 && f.size+int64(len(p)) > f.limit {
		return 0, fmt.Errorf("%s would pass the limit of %d bytes that Throng reads", f.path, f.limit)
	}
	n, err := f.file.Write(p)
	bytesWritten.Add(int64(n))
	if end := bytes.LastIndexByte(p[:n], '\n'); end >= 0 {
		f.wholeLines = f.size + int64(end) + 1
	}
	f.size += int64(n)
	if err == nil || !f.emptied {
		return n, err
	}
	if f.wholeLines == 0 {
		f.markUnfinished()
	}
	return n, errors.Join(err, f.file.Truncate(f.wholeLines))
}

// empty discards what a rewritable file holds.
func (f *File) empty() error {
	if !f.Rewritable() {
		return nil
	}
	f.emptied, f.size, f.wholeLines, f.failed = true, f.kept, f.kept, nil
	_, err := f.file.Seek(f.kept, io.SeekStart)
	return errors.Join(err, f.file.Truncate(f.kept))
}

// KeepFirst has [Guard.Begin] leave so many bytes of whole lines in a plain file, which then goes on after them.
func (f *File) KeepFirst(bytes int64) {
	if f != nil {
		f.kept = bytes
	}
}

// Sync waits until what was written to a plain file is on the disk.
func (f *File) Sync() error {
	if !f.Rewritable() {
		return nil
	}
	return f.file.Sync()
}

// markUnfinished has a plain file removed when the command ends, unless it is written whole by then.
func (f *File) markUnfinished() {
	if !f.Rewritable() {
		return
	}
	f.made.keep()
	f.made, _ = track(func() (string, error) { return f.real, nil }, removeIfAllowed)
}

func removeIfAllowed(path string) error {
	_ = os.Remove(path) // in a folder that may not be changed, it stays, and is empty
	return nil
}

// WriteWhole replaces what the file holds. Unless all goes well there is no file, as a part could pass for the whole.
func (f *File) WriteWhole(write func(io.Writer) error) error {
	f.markUnfinished()
	if err := f.empty(); err != nil {
		return err
	}
	if err := write(f); err != nil {
		return errors.Join(err, f.empty())
	}
	f.made.keep()
	return nil
}
