// Package diskcache keeps a driver's compiled kernels between runs. A cache only saves time, so nothing here
// fails: a file that is absent, damaged or cannot be written costs a compilation and no more.
package diskcache

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Variable names another folder, or is "off".
const Variable = "THRONG_PIPELINE_CACHE"

const (
	maxBytes = 32 << 20 // in a file
	maxFiles = 4        // in the folder; each update of a driver leaves one behind
	prefix   = "throng-pipelines-"
)

// A File has a checksum, and then the data of one device and driver.
type File struct {
	path   string
	header []byte
}

// For returns nil if the cache is off. The driver's data must start with the header.
func For(identity string, header []byte) *File {
	folder := folder()
	if folder == "" {
		return nil
	}
	const nameBytes = 8
	key := sha256.Sum256(slices.Concat(header, []byte(identity)))
	return &File{filepath.Join(folder, fmt.Sprintf("%s%x", prefix, key[:nameBytes])), header}
}

func folder() string {
	switch chosen := os.Getenv(Variable); {
	case chosen == "off":
		return ""
	case chosen != "":
		return chosen
	case testing.Testing(): // tests leave nothing in the user's home
		return ""
	}
	caches, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(caches, "throng", "pipelines")
}

// Load returns nil unless the data is whole and is this driver's, as drivers crash on any other.
func (f *File) Load() []byte {
	file, err := os.Open(f.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, sha256.Size+maxBytes))
	if err != nil || len(content) < sha256.Size {
		return nil
	}
	checksum, data := [sha256.Size]byte(content), content[sha256.Size:]
	if checksum != sha256.Sum256(data) || !bytes.HasPrefix(data, f.header) {
		return nil
	}
	return data
}

// Store replaces the file in one step. Data that has outgrown the limit removes it, so that the next run starts afresh.
func (f *File) Store(data []byte) {
	switch {
	case len(data) <= len(f.header): // software drivers keep nothing
	case len(data) > maxBytes:
		_ = os.Remove(f.path)
	default:
		_ = f.replace(data)
		prune(filepath.Dir(f.path))
	}
}

func (f *File) replace(data []byte) error {
	const private = 0o700 // a driver runs what it finds there
	folder, name := filepath.Split(f.path)
	if err := os.MkdirAll(folder, private); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, name+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // unless it was renamed
	checksum := sha256.Sum256(data)
	_, err = draft.Write(slices.Concat(checksum[:], data))
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), f.path)
}

// prune keeps the newest of Throng's files.
func prune(folder string) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), prefix) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(maxFiles, len(files)):] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}
