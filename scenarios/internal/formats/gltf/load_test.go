package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
)

const sound = `{"asset": {"version": "2.0"}, "extensionsRequired": [], "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"children": [1], "scale": [2, 2, 2]}, {"mesh": 0}, {"name": "spare"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
"accessors": [{"type": "VEC3", "componentType": 5126, "count": 9, "min": [0, 0, 0], "max": [6, 8, 0]},
	{"type": "SCALAR", "componentType": 5126, "count": 2, "bufferView": 0, "max": [2]},
	{"type": "VEC3", "componentType": 5126, "count": 2, "bufferView": 0, "byteOffset": 8},
	{"type": "VEC4", "componentType": 5126, "count": 2}],
"bufferViews": [{"buffer": 0, "byteLength": 48}],
"buffers": [{"uri": "data.bin", "byteLength": 48}]}`

// data has two times, two translations, and then numbers for the faults to reach.
var data, _ = binary.Append(nil, binary.LittleEndian, []float32{0, 2, 0, 0, 0, 4, 6, 8, 3, 1, float32(math.NaN()), 0})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// edit takes pairs of old and new text.
func edit(t testing.TB, pairs ...string) string {
	t.Helper()
	text := sound
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the file has no %s", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// write puts the data beside the file, and also outside its folder.
func write(t *testing.T, text string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "model")
	path := filepath.Join(folder, "m.gltf")
	must(t, errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(path, []byte(text), 0o666),
		os.WriteFile(filepath.Join(folder, "data.bin"), data, 0o666), os.WriteFile(filepath.Join(folder, "..", "outside.bin"), data, 0o666)))
	return path
}

func glb(text string) string {
	word := binary.LittleEndian.AppendUint32
	file := word(word(word([]byte("glTF"), 2), uint32(28+len(text)+len(data))), uint32(len(text)))
	return string(word(append(file, "JSON"+text...), uint32(len(data)))) + "BIN\x00" + string(data)
}

func load(t *testing.T, text, animation string) *Model {
	t.Helper()
	model, err := Load(write(t, text), Options{Animation: animation})
	must(t, err)
	return model
}

// sample plays all that was loaded.
func sample(model *Model, seconds float64) (s Sample) {
	model.Mix(model.Loaded).Sample(Time{seconds, true}, &s)
	return s
}

func TestOtherSpellingsGiveTheSameModel(t *testing.T) {
	want := load(t, sound, "")
	if len(want.Parts) != 2 || want.Parts[1].Bounds.Radius != 5 || want.High != (mgl32.Vec3{16, 18, 10}) || sample(want, 2.5).Values[0] != (mgl32.Vec4{1, 1.5, 2}) || want.Notes != nil {
		t.Fatalf("got %+v", want)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sound)
	must(t, err)
	for _, text := range []string{
		"\ufeff" + sound, wide, glb(edit(t, `"uri": "data.bin", `, "") + "\x00"),
		edit(t, `"scene": 0,`, ""), edit(t, `"scene": 0, "scenes": [{"nodes": [0]}],`, ""),
		edit(t, `"scene": 0`, `"scene": 0.0`, `"mesh": 0`, `"mesh": 0e0`, `"count": 2`, `"count": 2.0`, `"input": 1`, `"input": 1.0`),
		edit(t, `"name": "spare"`, `"children": [0], "translation": [1, 2, 3]`),
		edit(t, "data.bin", `.\\d%61ta.bin`),
		edit(t, `"scale"`, `"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1], "scale"`),
		edit(t, `"node": 1, "path": "translation"`, `"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/1/translation"}}`),
		edit(t, `[]`, `["KHR_draco_mesh_compression", "KHR_materials_unlit"], "materials": [7]`, `"attributes"`, `"extensions": {"KHR_draco_mesh_compression": {}}, "attributes"`),
		edit(t, `[]`, `["EXT_meshopt_compression"], "extensionsUsed": ["EXT_meshopt_compression"]`, `"count": 9`, `"count": 9, "bufferView": 1`,
			`48}],`, `48}, {"buffer": 1, "byteLength": 108}],`, `48}]}`, `48}, {"byteLength": 108}]}`),
	} {
		if got := load(t, text, ""); !reflect.DeepEqual(got.Parts, want.Parts) || !reflect.DeepEqual(got.Animations, want.Animations) {
			t.Errorf("got %+v from %s", got, text)
		}
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	const second = `}}]}, {"name": "hop", "samplers": [{"input": 1, "output": 2, "interpolation": "STEP"}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],` + "\n\"accessors"
	two := edit(t, "}}]}],\n\"accessors", second)
	for want, text := range map[string]string{
		"a parent outside the scene": edit(t, `"name": "spare"`, `"children": [0]`),
		"no meshes":                  edit(t, `"mesh": 0`, ""),
	} {
		if notes := load(t, text, "").Notes; len(notes) != 1 || !strings.Contains(notes[0], want) {
			t.Errorf("got %q, want %s", notes, want)
		}
	}
	for choice, want := range map[string]float32{"all": 2, "slide": 2, "0": 2, "hop": 0, "1": 0} {
		if got := sample(load(t, two, choice), 1).Values; len(got) != 1 || got[0].X() != want {
			t.Errorf("%s: got %+v", choice, got)
		}
	}
	if _, err := Load(write(t, two), Options{Animation: "2"}); err == nil || !strings.Contains(err.Error(), `no animation "2": it has 0 "slide", 1 "hop"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheHashCoversTheBuffersAndNotTheLayout(t *testing.T) {
	path := write(t, strings.ReplaceAll(sound, "\n", "\r\n  "))
	buffer := filepath.Join(filepath.Dir(path), "data.bin")
	before, err := Load(path, Options{})
	must(t, errors.Join(err, os.WriteFile(buffer, append(slices.Clone(data[:47]), 1), 0o666)))
	after, err := Load(path, Options{})
	must(t, err)
	if !bytes.Equal(before.Hash, load(t, sound, "").Hash) || bytes.Equal(before.Hash, after.Hash) {
		t.Errorf("got %x, and then %x", before.Hash, after.Hash)
	}
	if want := []string{buffer}; !slices.Equal(after.Files, want) || !slices.Equal(Includes(path), want) {
		t.Errorf("got %q and %q", after.Files, Includes(path))
	}
}
