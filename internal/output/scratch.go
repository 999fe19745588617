package output

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Scratch is a folder for work that is not whole yet. It is locked while its maker lives.
type Scratch struct {
	Path string // absolute

	lock *os.File
	made *leftover
}

// NewScratch makes one within a folder, or for "" among the temporary files. It first clears away those
// there with the same prefix whose makers were killed.
func NewScratch(parent, prefix string) (s *Scratch, err error) {
	parent = Resolve(cmp.Or(parent, os.TempDir()))
	clearAbandoned(parent, prefix)
	for s = new(Scratch); s.lock == nil && err == nil; {
		s.made.keep()
		if s.made, err = track(func() (string, error) { return os.MkdirTemp(parent, prefix) }, removeAll); err == nil {
			err = s.takeLock()
		}
	}
	return s, err
}

// takeLock gets none if another command has just taken the new folder for an abandoned one.
func (s *Scratch) takeLock() error {
	s.Path = s.made.path
	folder, err := os.Open(s.Path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return errors.Join(err, s.made.remove())
	case errors.Is(lockPath(folder), errLocked):
		return folder.Close()
	}
	s.lock = folder
	return nil
}

// clearAbandoned leaves alone what it cannot lock.
func clearAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent) // making the scratch will say what is wrong
	for _, entry := range entries {
		number, ours := strings.CutPrefix(entry.Name(), prefix)
		if _, err := strconv.ParseUint(number, 10, 64); !ours || err != nil || !entry.IsDir() {
			continue
		}
		if folder, err := os.Open(filepath.Join(parent, entry.Name())); err == nil {
			if lockPath(folder) == nil {
				_ = os.RemoveAll(folder.Name())
			}
			_ = unlockAndClose(folder)
		}
	}
}

// removeAll tries again, since what is being stopped may add one more file.
func removeAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	return os.RemoveAll(path)
}

// Close removes the folder, with all that is still in it.
func (s *Scratch) Close() error { return errors.Join(s.made.remove(), unlockAndClose(s.lock)) }
