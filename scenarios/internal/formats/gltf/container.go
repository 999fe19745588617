package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

const (
	glbMagic, jsonChunk, binaryChunk = "glTF", "JSON", "BIN\x00"
	glbHeaderBytes, chunkHeaderBytes = 12, 8
)

var errNotRegular = errors.New("it is not a regular file")

// A container is an open .gltf or .glb file, which are told apart by their contents.
type container struct {
	*os.File
	json, binary *io.SectionReader // the second may be nil
}

func openContainer(path string) (*container, error) {
	info, err := os.Stat(path) // before opening it, which would block on a pipe
	if err != nil {
		return nil, withoutPath(err)
	} else if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	c := &container{File: file}
	if err := c.findChunks(info.Size()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return c, nil
}

func (c *container) findChunks(size int64) error {
	var header [glbHeaderBytes]byte
	if _, err := c.ReadAt(header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return withoutPath(err)
	}
	version, length := binary.LittleEndian.Uint32(header[4:]), int64(binary.LittleEndian.Uint32(header[8:]))
	switch magic := string(header[:4]); {
	case magic == "PK\x03\x04", magic[:2] == "\x1f\x8b":
		return errors.New("it is a zip or gzip archive: unpack it first")
	case magic != glbMagic:
		c.json = io.NewSectionReader(c, 0, size)
		return nil
	case size < max(length, glbHeaderBytes):
		return fmt.Errorf("the file is cut short: it has %d of its %d bytes", size, max(length, glbHeaderBytes))
	case version != 2:
		return fmt.Errorf("it is GLB version %d, and only 2 can be read", version)
	}
	kind, first, err := c.chunkAt(glbHeaderBytes, length)
	if err != nil {
		return err
	} else if kind != jsonChunk {
		return fmt.Errorf("its first chunk is %q, and must be JSON", kind)
	}
	c.json = first
	if next := glbHeaderBytes + chunkHeaderBytes + first.Size(); next < length {
		kind, second, err := c.chunkAt(next, length)
		if kind == binaryChunk { // any other belongs to an extension
			c.binary = second
		}
		return err
	}
	return nil
}

func (c *container) chunkAt(offset, end int64) (kind string, data *io.SectionReader, err error) {
	var header [chunkHeaderBytes]byte
	if _, err := c.ReadAt(header[:], offset); err != nil && !errors.Is(err, io.EOF) {
		return "", nil, withoutPath(err)
	}
	length := int64(binary.LittleEndian.Uint32(header[:]))
	if offset+chunkHeaderBytes+length > end {
		return "", nil, fmt.Errorf("the chunk at byte %d runs past the file's length of %d", offset, end)
	}
	return string(header[4:]), io.NewSectionReader(c, offset+chunkHeaderBytes, length), nil
}
