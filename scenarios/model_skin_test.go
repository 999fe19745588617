package scenarios

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/model"
)

func (f *gltfFile) deforms(node int) bool {
	return slices.ContainsFunc(f.Meshes[*f.Nodes[node].Mesh].Primitives, func(p gltfPrimitive) bool { return p.Targets != nil || f.isSkinned(node, p) })
}

func (f *gltfFile) isSkinned(node int, p gltfPrimitive) bool {
	_, has := p.Attributes["JOINTS_0"]
	return has && f.Nodes[node].Skin != nil
}

// vertices morphs and skins each vertex of a node's mesh. Those without a skin go by its own matrix.
func (f *gltfFile) vertices(node int, own *mat.Dense, worlds map[int]*mat.Dense, pose map[gltfTarget][]float64) (all [][]float64) {
	mesh := f.Meshes[*f.Nodes[node].Mesh]
	for _, p := range mesh.Primitives {
		positions := f.elements(p.Attributes["POSITION"])
		weights := firstOf(pose[gltfTarget{node, "weights"}], f.Nodes[node].Weights, mesh.Weights, make([]float64, len(p.Targets)))
		for i, target := range p.Targets {
			if accessor, has := target["POSITION"]; has {
				for v, displacement := range f.elements(accessor) {
					floats.AddScaled(positions[v], weights[i], displacement)
				}
			}
		}
		matrices := slices.Repeat([]*mat.Dense{own}, len(positions))
		if f.isSkinned(node, p) {
			matrices = f.skinMatrices(*f.Nodes[node].Skin, p, worlds)
		}
		for v, position := range positions {
			var placed mat.VecDense
			placed.MulVec(matrices[v], mat.NewVecDense(4, append(position, 1)))
			all = append(all, placed.RawVector().Data[:3])
		}
	}
	return all
}

func (f *gltfFile) skinMatrices(index int, p gltfPrimitive, worlds map[int]*mat.Dense) (matrices []*mat.Dense) {
	skin := f.Skins[index]
	var joints []*mat.Dense
	for i, node := range skin.Joints {
		joints = append(joints, mat.DenseCopyOf(worlds[node]))
		if skin.InverseBindMatrices != nil {
			joints[i].Mul(worlds[node], mat.NewDense(4, 4, f.elements(*skin.InverseBindMatrices)[i]).T())
		}
	}
	for range f.Accessors[p.Attributes["POSITION"]].Count {
		matrices = append(matrices, mat.NewDense(4, 4, nil))
	}
	for set := 0; ; set++ {
		accessor, has := p.Attributes[fmt.Sprint("JOINTS_", set)]
		if !has {
			return matrices
		}
		weights := f.elements(p.Attributes[fmt.Sprint("WEIGHTS_", set)])
		for v, indices := range f.elements(accessor) {
			for i, joint := range indices {
				floats.AddScaled(matrices[v].RawMatrix().Data, weights[v][i], joints[int(joint)].RawMatrix().Data)
			}
		}
	}
}

// checkVertices wants a sphere that holds them all, and is not much larger than they need.
func checkVertices(t *testing.T, vertices [][]float64, center []float64, radius float64) {
	t.Helper()
	const mostRoom = 2
	farthest, across := 0.0, 0.0
	for _, v := range vertices {
		farthest = max(farthest, floats.Distance(v, center, 2))
		across = max(across, floats.Distance(v, vertices[0], 2))
	}
	if !(farthest <= radius+modelTolerance*(radius+floats.Norm(center, 2))) || radius > mostRoom*across {
		t.Fatalf("the bounds %v have the radius %v; the farthest vertex is at %v, and the mesh is at least %v across", center, radius, farthest, across)
	}
}

