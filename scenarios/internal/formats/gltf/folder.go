package gltf

import (
	"crypto/sha256"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Includes lists the external buffers of a file without reading them. It passes over faults, which [Load] reports.
func Includes(path string) (paths []string) {
	file, err := openContainer(path)
	if err != nil {
		return nil
	}
	l := &loader{hash: sha256.New()}
	if errors.Join(l.readDocument(file), file.Close()) != nil {
		return nil
	}
	for _, b := range l.buffers {
		if buffer, _, err := openWithin(filepath.Dir(path), b.URI); err == nil {
			paths = append(paths, buffer.Name())
			_ = buffer.Close() // nothing was read or written
		}
	}
	return distinct(paths)
}

func distinct(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

// openWithin opens the regular file that a URI names, unless the way there leaves the folder, even by a symbolic link.
func openWithin(folder, uri string) (file *os.File, size int64, err error) {
	name := filepath.FromSlash(strings.ReplaceAll(unescape(uri), `\`, "/"))
	if scheme.MatchString(uri) || !filepath.IsLocal(name) {
		return nil, 0, errors.New("it lies outside the model's folder, where nothing is read")
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = root.Close() }() // the file stays open
	info, err := root.Stat(name)        // before opening it, which would block on a pipe
	if err != nil {
		return nil, 0, err
	} else if !info.Mode().IsRegular() {
		return nil, 0, errNotRegular
	}
	file, err = root.Open(name)
	return file, info.Size(), err
}

// unescape leaves a name such as 100%.bin, which some exporters do not encode, as it is.
func unescape(uri string) string {
	if text, err := url.PathUnescape(uri); err == nil {
		return text
	}
	return uri
}
