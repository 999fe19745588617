package gltf

import (
	"fmt"
	"slices"
)

// parents has one for each node, or None, once it has found that the nodes form trees.
func (l *loader) parents() ([]int, error) {
	parents := slices.Repeat([]int{None}, len(l.nodes))
	for i, node := range l.nodes {
		for _, child := range node.Children {
			if _, err := at(l.nodes, "node", child); err != nil {
				return nil, fmt.Errorf("node %d: children: %w", i, err)
			}
			if parents[child] != None {
				return nil, fmt.Errorf("node %d has two parents, nodes %d and %d, so the nodes form a cycle or share a child", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	// Each walk up stops at a node that an earlier walk has passed, so all of them take linear time.
	walk := make([]int, len(parents))
	for start := range parents {
		node := start
		for ; node != None && walk[node] == 0; node = parents[node] {
			walk[node] = start + 1
		}
		if node != None && walk[node] == start+1 {
			return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", node)
		}
	}
	return parents, nil
}

// roots are those of the default scene, or else of the first, or else all nodes without a parent.
func (l *loader) roots(parents []int) (roots []int, err error) {
	index := 0
	if l.scene != nil {
		index = *l.scene
	} else if len(l.scenes) == 0 {
		for node, parent := range parents {
			if parent == None {
				roots = append(roots, node)
			}
		}
		return roots, nil
	}
	scene, err := at(l.scenes, "scene", index)
	if err != nil {
		return nil, err
	}
	listed := make([]bool, len(parents))
	for _, node := range scene.Nodes {
		switch _, err := at(l.nodes, "node", node); {
		case err != nil:
			return nil, fmt.Errorf("scene %d: %w", index, err)
		case listed[node]:
			return nil, fmt.Errorf("scene %d lists node %d twice", index, node)
		}
		listed[node] = true
	}
	return scene.Nodes, l.detach(scene.Nodes, listed, parents)
}

// detach cuts roots from parents outside the scene. glTF forbids those, but some exporters leave one behind.
func (l *loader) detach(roots []int, listed []bool, parents []int) error {
	passed, cut := make([]bool, len(parents)), 0
	for _, root := range roots {
		for up := parents[root]; up != None && !passed[up]; up = parents[up] {
			if passed[up] = true; listed[up] {
				return fmt.Errorf("the scene has node %d as a root, and again below node %d", root, up)
			}
		}
		if parents[root] != None {
			parents[root], cut = None, cut+1
		}
	}
	if cut > 0 {
		l.note("%d of the scene's roots have a parent outside the scene, which is ignored", cut)
	}
	return nil
}

// needed lists the scene's nodes that have a mesh or are kept, and those that lead to them, depth first.
func (l *loader) needed(parents, roots, kept []int) (order []int) {
	isNeeded := make([]bool, len(parents))
	need := func(node int) {
		for up := node; up != None && !isNeeded[up]; up = parents[up] {
			isNeeded[up] = true
		}
	}
	for i, node := range l.nodes {
		if node.Mesh != nil {
			need(i)
		}
	}
	for _, node := range kept {
		need(node)
	}
	var stack []int
	push := func(nodes []int) {
		for _, node := range slices.Backward(nodes) {
			if isNeeded[node] {
				stack = append(stack, node)
			}
		}
	}
	for push(roots); len(stack) > 0; {
		node := stack[len(stack)-1]
		stack, order = stack[:len(stack)-1], append(order, node)
		push(l.nodes[node].Children)
	}
	return order
}
