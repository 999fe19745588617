package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const lockName = ".throng-lock"

// A folder is claimed by one writer.
type folder struct {
	flag, path     string
	own            []target // what the writer fills or replaces
	lock           *os.File
	made, madeLock *leftover
}

// Claim makes a folder of results if need be, and keeps other writers out of it until Close. The
// command writes to the names in it by itself, so no input and no other output may lie there.
func (g *Guard) Claim(flag, path string, own ...string) error {
	f := &folder{flag: flag, path: path}
	g.folder = f
	if err := f.claim(); err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	for _, name := range append(slices.Clone(own), lockName) {
		f.own = append(f.own, targetOf(filepath.Join(Resolve(path), name), nil))
	}
	return f.spare(g.inputs)
}

func (f *folder) claim() (err error) {
	if _, missing := os.Stat(f.path); missing != nil {
		path := Resolve(f.path)
		if f.made, err = track(func() (string, error) { return path, os.MkdirAll(path, 0o777) }, removeIfEmpty); err != nil {
			return err
		}
	}
	f.madeLock, err = track(f.takeLock, os.Remove)
	return err
}

// takeLock is on a file, as a network file system locks only what is open for writing.
func (f *folder) takeLock() (string, error) {
	file, err := openOrCreate(filepath.Join(f.path, lockName))
	if err != nil {
		return "", err
	}
	if errors.Is(lockPath(file), errLocked) {
		return "", errors.Join(fmt.Errorf("another command is writing to %s: wait for it, or name another folder", f.path), file.Close())
	}
	f.lock = file
	return file.Name(), nil
}

func removeIfEmpty(path string) error {
	_ = os.Remove(path) // it fails if there are results
	return nil
}

func (f *folder) owns(t target) bool {
	const separator = string(filepath.Separator)
	return f != nil && slices.ContainsFunc(f.own, func(own target) bool {
		return sameFile(own.info, t.info) || strings.HasPrefix(foldCase(t.real)+separator, foldCase(own.real)+separator)
	})
}

func (f *folder) keepOut(t target) error {
	if f.owns(t) {
		return fmt.Errorf("%s is among what --%s %s holds: name another file", t.path, f.flag, f.path)
	}
	return nil
}

func (f *folder) spare(inputs []string) error {
	if f == nil {
		return nil
	}
	for _, input := range inputs {
		if t := targetOf(input, nil); t.info != nil && f.owns(t) {
			return fmt.Errorf("--%s: %s is an input, and would be overwritten", f.flag, input)
		}
	}
	return nil
}

// release removes the lock's file while it still holds it.
func (f *folder) release() (err error) {
	if f == nil {
		return nil
	}
	if f.lock != nil {
		err = errors.Join(f.madeLock.remove(), unlockAndClose(f.lock))
	}
	return errors.Join(err, f.made.remove())
}
