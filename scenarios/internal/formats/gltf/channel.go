package gltf

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

var paths = []string{Translation: "translation", Rotation: "rotation", Scale: "scale", weights: "weights", visible: "extensions/" + visibility + "/visible"}

var nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(?:(` + strings.Join(paths, "|") + `)|weights/(\d{1,9}))$`)

// allWeights is a target's weight if it drives those of all morph targets.
const allWeights = -1

type target struct {
	node   int // None if nothing depends on it
	path   Path
	weight int
}

// readChannel returns one channel for each morph weight, and none if nothing depends on its target.
func (l *loader) readChannel(a *animation, c channel) (played []Channel, end float64, err error) {
	if c.Sampler == nil {
		return nil, 0, errors.New("it has no sampler")
	}
	source, err := at(a.Samplers, "sampler", *c.Sampler)
	if err != nil {
		return nil, 0, err
	}
	to, err := l.targetOf(c)
	if err != nil {
		return nil, 0, err
	}
	count := 1
	if to.node != None && to.path == weights && to.weight == allWeights {
		count = len(l.shapeAt[to.node].weights)
	}
	read := l.channelTo(to)
	if end, err = l.readSampler(source, &read, count); err != nil {
		return nil, 0, fmt.Errorf("sampler %d: %w", *c.Sampler, err)
	} else if to.node == None {
		return nil, end, nil
	}
	if to.path != weights {
		return []Channel{read}, end, nil
	}
	const numbersInAChannel = 16
	if err := l.count(count * numbersInAChannel); err != nil {
		return nil, 0, err
	}
	for i := range count {
		read.weight, read.offset = max(to.weight, 0)+i, i
		played = append(played, read)
	}
	return played, end, nil
}

// targetOf has no node for a channel that drives a material, or a node that no mesh depends on.
func (l *loader) targetOf(c channel) (target, error) {
	node, name, weight := c.Target.Node, c.Target.Path, allWeights
	if match := nodePointer.FindStringSubmatch(c.Target.Extensions.Pointer.Pointer); match != nil {
		index, _ := strconv.Atoi(match[1]) // nine digits at most
		node, name = &index, match[2]
		if match[3] != "" {
			weight, _ = strconv.Atoi(match[3])
			name = paths[weights]
		}
	}
	if node == nil {
		return target{node: None}, nil
	}
	path := slices.Index(paths, name)
	if path < 0 {
		return target{}, fmt.Errorf("%.40q is not a path: those are translation, rotation, scale and weights", name)
	}
	if _, err := at(l.nodes, "node", *node); err != nil {
		return target{}, err
	}
	to := target{*node, Path(path), weight}
	if matters, err := l.matters(to); !matters {
		return target{node: None}, err
	}
	return to, nil
}

func (l *loader) matters(to target) (bool, error) {
	part, bone, s := l.partOf[to.node], l.boneOf[to.node], l.shapeAt[to.node]
	switch {
	case to.path == visible:
		return bone != None, nil
	case to.path == weights:
		return s != nil && max(to.weight, 0) < len(s.weights), nil
	case part != None && l.isSheared(part), bone != None && len(l.model.bones[bone].outer) > 0:
		return false, fmt.Errorf("it drives node %d, whose matrix is no translation, rotation and scale", to.node)
	}
	return part != None || bone != None, nil
}

func (l *loader) isSheared(part int) bool {
	parent := l.model.Parts[part].Parent
	return parent != None && l.model.Parts[parent].Node == None
}

// channelTo returns a channel with no keyframes yet, that knows all that it drives.
func (l *loader) channelTo(to target) Channel {
	c := Channel{Part: None, Path: to.path, node: to.node, bone: None}
	switch {
	case to.node == None:
	case to.path == weights:
		c.shape = l.shapeAt[to.node]
	case to.path == visible:
		c.bone = l.boneOf[to.node]
	default:
		c.Part, c.bone = l.partOf[to.node], l.boneOf[to.node]
	}
	return c
}
