package model

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/formats/gltf"
)

// A Copy is one actor that has a model's parts. It needs no closing: despawn its actor.
type Copy struct {
	model      *Model
	scene      *primitives.Scene
	actor      primitives.ID
	primitives []primitives.PrimitiveID // by part
	showing    *Animation               // nil at rest
}

var errNoCopy = errors.New("there is no copy: get one from Model.Spawn")

// Spawn adds a copy at rest. If that fails, no part of it stays in the scene.
func (m *Model) Spawn(scene *primitives.Scene, actor primitives.Actor) (*Copy, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	if scene == nil {
		return nil, errors.New("the scene is nil")
	}
	id, err := scene.Spawn(actor)
	if err != nil {
		return nil, err
	}
	c := &Copy{model: m, scene: scene, actor: id, primitives: make([]primitives.PrimitiveID, 0, len(m.file.Parts))}
	for _, part := range m.file.Parts {
		if err := c.add(part, actor.Mobility); err != nil {
			return nil, errors.Join(err, scene.Despawn(id))
		}
	}
	return c, nil
}

func (c *Copy) add(part gltf.Part, mobility primitives.Mobility) error {
	p := c.model.primitiveFor(part)
	if part.Parent != gltf.None {
		p.Parent = c.primitives[part.Parent]
	}
	// AddPrimitive takes a scale of zero for 1, and a static primitive's cannot be set afterwards.
	collapsed := part.Scale == mgl32.Vec3{}
	if collapsed {
		p.Scale[0] = math.SmallestNonzeroFloat32
	}
	id, err := c.scene.AddPrimitive(c.actor, p)
	c.primitives = append(c.primitives, id)
	if err != nil || !collapsed || mobility == primitives.Static {
		return err
	}
	return c.scene.SetLocalScale(id, part.Scale)
}

func (c *Copy) exists() bool { return c != nil && c.model != nil }

// Actor is what to move, turn or despawn.
func (c *Copy) Actor() primitives.ID {
	if !c.exists() {
		return primitives.ID{}
	}
	return c.actor
}

// Primitives has one for each of the model's parts.
func (c *Copy) Primitives() []primitives.PrimitiveID {
	if !c.exists() {
		return nil
	}
	return slices.Clone(c.primitives)
}

// Node finds the primitive of the node with that name, or else with that index. The node's children and instances hang from it.
func (c *Copy) Node(name string) (primitives.PrimitiveID, error) {
	if !c.exists() {
		return primitives.PrimitiveID{}, errNoCopy
	}
	part, err := c.model.file.FindPart(name)
	if err != nil {
		return primitives.PrimitiveID{}, err
	}
	return c.primitives[part], nil
}
