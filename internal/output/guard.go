// Package output is the guard through which every command writes. It keeps outputs off the inputs and
// off each other under any name, gives a folder of results one writer at a time, and writes through
// symbolic links. Files are opened before the work, so that a bad path is found at once, but earlier
// contents stay until the work has really begun. What cannot be finished is removed.
package output

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/throng/throng/internal/causes"
)

// A Guard has the outputs of one command. It must be closed.
type Guard struct {
	Stdout io.Writer // for the path "-"; may be nil

	inputs []string
	files  []*File
	folder *folder // nil unless one is claimed
	begun  bool
}

// Protect adds inputs, which need not exist. It fails if an output that is open already is among them.
func (g *Guard) Protect(inputs ...string) error {
	inputs = without(inputs, "")
	g.inputs = append(g.inputs, inputs...)
	for _, f := range g.files {
		if err := f.spare(without(inputs, f.source)); err != nil {
			return fmt.Errorf("--%s: %w", f.flag, err)
		}
	}
	return g.folder.spare(inputs)
}

func without(paths []string, path string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(other string) bool { return other == path })
}

// Open returns the file for a flag's path, or nil if the path is empty.
func (g *Guard) Open(flag, path string) (*File, error) {
	if path == "" {
		return nil, nil
	}
	f := &File{flag: flag, target: targetOf(path, g.Stdout)}
	if err := g.admit(flag, f.target); err != nil {
		return nil, err
	}
	if err := f.open(g.Stdout); err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	g.files = append(g.files, f)
	return f, nil
}

// OpenWhole is Open for a file that [File.WriteWhole] fills. If the work begins and it never comes to that, the file is removed.
func (g *Guard) OpenWhole(flag, path string) (*File, error) {
	f, err := g.Open(flag, path)
	if f != nil {
		f.whole = true
	}
	return f, err
}

func (g *Guard) admit(flag string, t target) error {
	if err := errors.Join(t.spare(g.inputs), g.folder.keepOut(t)); err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	for _, other := range g.files {
		if other.collides(t) {
			return fmt.Errorf("--%s and --%s both write to %s: give each its own file", other.flag, flag, t.path)
		}
	}
	return nil
}

// Begin empties the files, but for checkpoints. From here on the command must heed its context, as [Abandon] waits for it.
func (g *Guard) Begin() (err error) {
	g.markBegun()
	for _, f := range g.files {
		if f.isCheckpoint {
			continue
		}
		f.made.keep()
		if f.whole {
			f.markUnfinished()
		}
		err = errors.Join(err, f.empty())
	}
	return err
}

func (g *Guard) markBegun() {
	if !g.begun {
		g.begun = true
		countWriters(1)
	}
}

// Close closes the files and gives up the folder. If the work never began, it removes what it made.
func (g *Guard) Close() (err error) {
	for _, f := range g.files {
		err = errors.Join(err, f.close())
	}
	if err = errors.Join(err, g.folder.release()); g.begun {
		countWriters(-1)
	}
	*g = Guard{}
	return err
}

// A Job is a file that is written in one go, if its path is not empty.
type Job struct {
	Flag, Path string
	Write      func(io.Writer) error
}

// Produce opens the files, does the work, and then has them written. Earlier contents are gone before
// the work starts, so that they cannot pass for its result, and a file that is not written is removed.
func (g *Guard) Produce(jobs []Job, work func() (write bool, err error)) (err error) {
	files := make([]*File, len(jobs))
	for i, job := range jobs {
		if files[i], err = g.OpenWhole(job.Flag, job.Path); err != nil {
			return err
		}
	}
	if err := g.Begin(); err != nil {
		return err
	}
	write, err := work()
	for i, job := range jobs {
		if write && files[i] != nil {
			err = causes.Join(err, files[i].WriteWhole(job.Write))
		}
	}
	return err
}

// TextGoesTo is where to write for people: not among a file on standard output.
func TextGoesTo(stdout, stderr io.Writer, jobs []Job) io.Writer {
	if slices.ContainsFunc(jobs, func(job Job) bool { return IsStdout(job.Path) }) {
		return OrDiscard(stderr)
	}
	return OrDiscard(stdout)
}

// OrDiscard stands in for a nil writer.
func OrDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
}
