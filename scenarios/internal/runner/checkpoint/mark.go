package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
)

// A Mark stands for the bytes that a file began with.
type Mark struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// A Marker is a writer that keeps the mark of all that it was given.
type Marker struct {
	bytes int64
	hash  hash.Hash
}

// NewMarker has been given nothing.
func NewMarker() *Marker { return &Marker{hash: sha256.New()} }

func (m *Marker) Write(p []byte) (int, error) {
	m.bytes += int64(len(p))
	return m.hash.Write(p)
}

// Mark is the zero one for no bytes, and for no marker.
func (m *Marker) Mark() Mark {
	if m == nil || m.bytes == 0 {
		return Mark{}
	}
	return Mark{m.bytes, hex.EncodeToString(m.hash.Sum(nil))}
}

// Starts reports whether a file begins with the bytes of the mark.
func (m Mark) Starts(file io.Reader) (bool, error) {
	found := NewMarker()
	_, err := io.Copy(found, io.LimitReader(file, m.Bytes))
	return found.Mark() == m, err
}
