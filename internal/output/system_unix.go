//go:build unix

package output

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// CanRemoveOpenFiles is false where a file or a folder keeps its name for as long as it is open.
const CanRemoveOpenFiles = true

func openOrCreate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
}

// lock does not wait. The system ends a lock with its process, however that dies. Any error but
// errLocked is of a file system without locks.
func lock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errLocked
	}
	return err
}

func unlock(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_UN) }

func lockFolder(folder *os.File) error { return lockPath(folder) }

func removeUnlessLocked(path string) {
	if folder, err := os.Open(path); err == nil {
		if lockFolder(folder) == nil {
			_ = os.RemoveAll(path)
		}
		_ = unlockAndClose(folder)
	}
}

// absolute does not clean the path, which would take ".." back along the name and not along a link.
func absolute(path string) string {
	here, _ := os.Getwd()
	return here + "/" + path
}

func foldCase(path string) string { return path }

func sameFile(a, b fs.FileInfo) bool { return os.SameFile(a, b) }
