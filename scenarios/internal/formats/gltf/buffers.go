package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	schema "github.com/qmuntal/gltf"
)

const maxBufferBytes = 2 << 30 // of all together

var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

func (l *loader) readBuffers(path string, file *container) error {
	total := 0
	for i, b := range l.buffers {
		if b.ByteLength < 1 {
			return fmt.Errorf("buffer %d: its byteLength is %d", i, b.ByteLength)
		} else if b.ByteLength > maxBufferBytes-total {
			return fmt.Errorf("buffer %d: its %d bytes take the buffers past the limit of %d GiB", i, b.ByteLength, maxBufferBytes>>30)
		}
		total += b.ByteLength
	}
	compressed := slices.ContainsFunc(meshopt, func(name string) bool { return slices.Contains(l.used, name) })
	for i, b := range l.buffers {
		var err error
		switch {
		case isDataURI(b.URI):
			err = l.readDataURI(b)
		case b.URI != "":
			if err = l.readExternal(b, filepath.Dir(path)); err != nil {
				err = fmt.Errorf("%.200q: %w", b.URI, withoutPath(err))
			}
		case i == 0 && file.binary != nil:
			err = l.fill(b, file.binary, file.binary.Size())
		case !compressed: // there an empty buffer stands for the unpacked data
			err = errors.New("it has neither a uri nor a GLB chunk")
		}
		if err != nil {
			return fmt.Errorf("buffer %d: %w", i, err)
		}
	}
	return nil
}

// fill allocates only once the source is known to be long enough.
func (l *loader) fill(b *schema.Buffer, source io.Reader, size int64) error {
	if size < int64(b.ByteLength) {
		return fmt.Errorf("it is cut short: it has %d of its %d bytes", size, b.ByteLength)
	} else if err := l.reserve(b.ByteLength); err != nil {
		return err
	}
	b.Data = make([]byte, b.ByteLength)
	_, err := io.ReadFull(io.TeeReader(source, l.hash), b.Data)
	return err
}

func isDataURI(uri string) bool { return strings.EqualFold(scheme.FindString(uri), "data:") }

func (l *loader) readDataURI(b *schema.Buffer) error {
	_, encoded, found := strings.Cut(b.URI, ";base64,")
	if !found {
		return errors.New("its data URI is not in base64")
	}
	encoded = strings.TrimRight(unescape(encoded), "=")
	err := l.fill(b, base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(encoded)), int64(base64.RawStdEncoding.DecodedLen(len(encoded))))
	if errors.As(err, new(base64.CorruptInputError)) {
		return errors.New("the base64 in its data URI is damaged")
	}
	return err
}

func (l *loader) readExternal(b *schema.Buffer, folder string) (err error) {
	file, size, err := openWithin(folder, b.URI)
	if err != nil {
		return err
	}
	l.model.Files = append(l.model.Files, file.Name())
	return errors.Join(l.fill(b, file, size), file.Close())
}
