package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// OpenCheckpoint is Open for a plain file that is never empty, partial or removed: it stays as it is, or absent, until
// [File.Renew] has a whole one to put in its place. It may replace one input, the source, if that is protected afterwards.
// It comes after the other outputs, as it makes no file for those to collide with.
func (g *Guard) OpenCheckpoint(flag, path, source string) (*File, error) {
	f := &File{flag: flag, target: targetOf(path, nil), isCheckpoint: true, source: source}
	if err := g.admit(flag, f.target); err != nil {
		return nil, err
	}
	scratch, err := f.scratch() // so that a bad folder is found at once
	if err == nil {
		err = cmp.Or(scratch.Close(), f.hold())
	}
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, errors.Join(err, f.release()))
	}
	g.files = append(g.files, f)
	return f, nil
}

// IsCheckpoint reports whether [Guard.OpenCheckpoint] made it.
func (f *File) IsCheckpoint() bool { return f != nil && f.isCheckpoint }

// Renew replaces a checkpoint in one step. The new one is on the disk when this returns. If it fails, the old one stays.
func (f *File) Renew(write func(io.Writer) error) error {
	err := f.hold() // another command may have made it since
	if err == nil {
		// The lock goes just before the rename, which on Windows an open file would hinder.
		err = replace(f.target, func(draft *os.File) error { return write(draft) }, f.release)
	}
	if err == nil {
		syncFolder(filepath.Dir(f.real))
		err = f.hold()
	}
	if err != nil {
		return fmt.Errorf("--%s: %w", f.flag, errors.Join(err, f.release()))
	}
	return nil
}

// hold locks the file, if there is one.
func (f *File) hold() error {
	if f.file != nil {
		return nil
	}
	if f.info, _ = os.Stat(f.path); f.info == nil {
		return nil
	}
	return f.openPath()
}

func (f *File) release() error {
	err := f.close()
	f.file = nil
	return err
}

// syncFolder makes a rename outlast a power cut. Not every system can, and there the old file is what may stay.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
