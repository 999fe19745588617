package compute

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A convoy is a random scene of actors that ride on each other, kept as plain records in float64.
type convoy struct {
	*rig
	random     *rand.Rand
	vehicles   []*vehicle
	bystanders []primitives.ID
	writer     *primitives.Writer
	orders     []uint32 // for the pass, as in the simulation's model
	reach      float64  // the largest coordinate so far, which decides the rounding errors
	waiting    []*awaitedRead

	simulates, banded, hasParents bool
}

type place struct {
	position, scale mgl64.Vec3
	rotation        mgl64.Mat3
}

type vehicle struct {
	place    // on its carrier
	id       primitives.ID
	carrier  *vehicle
	parts    []primitives.PrimitiveID
	velocity mgl64.Vec3

	onDevice, static bool
	hidden           bool // the host may not know its position
	isNew, jumped    bool // so it has no history
	now, previous    mgl64.Mat4
}

type awaitedRead struct {
	Snapshot
	want map[primitives.ID]mgl64.Vec3
}

const (
	convoySize   = 24
	growingFrame = 50 // in which bystanders come, and the scene outgrows its buffers
)

var partOffset = mgl32.Vec3{1, 0.5, -2}

func (p place) matrix() mgl64.Mat4 {
	m := p.rotation.Mul3(mgl64.Diag3(p.scale)).Mat4()
	m.SetCol(3, p.position.Vec4(1))
	return m
}

func (v *vehicle) world() place {
	if v.carrier == nil {
		return v.place
	}
	c := v.carrier.world()
	w := place{position: c.matrix().Mul4x1(v.position.Vec4(1)).Vec3()}
	mirror := mgl64.Diag3(mgl64.Vec3{math.Copysign(1, c.scale[0]), math.Copysign(1, c.scale[1]), math.Copysign(1, c.scale[2])})
	w.rotation = c.rotation.Mul3(mirror).Mul3(v.rotation).Mul3(mirror)
	for axis := range 3 {
		w.scale[axis] = v.scale[axis] * mirror.At(axis, axis) * mgl64.Diag3(c.scale).Mul3x1(v.rotation.Col(axis)).Len()
	}
	return w
}

func (v *vehicle) ridesOn(other *vehicle) bool {
	return v == other || v.carrier != nil && v.carrier.ridesOn(other)
}

func (c *convoy) vector(size float32) mgl32.Vec3 {
	return mgl32.Vec3{c.random.Float32() - 0.5, c.random.Float32() - 0.5, c.random.Float32() - 0.5}.Mul(2 * size)
}

func (c *convoy) pick() *vehicle { return c.vehicles[c.random.IntN(len(c.vehicles))] }

func (c *convoy) spawnVehicle(parts int) {
	actor := primitives.Actor{Position: c.vector(20)}
	switch c.random.IntN(8) {
	case 0:
		actor.Mobility = primitives.Static
	case 1:
		actor.Mobility = primitives.Animated
	case 2:
		actor.Owner = primitives.Device
	case 3:
		actor.Owner, actor.Velocity = primitives.Device, c.vector(60)
	}
	v := &vehicle{
		place: place{wide(actor.Position), mgl64.Vec3{1, 1, 1}, mgl64.Ident3()}, id: c.spawn(actor), velocity: wide(actor.Velocity),
		onDevice: actor.Owner == primitives.Device, static: actor.Mobility == primitives.Static, isNew: true,
	}
	for i := range parts {
		part := primitives.Primitive{Position: partOffset}
		if c.hasParents && i > 0 {
			part = primitives.Primitive{Parent: v.parts[0]}
		}
		v.parts = append(v.parts, c.add(v.id, part))
	}
	c.vehicles = append(c.vehicles, v)
}