// The armature scales a chain of four joints. Nodes 5 to 7 have skins, and transforms that must not count. Node 8 has
// only morphs, and hangs from a skinned node. Node 9 is the same mesh as 5, without its skin.
const puppetScene = `"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 7, 9]}],
"nodes": [
	{"children": [1, 5, 6], "scale": [0.5, 0.5, 0.5], "rotation": [0.6, 0, 0, 0.8], "translation": [3, 0, -20]},
	{"children": [2]}, {"children": [3], "translation": [0, 4, 0]}, {"children": [4], "translation": [0, 4, 0]},
	{"matrix": [1,0,0,0, 0.25,1,0,0, 0,0,-1,0, 0,4,0,1]},
	{"mesh": 0, "skin": 0, "translation": [500, 0, 0], "scale": [0.01, 0.01, 0.01], "children": [8]},
	{"mesh": 1, "skin": 0, "translation": [1, 0, 0], "weights": [2]},
	{"mesh": 0, "skin": 1, "translation": [0, 900, 0], "weights": [0, -1.5, 0, 0]},
	{"mesh": 2}, {"mesh": 0, "rotation": [0, 0.6, 0, 0.8]}],
"skins": [{"joints": [1, 2, 3, 4], "inverseBindMatrices": @binds}, {"joints": [4, 3, 2, 1]}],
"meshes": [
	{"weights": [0.5, 0, 1, 1.75], "primitives": [
		{"attributes": {"POSITION": @body, "JOINTS_0": @bytes, "WEIGHTS_0": @floats},
			"targets": [{"POSITION": @sway}, {"POSITION": @lift}, {"NORMAL": @sway}, {"POSITION": @sway}]},
		{"attributes": {"POSITION": @body, "JOINTS_0": @bytes, "WEIGHTS_0": @byteShares, "JOINTS_1": @shorts, "WEIGHTS_1": @shortShares}}]},
	{"primitives": [{"attributes": {"POSITION": @body, "JOINTS_0": @shorts, "WEIGHTS_0": @floats}}, {"attributes": {"POSITION": @body}, "targets": [{"POSITION": @lift}]}]},
	{"primitives": [{"attributes": {"POSITION": @body}, "targets": [{"POSITION": @lift}, {"POSITION": @sway}]}]}],
"animations": [{
	"samplers": [{"input": @times, "output": @turns}, {"input": @times, "output": @curvedTurns, "interpolation": "CUBICSPLINE"},
		{"input": @times, "output": @walk}, {"input": @times, "output": @sizes, "interpolation": "STEP"},
		{"input": @times, "output": @fourWeights}, {"input": @times, "output": @curvedWeights, "interpolation": "CUBICSPLINE"}],
	"channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}, {"sampler": 1, "target": {"node": 3, "path": "rotation"}},
		{"sampler": 2, "target": {"node": 1, "path": "translation"}}, {"sampler": 3, "target": {"node": 0, "path": "scale"}},
		{"sampler": 2, "target": {"node": 5, "path": "translation"}}, {"sampler": 4, "target": {"node": 5, "path": "weights"}},
		{"sampler": 5, "target": {"node": 8, "path": "weights"}}]}]`

