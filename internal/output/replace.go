package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"
)

// Replace writes a plain file whole or not at all.
func (g *Guard) Replace(flag, path string, write func(*os.File) error) error {
	t := targetOf(path, nil)
	if !IsPlain(path) {
		return fmt.Errorf("--%s needs a plain file, which %s is not", flag, path)
	}
	if err := g.admit(flag, t); err != nil {
		return err
	}
	return replace(t, write, g.Begin)
}

// IsPlain reports whether a path names a plain file, or none yet.
func IsPlain(path string) bool {
	t := targetOf(path, nil)
	return !IsStdout(path) && (t.info == nil || t.info.Mode().IsRegular())
}

// WriteFile is Replace for a file that belongs to a claimed folder.
func WriteFile(path string, contents []byte) error {
	write := func(file *os.File) error {
		_, err := file.Write(contents)
		return err
	}
	return replace(targetOf(path, nil), write, func() error { return nil })
}

func replace(t target, write func(*os.File) error, begin func() error) (err error) {
	scratch, err := t.scratch()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	draft := filepath.Join(scratch.Path, "draft")
	if err := WriteDraft(draft, t.info, write); err != nil {
		return err
	}
	if err := begin(); err != nil {
		return err
	}
	return robustio.Rename(draft, t.real)
}

// scratch lies beside the target, as a rename cannot leave its file system.
func (t target) scratch() (*Scratch, error) {
	scratch, err := NewScratch(filepath.Dir(t.real), ".writing-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", t.path, cause.Err)
	}
	return scratch, err
}

// WriteDraft makes a file that is to be renamed over another, and has that one's permissions if
// there is one. It is on the disk when this returns, so that a crash cannot leave the name empty.
func WriteDraft(path string, replaces fs.FileInfo, write func(*os.File) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if replaces != nil && runtime.GOOS != "windows" { // where a file takes its folder's
		err = file.Chmod(replaces.Mode().Perm())
	}
	if err == nil {
		err = write(file)
	}
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
