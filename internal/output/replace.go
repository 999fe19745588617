package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Replace writes a plain file whole or not at all.
func (g *Guard) Replace(flag, path string, write func(*os.File) error) error {
	t := targetOf(path, nil)
	if IsStdout(path) || t.info != nil && !t.info.Mode().IsRegular() {
		return fmt.Errorf("--%s needs a plain file, which %s is not", flag, path)
	}
	if err := g.admit(flag, t); err != nil {
		return err
	}
	return replace(t, write, g.Begin)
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
	scratch, err := NewScratch(filepath.Dir(t.real), ".writing-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", t.path, cause.Err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	file, err := renameio.NewPendingFile(t.real, renameio.WithTempDir(scratch.Path), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", t.path, err)
	}
	defer func() { err = errors.Join(err, file.Cleanup()) }()
	if err := write(file.File); err != nil {
		return err
	}
	if err := begin(); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