func writePuppet(t *testing.T, seed uint64) string {
	const vertices, keys, joints = 40, 4, 4
	r, random := new(rig), rand.New(rand.NewPCG(seed, 0))
	var accessors, names []string
	add := func(name, kind string, component, count, view int, more string) {
		names = append(names, "@"+name, fmt.Sprint(len(accessors)))
		accessors = append(accessors, fmt.Sprintf(`{"type": %q, "componentType": %d, "count": %d, "bufferView": %d%s}`, kind, component, count, view, more))
	}
	addRandom := func(name, kind string, count, width int, low, high float32) {
		values := make([]float32, count*width)
		for i := range values {
			values[i] = low + (high-low)*random.Float32()
		}
		add(name, kind, 5126, count, addView(r, 0, values...), "")
	}
	var body, shares, binds []float32
	var bytes, byteShares []uint8
	var shorts, shortShares []uint16
	for v := range vertices {
		height, share, part := 12*float32(v)/vertices, random.Float32(), random.IntN(256)
		joint := uint8(height / 4)
		body = append(body, random.Float32(), height, random.Float32())
		bytes, shares = append(bytes, joint, joint+1, 0, 0), append(shares, share, 1-share, 0, 0)
		shorts = append(shorts, uint16(joint)+1, uint16(joint), 0, 0)
		byteShares, shortShares = append(byteShares, uint8(part), 0, 0, 0), append(shortShares, uint16(math.MaxUint16-257*part), 0, 0, 0)
	}
	for joint := range joints {
		binds = append(binds, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -8*float32(joint), 0, 1)
	}
	const normalized = `, "normalized": true`
	add("body", "VEC3", 5126, vertices, addView(r, 0, body...), "")
	add("byteShares", "VEC4", 5121, vertices, addView(r, 0, byteShares...), normalized)
	add("shortShares", "VEC4", 5123, vertices, addView(r, 0, shortShares...), normalized)
	add("bytes", "VEC4", 5121, vertices, addView(r, 0, bytes...), "")
	add("shorts", "VEC4", 5123, vertices, addView(r, 0, shorts...), "")
	add("floats", "VEC4", 5126, vertices, addView(r, 0, shares...), "")
	add("binds", "MAT4", 5126, joints, addView(r, 0, binds...), "")
	add("times", "SCALAR", 5126, keys, addView[float32](r, 0, 0.25, 1, 1.5, 3), "")
	addRandom("sway", "VEC3", vertices, 3, -1, 1)
	addRandom("lift", "VEC3", vertices, 3, 9, 10)
	addRandom("turns", "VEC4", keys, 4, -1, 1)
	addRandom("curvedTurns", "VEC4", 3*keys, 4, -1, 1)
	addRandom("walk", "VEC3", keys, 3, -300, 300)
	addRandom("sizes", "VEC3", keys, 3, 0.5, 2)
	addRandom("fourWeights", "SCALAR", 4*keys, 1, -2, 3)
	addRandom("curvedWeights", "SCALAR", 2*3*keys, 1, -4, 4)
	return writeFile(t, "puppet.gltf", fmt.Sprintf(`{%s, "accessors": [%s], "bufferViews": [%s], "buffers": [{"byteLength": %d, "uri": "data:;base64,%s"}]}`,
		strings.NewReplacer(names...).Replace(puppetScene), strings.Join(accessors, ","), strings.Join(r.views, ","), len(r.data), base64.StdEncoding.EncodeToString(r.data)))
}

func TestBoundsHoldSkinsAndMorphsOnTheDevice(t *testing.T) {
	path := writePuppet(t, 0)
	for _, frames := range []int{0, 1, 9, 20} {
		checkModel(t, path, frames, nil, "actors=2 tick-hz=7")
	}
	checkModel(t, path, 3, []int{}, "animation=none")
}

func TestBoundsHoldASkinThroughoutItsAnimation(t *testing.T) {
	for seed := range uint64(5) {
		path := writePuppet(t, seed)
		puppet, err := model.Load(path, model.Options{})
		must(t, err)
		animation, err := puppet.Animation()
		must(t, err)
		scene := primitives.NewScene()
		spawned, err := puppet.Spawn(scene, primitives.Actor{})
		must(t, err)
		f, skins := readGLTF(t, path), 0
		for seconds := 0.0; seconds < 3.5; seconds += 0.043 {
			must(t, spawned.SetPose(animation.Loop(seconds)))
			pose := f.pose(seconds, []int{0})
			worlds, _ := f.place(pose)
			for i, part := range puppet.Parts {
				if part.Mesh < 0 || f.Nodes[part.Node].Skin == nil {
					continue
				}
				p, _, err := scene.Primitive(spawned.Primitives()[i])
				must(t, err)
				center := []float64{float64(p.Bounds.Center[0]), float64(p.Bounds.Center[1]), float64(p.Bounds.Center[2])}
				checkVertices(t, f.vertices(part.Node, worlds[part.Node], worlds, pose), center, float64(p.Bounds.Radius))
				skins++
			}
		}
		if skins == 0 {
			t.Fatal("the model has no skinned parts")
		}
	}
}
