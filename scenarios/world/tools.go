package world

import (
	"errors"
	"fmt"
	"os"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/internal/formats/levels"
)

// Check returns the levels that a world's roots reach by hard and soft references. Its error has a
// line for each fault in those: an illegal or dangling tracked reference, a duplicate name or a
// redirect loop. In a pack, a fault is a damaged cell.
func Check(path string) (reached []string, err error) {
	a, err := openPack(path)
	if err != nil {
		return nil, err
	} else if a != nil {
		for at := range a.pack.Cells {
			_, damage := a.pack.Read(at)
			err = errors.Join(err, damage)
		}
		return a.pack.Levels, errors.Join(err, a.Close())
	}
	source, err := levels.Read(path)
	if err != nil {
		return nil, err
	}
	linked := source.Link()
	return linked.Levels(), linked.Err()
}

// Pack writes the levels that [Check] returns to one file, which it replaces whole or not at all.
func Pack(path, packPath string) (err error) {
	if a, err := openPack(path); err != nil {
		return err
	} else if a != nil {
		return errors.Join(fmt.Errorf("%s is a pack already", path), a.Close())
	}
	source, err := levels.Read(path)
	if err != nil {
		return err
	}
	var guard output.Guard
	defer func() { err = errors.Join(err, guard.Close()) }()
	linked := source.Link()
	if err := errors.Join(linked.Err(), guard.Protect(source.Inputs()...)); err != nil {
		return err
	}
	return guard.Replace("output", packPath, func(file *os.File) error { return linked.Compile(file) })
}
