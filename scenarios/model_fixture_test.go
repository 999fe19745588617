package scenarios

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A rig is a model with all that the loader reads. Each array that it is given becomes a buffer view.
type rig struct {
	data  []byte
	views []string
}

func addView[T int8 | uint8 | int16 | uint16 | float32](r *rig, stride int, values ...T) int {
	start := len(r.data)
	r.data, _ = binary.Append(r.data, binary.LittleEndian, values)
	view := fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d, "byteStride": %d}`, start, len(r.data)-start, stride)
	r.views = append(r.views, strings.Replace(view, `, "byteStride": 0`, "", 1))
	r.data = append(r.data, make([]byte, -len(r.data)&3)...)
	return len(r.views) - 1
}

const rigScene = `"asset": {"version": "2.0"},
"extensionsRequired": ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_texture_basisu"],
"images": [{"uri": "../missing.ktx2"}],
"scene": 1, "scenes": [{"nodes": [12]}, {"nodes": [3, 5, 9, 10, 13]}],
"nodes": [
	{"mesh": 0, "translation": [0, 1, 2], "scale": [1, -2, 0.5], "rotation": [0.5, 0.5, -0.5, 0.5]},
	{"mesh": 1, "children": [0], "matrix": [0,2,0,0, 3,0,0,0, 0,0,1,0, 4,5,6,1]},
	{"mesh": 2, "translation": [-1, 0, 0]},
	{"children": [1, 2, 4], "rotation": [0, 0.6, 0, 0.8], "scale": [2, 1, 3]},
	{"name": "a camera, which leads to no mesh"},
	{"mesh": 0, "children": [6], "translation": [7, 0, 0], "scale": [-1, 1, 2],
		"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3, "ROTATION": 4, "SCALE": 5}}}},
	{"mesh": 1, "children": [7], "matrix": [1,0.5,0,0, 0.25,-1,0.75,0, 0.5,0,2,0, 1,2,3,1]},
	{"mesh": 2, "children": [8], "matrix": [-1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,1,1]},
	{"mesh": 0, "matrix": [0,0,2,0, 0,0,0,0, 1,0,0,0, 1,1,1,1]},
	{"mesh": 0, "scale": [0, 0, 0], "translation": [1, 2, 3]},
	{"children": [11]},
	{"mesh": 1, "translation": [0, 0, 4]},
	{"mesh": 0, "name": "in another scene"},
	{"mesh": 2, "children": [14]},
	{"mesh": 0, "translation": [3, 0, 0]}],
"meshes": [
	{"primitives": [{"attributes": {"POSITION": 0}}]},
	{"primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 1}}]},
	{"primitives": [{"attributes": {"POSITION": 2}}]}],
"animations": [
	{"name": "linear", "samplers": [{"input": 6, "output": 7}, {"input": 6, "output": 4}, {"input": 6, "output": 5}],
		"channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}, {"sampler": 1, "target": {"node": 3, "path": "rotation"}},
			{"sampler": 2, "target": {"node": 9, "path": "scale"}}, {"sampler": 1, "target": {"node": 5, "path": "rotation"}}]},
	{"name": "step", "samplers": [{"input": 6, "output": 7, "interpolation": "STEP"}, {"input": 6, "output": 4, "interpolation": "STEP"},
			{"input": 6, "output": 5, "interpolation": "STEP"}, {"input": 8, "output": 9, "interpolation": "CUBICSPLINE"}],
		"channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}, {"sampler": 1, "target": {"node": 10, "path": "rotation"}},
			{"sampler": 2, "target": {"node": 11, "path": "scale"}}, {"sampler": 3, "target": {"node": 4, "path": "scale"}}]},
	{"name": "spline", "samplers": [{"input": 8, "output": 9, "interpolation": "CUBICSPLINE"}, {"input": 8, "output": 10, "interpolation": "CUBICSPLINE"}],
		"channels": [{"sampler": 0, "target": {"node": 13, "path": "translation"}}, {"sampler": 1, "target": {"node": 13, "path": "rotation"}},
			{"sampler": 0, "target": {"node": 14, "path": "scale"}}]}]`

func (r *rig) accessors() string {
	dense := func(kind string, component, count, view int, more string) string {
		return fmt.Sprintf(`{"type": %q, "componentType": %d, "count": %d, "bufferView": %d%s}`, kind, component, count, view, more)
	}
	const normalized = `, "normalized": true`
	interleaved := addView[float32](r, 24, 1, 0, 0, 1, 1, 1, 0, 5, 0, 0, 0, 0, 0, -2, 9, -2, 0.5, 3)
	return strings.Join([]string{
		dense("VEC3", 5126, 2, addView[float32](r, 0, -1, 0, 2, 1, 4, 3), `, "min": [-1, 0, 2], "max": [1, 4, 3]`),
		dense("VEC3", 5122, 2, addView[int16](r, 8, -32768, -16000, 0, 0, 100, 0, 32767, 0), normalized+`, "min": [-32768, -16000, 0], "max": [100, 0, 32767]`),
		dense("VEC3", 5121, 2, addView[uint8](r, 4, 255, 0, 51, 9, 0, 102, 0, 9), normalized),
		dense("VEC3", 5126, 3, interleaved, ""),
		// The second is more than half a turn from the first, so the short way is the other.
		dense("VEC4", 5122, 3, addView[int16](r, 0, 0, 0, 0, 32767, 0, 19660, 0, -26214, 16384, -16384, 16384, -16384), normalized),
		dense("VEC3", 5126, 3, interleaved, `, "byteOffset": 12`),
		dense("SCALAR", 5126, 3, addView[float32](r, 0, 0.25, 0.75, 2), ""),
		fmt.Sprintf(`{"type": "VEC3", "componentType": 5126, "count": 3, "sparse": {"count": 2, "indices": {"bufferView": %d, "componentType": 5123}, "values": {"bufferView": %d}}}`,
			addView[uint16](r, 0, 0, 2), addView[float32](r, 0, 1, 2, 3, -8, 0, 4)),
		dense("SCALAR", 5126, 2, addView[float32](r, 0, 0, 2.5), ""),
		dense("VEC3", 5126, 6, addView[float32](r, 0, 9, 9, 9, 1, 1, 1, 3, -2, 0.5, -1, 4, 2, 2, 3, -1, 7, 7, 7), ""),
		dense("VEC4", 5120, 6, addView[int8](r, 0, 9, 9, 9, 9, 0, 0, 0, 127, 100, 0, -128, 0, 0, 50, 0, 20, 0, 90, 0, 90, 7, 7, 7, 7), normalized),
	}, ",\n")
}

// writeRig stores it in one of three forms: external, embedded or glb.
func writeRig(t *testing.T, form string) string {
	r, folder := new(rig), t.TempDir()
	accessors, uri := r.accessors(), ""
	switch form {
	case "external":
		uri = `, "uri": "./the%20data/r%C3%ADg.bin"`
		must(t, os.Mkdir(filepath.Join(folder, "the data"), 0o777))
		must(t, os.WriteFile(filepath.Join(folder, "the data", "ríg.bin"), r.data, 0o666))
	case "embedded":
		uri = `, "uri": "data:application/gltf-buffer;base64,` + base64.StdEncoding.EncodeToString(r.data) + `"`
	}
	text := fmt.Appendf(nil, `{%s, "accessors": [%s], "bufferViews": [%s], "buffers": [{"byteLength": %d%s}]}`, rigScene, accessors, strings.Join(r.views, ","), len(r.data), uri)
	path := filepath.Join(folder, "rig.gltf")
	if form == "glb" {
		text, path = append(text, "   "[:-len(text)&3]...), filepath.Join(folder, "rig.glb")
		word := binary.LittleEndian.AppendUint32
		file := word(word(word([]byte("glTF"), 2), uint32(28+len(text)+len(r.data))), uint32(len(text)))
		text = fmt.Appendf(word(fmt.Appendf(file, "JSON%s", text), uint32(len(r.data))), "BIN\x00%s", r.data)
	}
	must(t, os.WriteFile(path, text, 0o666))
	return path
}
