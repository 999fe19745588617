package output

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const dash = "-"

// A target is where a path leads.
type target struct {
	path string
	real string      // absolute and without links; empty for the dash
	info fs.FileInfo // nil if there is nothing there yet
}

func targetOf(path string, stdout io.Writer) target {
	if path != dash {
		info, _ := os.Stat(path)
		return target{path, Resolve(path), info}
	}
	t := target{path: path}
	if file, ok := stdout.(interface{ Stat() (fs.FileInfo, error) }); ok {
		t.info, _ = file.Stat()
	}
	return t
}

// Resolve follows a path's symbolic links, also one whose target is yet to be made.
func Resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = folder + link // not Join, which would take ".." back along the name and not the link
		}
		path = link
	}
	if !filepath.IsAbs(path) {
		path = absolute(path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	folder, name := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return filepath.Join(folder, name)
}

func (t target) isNull() bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && sameFile(t.info, null)
}

func (t target) is(stream *os.File) bool {
	info, err := stream.Stat()
	return err == nil && sameFile(t.info, info) && !t.isNull()
}

// IsStdout is true of "-", and of any name of the file or pipe that standard output goes to.
func IsStdout(path string) bool {
	return path == dash || path != "" && targetOf(path, nil).is(os.Stdout)
}

// collides lets outputs share a terminal, or the null device.
func (t target) collides(other target) bool {
	return t.path == dash && other.path == dash || sameFile(t.info, other.info) && t.info.Mode()&fs.ModeCharDevice == 0
}

// spare lets a terminal or a socket be both read and written.
func (t target) spare(inputs []string) error {
	if t.info != nil && !t.info.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		switch {
		case err == nil && sameFile(info, t.info) && t.path == dash:
			return fmt.Errorf("standard output goes to %s, which is an input", input)
		case err == nil && sameFile(info, t.info):
			return fmt.Errorf("%s is an input, and would be overwritten", t.path)
		case err != nil && t.info == nil && foldCase(Resolve(input)) == foldCase(t.real):
			return fmt.Errorf("%s would be read as an input: name another file", t.path)
		}
	}
	return nil
}
