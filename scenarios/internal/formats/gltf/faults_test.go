package gltf

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func refused(t *testing.T, path, want string) {
	t.Helper()
	if _, err := Load(path, Options{}); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func instanced(attributes string) string {
	return `"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {` + attributes + `}}}`
}

const skinnedVertices = `"POSITION": 2, "JOINTS_0": 3, "WEIGHTS_0": 3`

// skinned is a fault in a file whose mesh has a skin.
func skinned(message, skin string, pairs ...string) []string {
	return append([]string{message, `"mesh": 0`, `"mesh": 0, "skin": 0`, `"POSITION": 0`, skinnedVertices, `"meshes"`, `"skins": [{` + skin + `}], "meshes"`}, pairs...)
}

// Each has the message, and then pairs of old and new text.
var faults = [][]string{
	{"line 3: invalid character 'N'", `"POSITION": 0`, `"POSITION": NaN`},
	{`it is glTF "1.0"`, `"2.0"`, `"1.0"`, `[{"nodes": [0]}]`, `{}`},
	{"no asset.version", `"version": "2.0"`, ""},
	{`requires the extension "ACME_bend"`, `[]`, `["ACME_bend"]`},
	{"there is no scene 1", `"scene": 0`, `"scene": 1`},
	{"scene 0: there is no node -1", `"nodes": [0]`, `"nodes": [-1]`},
	{"lists node 0 twice", `"nodes": [0]`, `"nodes": [0, 0]`},
	{"node 1 as a root, and again below node 0", `"nodes": [0]`, `"nodes": [1, 0]`},
	{"node 0: children: there is no node 3", `[1]`, `[3]`},
	{"node 1 has two parents", `"name": "spare"`, `"children": [1]`},
	{"node 0 is its own ancestor", `"mesh": 0`, `"children": [0]`},
	{"node 2 is its own ancestor", `"name": "spare"`, `"children": [2]`},
	{"node 2 is not an object", `{"name": "spare"}`, `null`},
	{"node 1: there is no mesh 1", `"mesh": 0`, `"mesh": 1`},
	{"node 1: mesh cannot be this number 0.5", `"mesh": 0`, `"mesh": 0.5`},
	{"scale has 2 numbers", `[2, 2, 2]`, `[2, 2]`},
	{"null in its scale", `[2, 2, 2]`, `[2, null, 2]`},
	{"node 0: its transform holds 1e+39", `[2, 2, 2]`, `[2, 1e39, 2]`},
	{"node 1: its world transform or bounds reach", `[2, 2, 2]`, `[2, 1e18, 2]`},
	{"rotation is all zeros", `"scale": [2, 2, 2]`, `"rotation": [0, 0, 0, 0]`},
	{"by columns", `"scale": [2, 2, 2]`, `"matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]`},
	{"a matrix, and also", `"scale"`, `"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1], "scale"`},
	{"it drives node 1, whose matrix", `"mesh": 0`, `"mesh": 0, "matrix": [1,1,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]`},
	{"primitive 0 is not an object", `{"attributes": {"POSITION": 0}}`, `null`},
	{"accessor 1 is SCALAR, and must be VEC3", `"POSITION": 0`, `"POSITION": 1`},
	{"is above its max", `[6, 8, 0]`, `[6, 8, -1]`},
	{"need 3 numbers", `[6, 8, 0]`, `[6, 8]`},
	{"past the limit of 67108864", `9, "min": [0, 0, 0]`, `4000000000000000000`},
	{"no min and max, and KHR_draco", `, "min": [0, 0, 0]`, "", `"attributes"`, `"extensions": {"KHR_draco_mesh_compression": {}}, "attributes"`},
	{"accessor 0: 5124 is not a componentType", `5126`, `5124`},
	{"accessor 0: its count is -9", `"count": 9`, `"count": -9`},
	{"accessor 0: 9 elements from byte 0 on do not fit", `"count": 9`, `"count": 9, "bufferView": 0`},
	{"accessor 2: 2 elements from byte -8", `"byteOffset": 8`, `"byteOffset": -8`},
	{"byteStride of 8", `"buffer": 0`, `"buffer": 0, "byteStride": 8`},
	{"do not fit", `"buffer": 0`, `"buffer": 0, "byteStride": 9223372036854775807`},
	{"buffer view 0: 48 bytes from 9223372036854775807", `"buffer": 0`, `"buffer": 0, "byteOffset": 9223372036854775807`},
	{"accessor 2: element 1 holds NaN", `"byteOffset": 8`, `"byteOffset": 24`},
	{"sparse index 64 is past", `"byteOffset": 8`, `"sparse": {"count": 1, "indices": {"bufferView": 0, "byteOffset": 7, "componentType": 5121}, "values": {"bufferView": 0}}`},
	{"sparse count is 3", `"byteOffset": 8`, `"sparse": {"count": 3}`},
	{"must increase, but 1 follows 3", `"max": [2]`, `"byteOffset": 32`},
	{"need 6 values, but accessor 2 has 2", `"input"`, `"interpolation": "CUBICSPLINE", "input"`},
	{`"BEZIER" is not an interpolation`, `"input"`, `"interpolation": "BEZIER", "input"`},
	{"needs an input", `"input": 1,`, ""},
	{"there is no sampler 1", `"sampler": 0`, `"sampler": 1`},
	{"channel 0: there is no node 9", `"node": 1`, `"node": 9`},
	{`"position" is not a path`, `"translation"`, `"position"`},
	{"keyframe 0: its rotation is all zeros", `"translation"`, `"rotation"`, `"output": 2`, `"output": 3`},
	{"two channels for the translation of node 1", `"channels": [`, `"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}, `},
	{"node 1: there is no skin 0", `"mesh": 0`, `"mesh": 0, "skin": 0`, `"POSITION": 0`, skinnedVertices},
	skinned("skin 0: it has no joints", `"joints": []`),
	skinned("skin 0: joint 1: there is no node 7", `"joints": [2, 7]`),
	skinned("accessor 2 is VEC3, and must be MAT4", `"joints": [2], "inverseBindMatrices": 2`),
	skinned("2 joints, but only 1 inverse bind", `"joints": [2, 0], "inverseBindMatrices": 3`, `"JOINTS_0": 3, "WEIGHTS_0": 3`, `"JOINTS_0": 4, "WEIGHTS_0": 4`,
		`{"type": "VEC4"`, `{"type": "MAT4", "componentType": 5126, "count": 1}, {"type": "VEC4"`),
	skinned("both JOINTS_1 and WEIGHTS_1", `"joints": [2]`, `"JOINTS_0"`, `"JOINTS_1": 3, "JOINTS_0"`),
	skinned("accessor 3 has 2 elements, but there are 9 positions", `"joints": [2]`, `"POSITION": 2`, `"POSITION": 0`),
	skinned("follows joint 8, but its skin has 1 joints", `"joints": [2]`, `"count": 2}`, `"count": 2, "bufferView": 0}`),
	{"2 morph weights, but its mesh has 1 targets", `"mesh": 0`, `"mesh": 0, "weights": [1, 1]`, `"attributes"`, `"targets": [{"POSITION": 0}], "attributes"`},
	{"need 4 values, but accessor 1 has 2", `"attributes"`, `"targets": [{"POSITION": 0}, {}], "attributes"`, `"translation"`, `"weights"`, `"output": 2`, `"output": 1`},
	{"differ in their counts", `"mesh": 0`, instanced(`"TRANSLATION": 0, "SCALE": 2`)},
	{"instance 0: its rotation", `"mesh": 0`, instanced(`"ROTATION": 3`)},
	{"3000000000 instances", `"mesh": 0`, instanced(`"TRANSLATION": 0`), `"count": 9`, `"count": 3000000000`},
	{"compressed with EXT_meshopt_compression", `[]`, `[], "extensionsUsed": ["EXT_meshopt_compression"]`, `"uri": "data.bin", `, "",
		`"buffer": 0`, `"buffer": 0, "extensions": {"EXT_meshopt_compression": {}}`},
	{"neither a uri nor a GLB chunk", `"uri": "data.bin", `, ""},
	{`"data.bin": it is cut short: it has 48 of its 2000000000 bytes`, `48}]}`, `2000000000}]}`},
	{"limit of 2 GiB", `48}]}`, `9223372036854775807}]}`},
	{`buffer 0: "gone.bin": `, "data.bin", "gone.bin"},
	{"not a regular file", "data.bin", "."},
	{"base64 in its data URI is damaged", "data.bin", "data:;base64," + strings.Repeat("*", 64)},
	{"it has 3 of its 48 bytes", "data.bin", "data:;base64,AAAA"},
}

func TestFaultsAreNamed(t *testing.T) {
	for _, fault := range faults {
		refused(t, write(t, edit(t, fault[1:]...)), fault[0])
	}
	whole := glb(edit(t, `"uri": "data.bin", `, ""))
	for want, text := range map[string]string{
		"neither GLB nor sound JSON": "solid cube",
		"it is empty":                "",
		"cut short":                  whole[:len(whole)-1],
		"GLB version 1":              whole[:4] + "\x01" + whole[5:],
		"chunk at byte 12 runs past": whole[:15] + "\xff" + whole[16:],
		"unpack it":                  "PK\x03\x04",
		"2000001 objects":            strings.Repeat("{", maxObjects+1),
	} {
		refused(t, write(t, text), want)
	}
	large := write(t, sound)
	must(t, os.Truncate(large, maxJSONBytes+1))
	refused(t, large, "limit of 256 MiB")
	refused(t, filepath.Dir(large), "not a regular file")

	full := errors.New("no room")
	if _, err := Load(write(t, sound), Options{CheckMemory: func(int) error { return full }}); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestAChainMayBeAsDeepAsTheScenes(t *testing.T) {
	chain := func(depth int) string {
		var nodes strings.Builder
		for child := 4; child < depth+2; child++ {
			fmt.Fprintf(&nodes, `, {"children": [%d]}`, child)
		}
		return edit(t, `[1]`, `[3]`, `"spare"}`, `"spare"}`+nodes.String()+`, {"mesh": 0}`)
	}
	if got := len(load(t, chain(64), "").Parts); got != 64 {
		t.Errorf("got %d parts", got)
	}
	refused(t, write(t, chain(65)), "node 66: it makes a chain 65 deep, and the limit is 64")
}

func TestNothingIsReadOutsideTheFolder(t *testing.T) {
	path := write(t, sound)
	folder := filepath.Dir(path)
	outside := filepath.Join(folder, "..", "outside.bin")
	try := func(uri, want string) {
		must(t, os.WriteFile(path, []byte(edit(t, `"data.bin"`, strconv.Quote(uri))), 0o666))
		if refused(t, path, want); Includes(path) != nil {
			t.Errorf("%s leads to %s", uri, Includes(path))
		}
	}
	for _, uri := range []string{"../outside.bin", "%2e%2e%2Foutside.bin", `..\outside.bin`, "a/../../outside.bin", outside, "file://" + filepath.ToSlash(outside)} {
		try(uri, "outside the model's folder")
	}
	if err := errors.Join(os.Symlink("../outside.bin", filepath.Join(folder, "link.bin")), os.Symlink("..", filepath.Join(folder, "up"))); err != nil {
		t.Skip("there are no symbolic links:", err)
	}
	try("link.bin", "escapes")
	try("up/outside.bin", "escapes")
}

// What loads must be fit for a scene.
func FuzzLoad(f *testing.F) {
	f.Add(sound)
	f.Add(glb(edit(f, `"uri": "data.bin", `, "", `"mesh": 0`, instanced(`"SCALE": 2`))))
	for _, fault := range faults {
		f.Add(edit(f, fault[1:]...))
	}
	f.Fuzz(func(t *testing.T, text string) {
		model, err := Load(write(t, text), Options{CheckMemory: func(bytes int) error {
			if bytes > 1<<24 {
				return errors.New("that would slow the search")
			}
			return nil
		}})
		if err != nil {
			return
		}
		for i, p := range model.Parts {
			if m := p.matrix(); p.Parent >= i || p.Mesh >= model.Meshes || !(p.Bounds.Radius >= 0) || math.IsNaN(m.Det()) {
				t.Errorf("part %d is %+v", i, p)
			}
		}
		values := sample(model, 0.7).Values
		for i, c := range model.Mix(model.Loaded).Channels {
			if v := values[i]; model.Parts[c.Part].Node == None || math.IsNaN(float64(v.Len())) {
				t.Errorf("%+v gives %v", c, v)
			}
		}
	})
}
