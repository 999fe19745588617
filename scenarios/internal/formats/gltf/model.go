// Package gltf reads the nodes, bounds, skins, morph targets and animations of a glTF 2.0 file, as the primitives of one actor.
//
// The schema is that of github.com/qmuntal/gltf. Its Decoder and accessor readers are not used, since they
// allocate whatever a file claims and trust its offsets.
package gltf

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// None stands for an index that a part does not have.
const None = -1

// A Model is a file's scene.
type Model struct {
	Parts      []Part // each after its parent
	Animations []Animation
	Loaded     []int      // the indexes of those that were read
	Meshes     int        // one more than the highest that a part has
	Low, High  mgl32.Vec3 // a box around the bounds, at rest

	Hash  []byte   // of the JSON and of every buffer
	Files []string // the external buffers
	Notes []string // on what is left out

	nodes  nodeNames
	bones  []bone
	shapes []*shape
}

// A Part becomes one primitive. It is a node that has a mesh or leads to one, an instance of a node's mesh, or,
// with no node, the outer factor of a sheared matrix. A skinned mesh has no parent and no transform, as its joints place it.
type Part struct {
	Node, Mesh int // indexes in the file
	Parent     int // an index in Parts
	Transform
	Look // at rest
}

// Options say how to read a file.
type Options struct {
	Animation   string                // an index, a name, "none", or "all", which is also the default
	Keep        []string              // nodes that get a part though they lead to no mesh
	CheckMemory func(bytes int) error // may refuse the total so far; may be nil
}

type loader struct {
	Options
	*document
	model Model

	hash              hash.Hash
	reserved, granted int // bytes

	decoded map[int][]float32         // by accessor
	numbers int                       // in all of those, and in the shapes
	scanned int                       // for the reaches of joints
	boxes   map[int]box               // by accessor
	spheres map[int]primitives.Sphere // by mesh
	checked map[keyCheck]bool
	pieces  map[meshUse]pieceList
	joints  map[int][]joint // by skin

	usesVisibility bool

	// For each node, or None:
	parentOf, partOf, boneOf []int
	shapeAt                  []*shape

	depths []int // for each part
}

// Load reads a .gltf or .glb file, and of other files only the buffers that it names within its folder.
func Load(path string, options Options) (*Model, error) {
	l := &loader{
		Options: options, hash: sha256.New(),
		decoded: map[int][]float32{}, boxes: map[int]box{}, spheres: map[int]primitives.Sphere{}, checked: map[keyCheck]bool{},
		pieces: map[meshUse]pieceList{}, joints: map[int][]joint{},
	}
	if err := l.load(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	model := l.model // a copy, so that the buffers can be freed
	model.Hash, model.Files = l.hash.Sum(nil), distinct(model.Files)
	return &model, nil
}

func (l *loader) load(path string) (err error) {
	file, err := openContainer(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for _, step := range []func() error{
		func() error { return l.readDocument(file) },
		l.checkExtensions,
		func() error { return l.readBuffers(path, file) },
		l.checkViews, l.checkAccessors, l.addNodes, l.addAnimations, l.poseAtRest, l.measure,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// reserve checks again only once the total has grown by an eighth, since a check reads the system's limits.
func (l *loader) reserve(bytes int) error {
	if l.reserved += bytes; l.CheckMemory == nil || l.reserved < l.granted {
		return nil
	}
	l.granted = l.reserved + l.reserved/8
	return l.CheckMemory(l.reserved)
}

func (l *loader) note(format string, args ...any) {
	l.model.Notes = append(l.model.Notes, fmt.Sprintf(format, args...))
}

// at finds an element of one of the file's lists.
func at[T any](list []*T, kind string, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the list has %d", kind, index, len(list))
	}
	return list[index], nil
}

// withoutPath is for a message that names the file already.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