func (c *convoy) attach(v, carrier *vehicle) {
	err := c.scene.Attach(v.id, carrier.id)
	if refused := v.static || v.onDevice || carrier.ridesOn(v); refused != (err != nil) {
		c.t.Fatalf("attaching %v to %v: got %v", v.id, carrier.id, err)
	} else if refused || v.carrier == carrier {
		return
	}
	v.carrier = carrier
	if carrier.jumped {
		c.jump(v)
	}
}

func (c *convoy) jump(v *vehicle) {
	for _, other := range c.vehicles {
		other.jumped = other.jumped || other.ridesOn(v)
	}
}

func (v *vehicle) detach() {
	for above := v.carrier; above != nil; above = above.carrier {
		v.hidden = v.hidden || above.onDevice || above.hidden
	}
	v.place, v.carrier = v.world(), nil
}

func (c *convoy) despawn(v *vehicle) {
	if c.simulates && c.scene.Reclaim(v.id) == nil {
		c.orders = append(c.orders, v.id.Slot(), generationOf(v.id), 1, 0, 0, 0)
	} else {
		must(c.t, c.scene.Despawn(v.id))
	}
	for _, other := range c.vehicles {
		if other.carrier == v {
			other.detach()
		}
	}
	c.vehicles = slices.DeleteFunc(c.vehicles, func(other *vehicle) bool { return other == v })
}

func (c *convoy) move(v *vehicle) {
	to := c.vector(20)
	switch c.random.IntN(5) {
	case 0:
		must(c.t, c.scene.SetPosition(v.id, to))
	case 1:
		must(c.t, c.scene.SetPositions([]primitives.ID{v.id, v.id}, []mgl32.Vec3{{}, to}))
	case 2:
		must(c.t, c.writer.SetPositions([]primitives.ID{v.id}, []mgl32.Vec3{to}))
	case 3:
		must(c.t, c.scene.TakeFromDevice(v.id, to))
		v.onDevice, v.velocity = false, mgl64.Vec3{}
	case 4:
		must(c.t, c.scene.Teleport(v.id, to))
		c.jump(v)
	}
	v.position, v.hidden = wide(to), false
}

func (c *convoy) giveToDevice(v *vehicle) {
	velocity := c.vector(60).Mul(float32(c.random.IntN(2)))
	if err := c.scene.GiveToDevice(v.id, velocity); v.carrier == nil {
		must(c.t, err)
		v.onDevice, v.velocity = true, wide(velocity)
	} else if !errors.Is(err, primitives.ErrWrongOwner) {
		c.t.Fatalf("giving a passenger to the device: got %v", err)
	}
}

// change leaves rotations and scales alone in the first frames, so that their columns come into use among passengers.
func (c *convoy) change(v *vehicle, frame int) {
	switch choice := c.random.IntN(16); {
	case choice < 4:
		c.attach(v, c.pick())
	case choice < 6:
		must(c.t, c.scene.Detach(v.id))
		v.detach()
	case choice == 6 && c.random.IntN(2*convoySize) < len(c.vehicles):
		c.despawn(v)
	case choice == 6:
		c.spawnVehicle(c.random.IntN(3))
	case v.static:
	case choice == 7:
		c.giveToDevice(v)
	case choice < 10 && frame > 6:
		rotation := mgl32.Quat{W: c.random.Float32() + 0.1, V: c.vector(1)}
		must(c.t, c.scene.SetRotation(v.id, rotation))
		v.rotation = transform(mgl32.Vec3{}, rotation, mgl32.Vec3{1, 1, 1}).Mat3()
	case choice == 10 && frame > 12:
		scale := c.vector(0.3).Add(mgl32.Vec3{1, 1, 1})
		scale[c.random.IntN(3)] *= float32(1 - 2*c.random.IntN(2))
		must(c.t, c.scene.SetScale(v.id, scale))
		v.scale = wide(scale)
	default:
		c.move(v)
	}
}

