package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A bone is a node that the host poses: a joint, a node with a shape, or one above those.
type bone struct {
	parent int         // an index in the bones, or None
	outer  []Transform // the first factor of a sheared matrix
	rest   bonePose

	// As last posed:
	now   bonePose
	world mgl64.Mat4
	shown bool // it and all above it are visible
}

// A bonePose is what channels drive.
type bonePose struct {
	Transform
	visible bool
}

// boneFor adds a node's bone after those above it, unless it has one.
func (l *loader) boneFor(node int) (int, error) {
	if _, err := at(l.nodes, "node", node); err != nil {
		return None, err
	}
	var missing []int
	for up := node; up != None && l.boneOf[up] == None; up = l.parentOf[up] {
		missing = append(missing, up)
	}
	for _, index := range slices.Backward(missing) {
		b, err := l.readBone(index)
		if err != nil {
			return None, fmt.Errorf("node %d: %w", index, err)
		}
		l.boneOf[index] = len(l.model.bones)
		l.model.bones = append(l.model.bones, b)
	}
	return l.boneOf[node], nil
}

func (l *loader) readBone(node int) (b bone, err error) {
	if b.parent = None; l.parentOf[node] != None {
		b.parent = l.boneOf[l.parentOf[node]]
	}
	factors, err := localTransform(l.nodes[node])
	if err != nil {
		return b, err
	}
	extension := struct{ Visible bool }{true}
	if err := decodeExtension(l.nodes[node].Extensions, visibility, &extension); err != nil {
		return b, fmt.Errorf("%s: %w", visibility, err)
	}
	last := len(factors) - 1
	b.outer, b.rest = factors[:last], bonePose{factors[last], extension.Visible}
	b.now = b.rest
	return b, l.reserve(partBytes)
}

func (p *bonePose) set(path Path, v mgl32.Vec4) {
	switch path {
	case Translation:
		p.Translation = v.Vec3()
	case Rotation:
		p.Rotation = v.Quat()
	case Scale:
		p.Scale = v.Vec3()
	case visible:
		p.visible = v != mgl32.Vec4{}
	}
}

// place brings the bones' world matrices up to date. Each comes after its parent.
func place(bones []bone) {
	for i := range bones {
		b := &bones[i]
		b.world, b.shown = mgl64.Ident4(), b.now.visible
		if b.parent != None {
			b.world, b.shown = bones[b.parent].world, b.now.visible && bones[b.parent].shown
		}
		for _, factor := range b.outer {
			b.world = b.world.Mul4(factor.matrix())
		}
		b.world = b.world.Mul4(b.now.matrix())
	}
}
