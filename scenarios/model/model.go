package model

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/formats/gltf"
)

// Options say how to read a file.
type Options struct {
	// FirstMesh is added to the file's mesh indexes, so that the models of one scene have their own.
	FirstMesh uint32
	// Keep names nodes that get a primitive though they lead to no mesh, such as a muzzle or a hand.
	Keep []string
	// Animation is the index or name of the only one to read, or "none". By default, or with "all", all are read.
	Animation string
	// CheckMemory, if set, may refuse the bytes that reading has come to need so far.
	CheckMemory func(bytes int) error
}

// A Model is a file's scene. Its fields describe it, and changing them changes nothing.
type Model struct {
	Parts      []Part     // each after its parent
	Meshes     int        // one more than the highest of the file's mesh indexes that a part has
	Low, High  mgl32.Vec3 // a box around the bounds, at rest
	Animations []string   // the names of all in the file, by index

	Hash     []byte   // of the JSON and of every buffer
	Files    []string // the external buffers
	Warnings []string // on what is left out

	file      *gltf.Model
	firstMesh uint32
}

// A Part is one of a copy's primitives, at rest.
type Part struct {
	Node, Mesh int        // indexes in the file; -1 for none
	Scale      mgl32.Vec3 // its own; zero means zero
	Hidden     bool       // as is one that has no mesh
}

var errNoModel = errors.New("there is no model: get one from Load")

// Load reads a .gltf or .glb file, and of other files only the buffers that it names within its folder.
func Load(path string, options Options) (*Model, error) {
	file, err := gltf.Load(path, gltf.Options{Animation: options.Animation, Keep: options.Keep, CheckMemory: options.CheckMemory})
	if err != nil {
		return nil, err
	}
	if uint64(options.FirstMesh)+uint64(file.Meshes) > math.MaxUint32 {
		return nil, fmt.Errorf("%s: its %d meshes do not fit from FirstMesh %d on", path, file.Meshes, options.FirstMesh)
	}
	m := &Model{
		Meshes: file.Meshes, Low: file.Low, High: file.High,
		Hash: file.Hash, Files: file.Files, Warnings: file.Notes,
		file: file, firstMesh: options.FirstMesh,
	}
	for _, part := range file.Parts {
		m.Parts = append(m.Parts, Part{Node: part.Node, Mesh: part.Mesh, Scale: part.Scale, Hidden: m.primitiveFor(part).Hidden})
	}
	for _, animation := range file.Animations {
		m.Animations = append(m.Animations, animation.Name)
	}
	return m, nil
}

// Includes lists the external buffers of a file without reading them. It passes over faults, which [Load] reports.
func Includes(path string) []string { return gltf.Includes(path) }

func (m *Model) check() error {
	if m == nil || m.file == nil {
		return errNoModel
	}
	return nil
}

// primitiveFor leaves out the parent.
func (m *Model) primitiveFor(part gltf.Part) primitives.Primitive {
	p := primitives.Primitive{Position: part.Translation, Rotation: part.Rotation, Scale: part.Scale}
	if part.Mesh == gltf.None { // it is only a parent
		p.Hidden = true
		return p
	}
	p.Mesh, p.Bounds, p.Hidden = m.firstMesh+uint32(part.Mesh), part.Bounds, part.Hidden
	return p
}
