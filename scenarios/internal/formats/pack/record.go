package pack

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"
)

// Limits that keep every sum finite, in float32 too.
const (
	MaxCoordinate = 1e12
	MaxLength     = 1e9
)

// A Record is all that is stored about an actor or an asset.
type Record struct {
	GUID uuid.UUID
	Path string
	Flags
	Position mgl64.Vec3
	Pose
	Radius float32 // about the position, with the primitives of its assets
	Parts  []Part
	Refs   []Ref
}

// Flags are a record's switches.
type Flags uint8

// The flags. The last is only in files.
const (
	Asset Flags = 1 << iota
	Public
	Static
	posed
)

// Is reports whether a flag is set.
func (f Flags) Is(flag Flags) bool { return f&flag != 0 }

// A Pose has zeros for what is not set, as a scene's actors do.
type Pose struct {
	Rotation mgl32.Vec4 // W last
	Scale    mgl32.Vec3
}

// A Part is a primitive.
type Part struct {
	Mesh     uint32
	Position mgl32.Vec3
	Pose
	Radius float32
}

// A Kind says how a reference finds its target.
type Kind uint8

// The kinds that are stored.
const (
	Hard Kind = iota
	Soft
	Lazy
	Untracked
)

// KindNames are in the order of the kinds.
var KindNames = []string{"hard", "soft", "lazy", "untracked"}

// A Ref is a named reference.
type Ref struct {
	Name   string
	Target string // a path, or a lazy one's GUID
	Number uint32 // of a hard one's target
	Kind   Kind
}

var order = binary.LittleEndian

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, text string) []byte { return append(appendCount(b, len(text)), text...) }

func appendFloats(b []byte, values ...float32) []byte {
	for _, v := range values {
		b = order.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

func (p *Pose) appendTo(b []byte) []byte {
	return appendFloats(appendFloats(b, p.Rotation[:]...), p.Scale[:]...)
}

func (r *Record) appendTo(b []byte) []byte {
	b = appendText(append(b, r.GUID[:]...), r.Path)
	if r.Pose == (Pose{}) {
		b = append(b, byte(r.Flags))
	} else {
		b = r.Pose.appendTo(append(b, byte(r.Flags|posed)))
	}
	for _, v := range r.Position {
		b = order.AppendUint64(b, math.Float64bits(v))
	}
	b = appendCount(appendFloats(b, r.Radius), len(r.Parts))
	for _, p := range r.Parts {
		b = appendFloats(order.AppendUint32(b, p.Mesh), p.Position[:]...)
		b = appendFloats(p.appendTo(b), p.Radius)
	}
	b = appendCount(b, len(r.Refs))
	for _, ref := range r.Refs {
		b = appendText(appendText(append(b, byte(ref.Kind)), ref.Name), ref.Target)
		b = order.AppendUint32(b, ref.Number)
	}
	return b
}

// The fewest bytes of each, which bound what a count may claim.
const (
	minRecordBytes = 16 + 1 + 1 + 24 + 4 + 1 + 1
	partBytes      = 4 + 12 + 28 + 4
	minRefBytes    = 1 + 1 + 1 + 4
)

// A decoder reads zeros once its data has run out or made no sense.
type decoder struct {
	data    string // paths and names share its memory
	records uint32 // in the whole pack
	broken  bool
}

func (d *decoder) require(sound bool) { d.broken = d.broken || !sound }

func (d *decoder) take(n int) string {
	if d.require(n <= len(d.data)); d.broken {
		return ""
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) whole(bytes int) uint64 {
	var b [8]byte
	copy(b[:], d.take(bytes))
	return order.Uint64(b[:])
}

// count is of things that take at least so many bytes each.
func (d *decoder) count(each int) int {
	n, size := binary.Uvarint([]byte(d.data[:min(len(d.data), binary.MaxVarintLen32)]))
	if d.require(size > 0 && n <= uint64(len(d.data)/each)); d.broken {
		return 0
	}
	d.take(size)
	return int(n)
}

func (d *decoder) text() string { return d.take(d.count(1)) }

func (d *decoder) float() float32 {
	v := math.Float32frombits(uint32(d.whole(4)))
	d.require(v*0 == 0)
	return v
}

func (d *decoder) vector() mgl32.Vec3 { return mgl32.Vec3{d.float(), d.float(), d.float()} }

func (d *decoder) pose() Pose { return Pose{d.vector().Vec4(d.float()), d.vector()} }

func (d *decoder) record(r *Record) {
	copy(r.GUID[:], d.take(len(r.GUID)))
	r.Path = d.text()
	flags := Flags(d.whole(1))
	if r.Flags = flags &^ posed; flags.Is(posed) {
		r.Pose = d.pose()
	}
	for axis := range r.Position {
		r.Position[axis] = math.Float64frombits(d.whole(8))
		d.require(math.Abs(r.Position[axis]) <= MaxCoordinate)
	}
	r.Radius = d.float()
	if n := d.count(partBytes); n > 0 {
		r.Parts = make([]Part, n)
	}
	for i := range r.Parts {
		r.Parts[i] = Part{uint32(d.whole(4)), d.vector(), d.pose(), d.float()}
		d.require(r.Parts[i].Radius >= 0)
	}
	if n := d.count(minRefBytes); n > 0 {
		r.Refs = make([]Ref, n)
	}
	for i := range r.Refs {
		r.Refs[i] = Ref{Kind: Kind(d.whole(1)), Name: d.text(), Target: d.text(), Number: uint32(d.whole(4))}
		d.require(r.Refs[i].Kind <= Untracked && r.Refs[i].Number < d.records)
	}
}
