package gltf

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/feed"
)

const (
	maxParts  = 1 << 21
	partBytes = 400 // with its world matrix, and room for the lists to grow
)

func (l *loader) addNodes() error {
	parents, err := l.parents()
	if err != nil {
		return err
	}
	roots, err := l.roots(parents)
	if err != nil {
		return err
	}
	l.parentOf, l.shapeAt = parents, make([]*shape, len(l.nodes))
	l.partOf = slices.Repeat([]int{None}, len(l.nodes))
	l.boneOf = slices.Clone(l.partOf)
	l.model.nodes = newNodeNames(l.nodes)
	kept, err := l.keptNodes()
	if err != nil {
		return err
	}
	needed := l.needed(parents, roots, kept)
	for i, node := range needed {
		parent := None
		if parents[node] != None {
			parent = l.partOf[parents[node]]
		}
		isParent := i+1 < len(needed) && parents[needed[i+1]] == node
		if err := l.addNode(node, parent, isParent); err != nil {
			return fmt.Errorf("node %d: %w", node, err)
		}
	}
	l.model.nodes.findParts(l.model.Parts)
	if len(l.model.Parts) == 0 {
		l.note("the scene has no meshes, so its actors have no primitives")
	}
	for _, node := range kept {
		if l.model.nodes.parts[node] == None {
			return fmt.Errorf("node %d cannot be kept, as it is not in the scene", node)
		}
	}
	return nil
}

func (l *loader) keptNodes() (kept []int, err error) {
	for _, name := range l.Keep {
		node, err := l.model.nodes.find(name)
		if err != nil {
			return nil, err
		}
		kept = append(kept, node)
		fmt.Fprintf(l.hash, "kept %d", node)
	}
	return kept, nil
}

func (l *loader) addNode(index, parent int, isParent bool) error {
	mesh := l.nodes[index].Mesh
	if mesh == nil {
		return l.addTransform(index, parent)
	}
	bounds, err := l.meshBounds(*mesh)
	if err != nil {
		return err
	}
	l.model.Meshes = max(l.model.Meshes, *mesh+1)
	s, err := l.shapeOf(index)
	if err != nil {
		return err
	}
	skinned := s != nil && s.joints != nil
	if !skinned || isParent {
		err = l.addTransform(index, parent)
	}
	if skinned && err == nil {
		_, err = l.add(Part{Node: index, Mesh: None, Parent: None, Transform: identity()})
	}
	if err != nil {
		return err
	}
	return l.addMesh(Part{Node: index, Mesh: *mesh, Parent: len(l.model.Parts) - 1, Look: Look{Bounds: bounds}}, s)
}

// addTransform adds the part that a node's children hang from.
func (l *loader) addTransform(index, parent int) error {
	factors, err := localTransform(l.nodes[index])
	if err != nil {
		return err
	}
	for _, factor := range factors {
		if parent, err = l.add(Part{Node: None, Mesh: None, Parent: parent, Transform: factor}); err != nil {
			return err
		}
	}
	l.model.Parts[parent].Node, l.partOf[index] = index, parent
	return nil
}

// addMesh gives a mesh to the instances of its node, or without any to the parent that they would have. The shape may be nil.
func (l *loader) addMesh(instance Part, s *shape) error {
	first := len(l.model.Parts)
	if added, err := l.addInstances(instance); err != nil {
		return fmt.Errorf("%s: %w", instancing, err)
	} else if !added {
		first = instance.Parent
		l.model.Parts[first].Mesh, l.model.Parts[first].Bounds = instance.Mesh, instance.Bounds
	}
	if s != nil {
		for part := first; part < len(l.model.Parts); part++ {
			s.parts = append(s.parts, part)
		}
		l.shapeAt[instance.Node], l.model.shapes = s, append(l.model.shapes, s)
	}
	return nil
}

func (l *loader) add(p Part) (index int, err error) {
	depth := 1
	if p.Parent != None {
		depth += l.depths[p.Parent]
	}
	if depth > feed.MaxDepth {
		return None, fmt.Errorf("it makes a chain %d deep, and the limit is %d", depth, feed.MaxDepth)
	} else if len(l.model.Parts) == maxParts {
		return None, fmt.Errorf("it takes the model past the limit of %d primitives", maxParts)
	}
	l.model.Parts, l.depths = append(l.model.Parts, p), append(l.depths, depth)
	return len(l.model.Parts) - 1, nil
}
