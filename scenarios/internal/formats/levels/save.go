package levels

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/internal/formats/pack"
)

// Save writes a world file and its levels, all or none. They are written to a folder of their own,
// whose renaming commits them, and are then moved into place. Until that is done, Read looks there first.
func Save(path string, m pack.Manifest, records []pack.Record) (err error) {
	files, err := format(filepath.Base(path), m, records)
	if err != nil {
		return err
	}
	if err := moveIntoPlace(path); err != nil {
		return err
	}
	if err := stage(path, files); err != nil {
		return err
	}
	return moveIntoPlace(path)
}

func stagingFolder(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".saved")
}

func stage(path string, files map[string]*bytes.Buffer) (err error) {
	draft, err := output.NewScratch(filepath.Dir(path), ".saving-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, draft.Close()) }()
	for name, text := range files {
		old, err := os.Stat(filepath.Join(filepath.Dir(path), name))
		if err == nil && !old.Mode().IsRegular() {
			return fmt.Errorf("%s is in the way, and is not a file", filepath.Join(filepath.Dir(path), name))
		}
		write := func(file *os.File) error {
			_, err := text.WriteTo(file)
			return err
		}
		if err := output.WriteDraft(filepath.Join(draft.Path, name), old, write); err != nil {
			return err
		}
	}
	return draft.Rename(stagingFolder(path))
}

func moveIntoPlace(path string) error {
	staged := stagingFolder(path)
	entries, err := os.ReadDir(staged)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		err = cmp.Or(err, move(filepath.Join(staged, entry.Name()), filepath.Join(filepath.Dir(path), entry.Name())))
	}
	return cmp.Or(err, os.Remove(staged))
}

// move writes through a link, which may lead to another file system.
func move(from, to string) error {
	if _, err := os.Readlink(to); err != nil {
		return os.Rename(from, to)
	}
	text, err := os.ReadFile(from)
	if err == nil {
		err = output.WriteFile(to, text)
	}
	if err != nil {
		return err
	}
	return os.Remove(from)
}

// format returns each file's text, by its name.
func format(name string, m pack.Manifest, records []pack.Record) (map[string]*bytes.Buffer, error) {
	files := map[string]*bytes.Buffer{}
	for _, level := range m.Levels {
		if err := checkLevelName(level); err != nil {
			return nil, err
		}
		files[level+extension] = bytes.NewBufferString(fmt.Sprintf("version: %d\n", fileVersion))
	}
	slices.SortFunc(records, func(a, b pack.Record) int {
		return cmp.Or(cmp.Compare(levelOf(a.Path), levelOf(b.Path)), cmp.Compare(a.Flags&pack.Asset, b.Flags&pack.Asset), cmp.Compare(a.Path, b.Path))
	})
	for i, r := range records {
		file := files[levelOf(r.Path)+extension]
		if file == nil {
			return nil, fmt.Errorf("%s is in none of the world's levels", r.Path)
		}
		if i == 0 || levelOf(r.Path) != levelOf(records[i-1].Path) || r.Is(pack.Asset) != records[i-1].Is(pack.Asset) {
			file.WriteString([]string{"actors:\n", "assets:\n"}[r.Flags&pack.Asset])
		}
		if formatRecord(file, &r); file.Len() > maxLevelBytes {
			return nil, fmt.Errorf("the level %s would be longer than the limit of %d MiB", levelOf(r.Path), maxLevelBytes>>20)
		}
	}
	if files[name] != nil {
		return nil, fmt.Errorf("%s is a level's file: give the world file another name", name)
	}
	files[name] = formatWorld(m)
	return files, nil
}

func formatWorld(m pack.Manifest) *bytes.Buffer {
	file := new(bytes.Buffer)
	fmt.Fprintf(file, "version: %d\ncell_size: %v\nlevels: %s\n", fileVersion, m.CellSize, list(m.Roots, scalar))
	for i, old := range slices.Sorted(maps.Keys(m.Redirects)) {
		if i == 0 {
			file.WriteString("redirects:\n")
		}
		fmt.Fprintf(file, "  %s: %s\n", scalar(old), scalar(m.Redirects[old]))
	}
	return file
}

func formatRecord(file *bytes.Buffer, r *pack.Record) {
	_, name := Split(r.Path)
	fmt.Fprintf(file, "  - name: %s\n", scalar(name))
	line := func(wanted bool, text string) {
		if wanted {
			file.WriteString("    " + text + "\n")
		}
	}
	line(r.GUID != defaultGUID(r.Path), "guid: "+r.GUID.String())
	line(r.Is(pack.Public), "public: true")
	line(r.Is(pack.Static), "static: true")
	line(!r.Is(pack.Asset), "position: "+vector(r.Position[:]))
	for _, pair := range formatPose(r.Pose) {
		line(true, pair)
	}
	line(len(r.Parts) > 0, "primitives:")
	for _, p := range r.Parts {
		pairs := []string{fmt.Sprintf("mesh: %d, radius: %v, position: %s", p.Mesh, p.Radius, vector(p.Position[:]))}
		line(true, "  - {"+strings.Join(append(pairs, formatPose(p.Pose)...), ", ")+"}")
	}
	line(len(r.Refs) > 0, "refs:")
	for _, ref := range r.Refs {
		line(true, fmt.Sprintf("  %s: {%s: %s}", scalar(ref.Name), pack.KindNames[ref.Kind], scalar(ref.Target)))
	}
}

func formatPose(p pack.Pose) (pairs []string) {
	if p.Rotation != [4]float32{} {
		pairs = append(pairs, "rotation: "+vector(p.Rotation[:]))
	}
	if p.Scale != [3]float32{} {
		pairs = append(pairs, "scale: "+vector(p.Scale[:]))
	}
	return pairs
}

func vector[T float32 | float64](values []T) string {
	return list(values, func(v T) string { return fmt.Sprint(v) })
}

func list[T any](values []T, format func(T) string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = format(v)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

var (
	plainText = regexp.MustCompile(`^[/\pL_][\pL\pN_./-]*$`)
	keyword   = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n)$`)
)

// scalar quotes what YAML might take for anything but text. Go's escapes are among YAML's.
func scalar(text string) string {
	if plainText.MatchString(text) && !keyword.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
