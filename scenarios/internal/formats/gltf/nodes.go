package gltf

import (
	"fmt"
	"slices"

	"github.com/throng/throng/primitives"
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
	l.partOf = slices.Repeat([]int{None}, len(l.nodes))
	skinned := 0
	for _, node := range l.needed(parents, roots) {
		parent := None
		if parents[node] != None {
			parent = l.partOf[parents[node]]
		}
		if err := l.addNode(node, parent); err != nil {
			return fmt.Errorf("node %d: %w", node, err)
		}
		if l.nodes[node].Skin != nil {
			skinned++
		}
	}
	if skinned > 0 {
		l.note("skins are left at rest: %d skinned mesh(es) follow their own nodes, and not their joints", skinned)
	}
	if morphed := l.morphedMeshes(); morphed > 0 {
		l.note("morph targets are left at rest: %d mesh(es) keep the bounds of their base shape", morphed)
	}
	if len(l.model.Parts) == 0 {
		l.note("the scene has no meshes, so its actors have no primitives")
	}
	return nil
}

func (l *loader) addNode(index, parent int) error {
	node := l.nodes[index]
	factors, err := localTransform(node)
	if err != nil {
		return err
	}
	own := None
	for _, factor := range factors {
		if own, err = l.add(Part{Node: None, Mesh: None, Parent: parent, Transform: factor}); err != nil {
			return err
		}
		parent = own
	}
	part := &l.model.Parts[own]
	if part.Node, l.partOf[index] = index, own; node.Mesh == nil {
		return nil
	}
	bounds, err := l.meshBounds(*node.Mesh)
	if err != nil {
		return err
	}
	l.model.Meshes = max(l.model.Meshes, *node.Mesh+1)
	added, err := l.addInstances(Part{Node: index, Mesh: *node.Mesh, Parent: own, Bounds: bounds})
	if err != nil {
		return fmt.Errorf("%s: %w", instancing, err)
	} else if !added {
		part.Mesh, part.Bounds = *node.Mesh, bounds
	}
	return nil
}

func (l *loader) add(p Part) (index int, err error) {
	depth := 1
	if p.Parent != None {
		depth += l.depths[p.Parent]
	}
	if depth > primitives.MaxDepth {
		return None, fmt.Errorf("it makes a chain %d deep, and the limit is %d", depth, primitives.MaxDepth)
	} else if len(l.model.Parts) == maxParts {
		return None, fmt.Errorf("it takes the model past the limit of %d primitives", maxParts)
	}
	l.model.Parts, l.depths = append(l.model.Parts, p), append(l.depths, depth)
	return len(l.model.Parts) - 1, nil
}
