package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	schema "github.com/qmuntal/gltf"

	"github.com/throng/throng/primitives"
)

// A shape is a node's mesh whose bounds or visibility depend on the pose. A skinned vertex is a mean of where its joints
// take it, so a sphere holds it if it holds each joint's box of vertices.
type shape struct {
	bone        int   // of its node
	parts       []int // the node's own, or its instances
	pieces      []piece
	joints      []joint // none unless a piece is skinned; then the bounds are in the model's space, and not the node's
	restWeights []float64

	weights []float64    // as last posed
	corners []mgl64.Vec3 // reused
}

// shapeOf is nil for a mesh that always has its plain bounds, and always shows.
func (l *loader) shapeOf(index int) (s *shape, err error) {
	node := l.nodes[index]
	mesh, err := l.piecesOf(meshUse{*node.Mesh, node.Skin != nil})
	if err != nil || !mesh.skinned && mesh.targets == 0 && !l.usesVisibility {
		return nil, err
	}
	s = &shape{pieces: mesh.pieces}
	if s.restWeights, err = defaultWeights(node, l.meshes[*node.Mesh], mesh.targets); err != nil {
		return nil, err
	}
	s.weights = slices.Clone(s.restWeights)
	if mesh.skinned {
		if s.joints, err = l.jointsOf(*node.Skin); err != nil {
			return nil, err
		}
	}
	if s.bone, err = l.boneFor(index); err != nil {
		return nil, err
	}
	return s, l.checkShape(s)
}

func defaultWeights(node *schema.Node, mesh *schema.Mesh, targets int) ([]float64, error) {
	weights := node.Weights
	if len(weights) == 0 {
		weights = mesh.Weights
	}
	if len(weights) == 0 || targets == 0 {
		return make([]float64, targets), nil
	} else if len(weights) != targets {
		return nil, fmt.Errorf("it has %d morph weights, but its mesh has %d targets", len(weights), targets)
	}
	return slices.Clone(weights), nil
}

// checkShape also counts the work of posing it against the limit.
func (l *loader) checkShape(s *shape) error {
	const numbersInABox = 8 * 3
	boxes := 0
	for _, p := range s.pieces {
		boxes += 1 + len(p.targets) + len(p.reaches)
		if len(p.reaches) == 0 {
			boxes += len(s.joints)
		} else if last := p.reaches[len(p.reaches)-1].joint; last >= len(s.joints) {
			return fmt.Errorf("a vertex of its mesh follows joint %d, but its skin has %d joints", last, len(s.joints))
		}
	}
	return l.count(boxes * numbersInABox)
}

// bounds returns a sphere around the posed mesh, and a box.
func (s *shape) bounds(bones []bone) (primitives.Sphere, box) {
	s.corners = s.corners[:0]
	spill := 0.0
	for i := range s.pieces {
		s.addCorners(&s.pieces[i], bones)
		spill = max(spill, s.pieces[i].spill)
	}
	var all box
	for _, corner := range s.corners {
		all.add(corner, corner)
	}
	center, square := all.low.Add(all.high).Mul(0.5), 0.0
	for _, corner := range s.corners {
		square = max(square, corner.Sub(center).LenSqr())
	}
	// Weights that miss a sum of 1 scale a vertex about the origin, unless a renderer mends them.
	radius := math.Sqrt(square)
	radius += spill * (center.Len() + radius)
	return primitives.Sphere{Center: narrow(center), Radius: float32(radius)}, all
}

func (s *shape) addCorners(p *piece, bones []bone) {
	low, high := p.morph(s.weights)
	add := func(b box, m mgl64.Mat4) {
		ends := [2]mgl64.Vec3{b.low.Add(low), b.high.Add(high)}
		for i := range 8 {
			corner := mgl64.Vec4{ends[i&1].X(), ends[i>>1&1].Y(), ends[i>>2].Z(), 1}
			s.corners = append(s.corners, m.Mul4x1(corner).Vec3())
		}
	}
	moveBy := func(j joint) mgl64.Mat4 { return bones[j.bone].world.Mul4(j.inverseBind) }
	switch {
	case s.joints == nil:
		add(p.box, mgl64.Ident4())
	case !p.skinned:
		add(p.box, bones[s.bone].world)
	case p.reaches == nil:
		for _, j := range s.joints {
			add(p.box, moveBy(j))
		}
	default:
		for _, r := range p.reaches {
			add(r.box, moveBy(s.joints[r.joint]))
		}
	}
}
