package output

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

var errLocked = errors.New("another process holds the lock")

// lock does not wait. The system ends a lock with its process, however that dies. Any error but
// errLocked is of a file system without locks.
func lock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errLocked
	}
	return err
}

// unlockAndClose does not leave it to closing, as a child that is just being started shares the lock.
func unlockAndClose(file *os.File) error {
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN) // there may be none
	return file.Close()
}

// lockPath is errLocked too if the last holder has just removed the file, so that the lock guards nothing.
func lockPath(file *os.File) error {
	err := lock(file)
	held, _ := file.Stat()
	if named, _ := os.Stat(file.Name()); !os.SameFile(held, named) {
		return errLocked
	}
	return err
}