// changeSome has quiet frames, frames of one change, and frames in which changes pile up on the same actors.
func (c *convoy) changeSome(frame int) {
	for range []int{0, 1, 1, 8, 60}[c.random.IntN(5)] {
		c.change(c.pick(), frame)
		if c.random.IntN(30) == 0 {
			c.feed.Changes() // as for a frame that is refused, or that waits for an outbox
		}
	}
}

// advance does what the coming frame does.
func (c *convoy) advance() {
	var shift mgl32.Vec3
	if c.random.IntN(6) == 0 {
		shift = c.vector(30)
		must(c.t, c.Rebase(shift))
	}
	for _, v := range c.vehicles {
		v.position = v.position.Add(v.velocity.Mul(float64(dt)))
		if c.simulates && v.onDevice && c.random.IntN(3) == 0 {
			to := c.vector(20)
			c.orders = append(c.orders, v.id.Slot(), generationOf(v.id), 0, math.Float32bits(to[0]), math.Float32bits(to[1]), math.Float32bits(to[2]))
			v.position = wide(to)
		}
		if v.carrier == nil {
			v.position = v.position.Sub(wide(shift))
		}
	}
	if c.simulates {
		must(c.t, c.Write("orders", append([]uint32{uint32(len(c.orders) / orderWords)}, c.orders...)))
		c.orders = nil
	}
	for _, v := range c.vehicles {
		v.previous = mgl64.Translate3D(wide(shift).Mul(-1).Elem()).Mul4(v.now)
		v.now = v.world().matrix()
		if v.isNew || v.jumped {
			v.previous, v.isNew, v.jumped = v.now, false, false
		}
		c.reach = max(c.reach, v.now.Col(3).Len())
	}
}

func (c *convoy) isNear(got mgl32.Vec3, want mgl64.Vec3) bool {
	return wide(got).Sub(want).Len() < 2e-5*c.reach
}

// readLater checks positions without a wait, so that frames stay in flight.
func (c *convoy) readLater() {
	read := &awaitedRead{want: map[primitives.ID]mgl64.Vec3{}}
	for _, v := range c.vehicles {
		read.want[v.id] = v.now.Col(3).Vec3()
	}
	must(c.t, c.ReadLater(&read.Snapshot))
	c.waiting = append(c.waiting, read)
}

func (c *convoy) checkReads() {
	for ; len(c.waiting) > 0 && c.waiting[0].Ready(); c.waiting = c.waiting[1:] {
		read := c.waiting[0]
		for id, want := range read.want {
			if got, alive := read.Position(id); !alive || !c.isNear(got, want) {
				c.t.Fatalf("after %d frames %v is at %v (alive: %t), want %v", read.Frames(), id, got, alive, want)
			}
		}
	}
}

func (c *convoy) checkGetters() {
	for _, v := range c.vehicles {
		var want primitives.ID
		if v.carrier != nil {
			want = v.carrier.id
		}
		if got, err := c.scene.Carrier(v.id); err != nil || got != want {
			c.t.Fatalf("%v has the carrier %v (%v), want %v", v.id, got, err, want)
		}
		position, err := c.scene.Position(v.id)
		mayFail := v.onDevice || v.hidden || c.options.NoHostCopy
		if err != nil && !mayFail || err == nil && !c.isNear(position, v.position) {
			c.t.Fatalf("the scene has %v at %v (%v), want %v", v.id, position, err, v.position)
		}
	}
}

func (c *convoy) checkPrimitives() {
	captured, err := c.Capture(c.t.Context(), "local_to_world", "previous_local_to_world")
	must(c.t, err)
	check := func(name string, v *vehicle, actor mgl64.Mat4) {
		all, err := capture.Elements[[3]mgl32.Vec4](captured, name)
		must(c.t, err)
		want := actor.Mul4(mgl64.Translate3D(wide(partOffset).Elem()))
		for _, part := range v.parts {
			rows := all[part.Slot()]
			for column := range 4 {
				if got := (mgl32.Vec3{rows[0][column], rows[1][column], rows[2][column]}); !c.isNear(got, want.Col(column).Vec3()) {
					c.t.Fatalf("after %d frames column %d of the %s of %v of %v is %v, want %v", c.frames, column, name, part, v.id, got, want.Col(column))
				}
			}
		}
	}
	for _, v := range c.vehicles {
		if check("local_to_world", v, v.now); !c.banded {
			check("previous_local_to_world", v, v.previous)
		}
	}
}

