package output

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// turnInterval is how often a taken lock is tried again. A call that blocked could not heed the context.
const turnInterval = 20 * time.Millisecond

// openInTurn waits until no other command writes the file.
func openInTurn(ctx context.Context, path string) (*File, error) {
	for {
		if f, err := openLocked(path); !errors.Is(err, errLocked) {
			return f, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(turnInterval):
		}
	}
}

// openLocked opens the path anew each time, as the last holder may have removed its file.
func openLocked(path string) (_ *File, err error) {
	f := &File{target: targetOf(path, nil)}
	open := func() (string, error) {
		f.file, err = openOrCreate(path)
		return f.real, err
	}
	if f.info == nil {
		f.made, err = track(open, removeUnlessWritten)
	} else {
		_, err = open()
	}
	if err != nil {
		return nil, err
	}
	if errors.Is(lockPath(f.file), errLocked) {
		f.made.keep()
		return nil, errors.Join(errLocked, f.file.Close())
	}
	if f.info, err = f.file.Stat(); err != nil {
		return nil, errors.Join(err, f.close())
	}
	f.to = f.file
	return f, nil
}

// removeUnlessWritten spares what another command wrote between the look for the file and its opening.
func removeUnlessWritten(path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() > 0 {
		return err
	}
	// Some systems keep the name of a removed file while it is open, and the next in turn would then write to it in vain.
	doomed := filepath.Join(filepath.Dir(path), ".removed-"+rand.Text())
	if err := os.Rename(path, doomed); err != nil {
		return err
	}
	return os.Remove(doomed)
}
