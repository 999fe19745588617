package gltf

import (
	"fmt"
	"slices"
	"strconv"

	schema "github.com/qmuntal/gltf"
)

// nodeNames finds a file's nodes, and the parts that they became.
type nodeNames struct {
	names  []string
	byName map[string][]int
	parts  []int // for each node, or None
}

func newNodeNames(nodes []*schema.Node) nodeNames {
	n := nodeNames{byName: map[string][]int{}, parts: slices.Repeat([]int{None}, len(nodes))}
	for index, node := range nodes {
		n.names = append(n.names, node.Name)
		if node.Name != "" {
			n.byName[node.Name] = append(n.byName[node.Name], index)
		}
	}
	return n
}

// findParts takes each node's first, which carries its instances and its children.
func (n nodeNames) findParts(parts []Part) {
	for index, part := range slices.Backward(parts) {
		if part.Node != None {
			n.parts[part.Node] = index
		}
	}
}

// find takes a name, or else an index.
func (n nodeNames) find(name string) (int, error) {
	named := n.byName[name]
	if len(named) > 1 {
		return None, fmt.Errorf("nodes %d and %d are both named %q: give the index of the one that you mean", named[0], named[1], name)
	}
	if len(named) == 1 {
		return named[0], nil
	}
	index, err := strconv.Atoi(name)
	if err != nil || index < 0 || index >= len(n.names) {
		return None, fmt.Errorf("there is no node %q: it has %s", name, listNames(len(n.names), func(index int) string { return n.names[index] }))
	}
	return index, nil
}

// FindPart takes a node's name, or else its index.
func (m *Model) FindPart(name string) (int, error) {
	node, err := m.nodes.find(name)
	if err != nil {
		return None, err
	}
	if m.nodes.parts[node] == None {
		return None, fmt.Errorf("the node %q leads to no mesh of the scene, so it has no primitive: list it in Options.Keep", name)
	}
	return m.nodes.parts[node], nil
}