func (c *convoy) play(frames int) {
	for frame := range frames {
		c.changeSome(frame)
		if frame == growingFrame {
			var err error
			c.bystanders, err = c.scene.SpawnAll(nil, make([]primitives.Actor, 1100))
			must(c.t, err)
		}
		c.checkGetters()
		c.advance()
		audited := frame%4 == 3 || frame%8 == 4
		if audited {
			c.scene.CatchUp()
		}
		if audited || !c.banded {
			c.readLater()
		}
		c.step()
		if c.checkReads(); audited {
			c.checkPrimitives()
		}
	}
	must(c.t, c.Flush(c.t.Context()))
	if c.checkReads(); len(c.waiting) > 0 {
		c.t.Fatalf("%d reads never came", len(c.waiting))
	}
}

// start gives the scene a pipeline, and the positions that went with the last one.
func (c *convoy) start(device *vk.Device, options Options) {
	for _, v := range c.vehicles {
		if !v.static && (v.onDevice || v.hidden || options.NoHostCopy) {
			must(c.t, c.scene.SetPosition(v.id, precision.Narrow(v.position)))
		}
		v.now, v.isNew, v.jumped = v.world().matrix(), false, false
		c.reach = max(c.reach, v.now.Col(3).Len())
	}
	must(c.t, c.scene.SetPositions(c.bystanders, make([]mgl32.Vec3, len(c.bystanders))))
	c.rig = startRig(c.t, device, options, c.scene)
}

func (c *convoy) changePipeline(device *vk.Device, options Options) {
	simulates := c.simulates
	c.simulates = false // no pass is left to free what is reclaimed
	c.changeSome(math.MaxInt)
	must(c.t, c.Close())
	for _, v := range slices.Clone(c.vehicles) {
		if v.static && options.NoHostCopy {
			c.despawn(v)
		}
	}
	c.simulates = simulates
	c.start(device, options)
}

func playConvoy(t *testing.T, device *vk.Device, options Options, seed uint64, obey Pass) {
	c := &convoy{rig: &rig{t: t, scene: primitives.NewScene()}, random: rand.New(rand.NewPCG(seed, 29))}
	c.simulates, c.hasParents, c.banded = seed%2 == 0, seed%5 < 2, seed%3 == 0 && !options.NoHostCopy
	c.writer = c.scene.NewWriter()
	if c.simulates {
		options.Passes, options.Buffers = []Pass{obey}, []Buffer{{Name: "orders", Words: 1 + 2*maxOrders*orderWords}}
	}
	if c.banded {
		must(t, errors.Join(c.scene.SetViewers(mgl32.Vec3{}), c.scene.SetBands(primitives.Band{Distance: 15, Every: 8})))
	}
	for range convoySize {
		c.spawnVehicle(c.random.IntN(3))
	}
	if options.Upload != PerActorSync {
		c.spawnVehicle(130) // more than one invocation takes
	}
	for range 20 {
		c.attach(c.pick(), c.pick())
	}
	c.start(device, options)
	c.play(80)
	c.changePipeline(device, options)
	c.play(20)
}

func TestAttachmentsFollowTheModel(t *testing.T) {
	obey := simulationPasses(t)[0]
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		seed := uint64(3*int(options.Upload) + options.InFlight)
		if options.NoHostCopy {
			seed += 101
		}
		playConvoy(t, device, options, seed, obey)
	})
}
