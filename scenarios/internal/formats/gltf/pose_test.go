package gltf

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

func pointerTo(path string) string {
	return `"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "` + path + `"}}`
}

func hashOfFile(t *testing.T, text string) []byte {
	var compact bytes.Buffer
	must(t, json.Compact(&compact, []byte(text)))
	hash := sha256.Sum256(slices.Concat(compact.Bytes(), data))
	return hash[:]
}

// The joints of these vertices cannot be read, as in a compressed file.
var compressedSkin = []string{
	`"mesh": 0`, `"mesh": 0, "skin": 0`, `"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 3`, `"count": 9`, `"count": 2`,
	`"meshes"`, `"skins": [{"joints": [2, 0]}], "meshes"`, `[2, 2, 2]`, `[1, 1, 1]`,
}

func TestWithoutItsVerticesAMeshFollowsEveryJoint(t *testing.T) {
	model := load(t, edit(t, append(compressedSkin, `"node": 1`, `"node": 2`)...), "")
	looks := sample(model, 1).Looks // the spare node is at 2, 3, 4
	want := primitives.Sphere{Center: mgl32.Vec3{4, 5.5, 2}, Radius: mgl32.Vec3{4, 5.5, 2}.Len()}
	if got := looks[0]; got.Bounds != want || model.Parts[1].Parent != None || !slices.Equal(model.Mix(model.Loaded).Posed, []int{1}) {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestOnlyAPoseThatMattersChangesTheHash(t *testing.T) {
	morphs := []string{`"attributes"`, `"targets": [{"POSITION": 0}], "attributes"`}
	for _, c := range []struct {
		pairs     []string
		animation string
		same      bool
	}{
		{compressedSkin, "none", true},
		{append(compressedSkin, `"node": 1`, `"node": 2`), "all", false},
		{append(compressedSkin, `"name": "spare"`, `"translation": [1, 0, 0]`), "none", false},
		{[]string{`"mesh": 0`, `"mesh": 0, "skin": 0`}, "all", true},
		{morphs, "all", true},
		{append(morphs, `"mesh": 0`, `"mesh": 0, "weights": [1]`), "none", false},
	} {
		text := edit(t, c.pairs...)
		model := load(t, text, c.animation)
		if same := bytes.Equal(model.Hash, hashOfFile(t, text)); same != c.same || same && model.Parts[1].Bounds.Radius != 5 {
			t.Errorf("%q: the hash is the file's: %t; the part is %+v", c.pairs, same, model.Parts[1])
		}
	}
}

func TestAPointerDrivesOneMorphWeight(t *testing.T) {
	model := load(t, edit(t, `"attributes"`, `"targets": [{"POSITION": 2}, {"POSITION": 0}], "attributes"`,
		`"node": 1, "path": "translation"`, pointerTo("/nodes/1/weights/1"), `"output": 2`, `"output": 1`), "")
	if got, want := sample(model, 1.5).Looks[0].Bounds, (primitives.Sphere{Center: mgl32.Vec3{7.5, 10, 0}, Radius: 12.5}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnInvisibleNodeHidesAllBelowIt(t *testing.T) {
	model := load(t, edit(t, `[]`, `[], "extensionsUsed": ["KHR_node_visibility"]`,
		`"scale"`, `"extensions": {"KHR_node_visibility": {"visible": false}}, "scale"`,
		`"node": 1, "path": "translation"`, pointerTo("/nodes/0/extensions/KHR_node_visibility/visible"),
		`"output": 2`, `"output": 1, "interpolation": "STEP"`, `"count": 2, "bufferView": 0, "max": [2]`, `"count": 3, "bufferView": 0, "byteOffset": 16`), "")
	if !model.Parts[1].Hidden {
		t.Error("it shows at rest")
	}
	for seconds, want := range map[float64]bool{1: true, 5: false} { // the keyframes are 0, 4 and 6, each its own value
		if sample(model, seconds).Looks[0].Hidden != want {
			t.Errorf("after %v s hidden is %t", seconds, !want)
		}
	}
}
