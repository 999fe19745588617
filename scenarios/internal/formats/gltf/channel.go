package gltf

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

type channel struct {
	Sampler *int
	Target  struct {
		Node       *int
		Path       string
		Extensions struct {
			Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

var paths = []string{Translation: "translation", Rotation: "rotation", Scale: "scale"}

var nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(translation|rotation|scale)$`)

type target struct {
	part int
	path Path
}

func (l *loader) readChannel(a *animation, c channel) (played Channel, end float64, err error) {
	if c.Sampler == nil {
		return played, 0, errors.New("it has no sampler")
	}
	source, err := at(a.Samplers, "sampler", *c.Sampler)
	if err != nil {
		return played, 0, err
	}
	to, err := l.targetOf(c)
	if err != nil {
		return played, 0, err
	}
	played = Channel{Part: to.part, Path: to.path}
	if end, err = l.readSampler(source, &played); err != nil {
		err = fmt.Errorf("sampler %d: %w", *c.Sampler, err)
	}
	return played, end, err
}

// targetOf has no part for a channel that drives morph weights, a material, or a node that leads to no mesh.
func (l *loader) targetOf(c channel) (target, error) {
	node, name := c.Target.Node, c.Target.Path
	if match := nodePointer.FindStringSubmatch(c.Target.Extensions.Pointer.Pointer); match != nil {
		index, _ := strconv.Atoi(match[1]) // nine digits at most
		node, name = &index, match[2]
	}
	if node == nil || name == "weights" {
		return target{part: None}, nil
	}
	path := slices.Index(paths, name)
	if path < 0 {
		return target{}, fmt.Errorf("%.40q is not a path: those are translation, rotation, scale and weights", name)
	}
	if _, err := at(l.nodes, "node", *node); err != nil {
		return target{}, err
	}
	if part := l.partOf[*node]; part != None && l.isSheared(part) {
		return target{}, fmt.Errorf("it drives node %d, whose matrix is no translation, rotation and scale", *node)
	}
	return target{l.partOf[*node], Path(path)}, nil
}

func (l *loader) isSheared(part int) bool {
	parent := l.model.Parts[part].Parent
	return parent != None && l.model.Parts[parent].Node == None
}
