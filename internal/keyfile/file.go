package keyfile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// VersionKey says which version of its format a file follows.
const VersionKey = "version"

// A File is the entries of a YAML file, in its order.
type File struct {
	Path    string
	Entries []Entry
}

// Open reads the file at a path.
func Open(path string) (File, error) {
	f, _, err := Load(path, maxBytes)
	return f, err
}

// Read is Open for a file that is not on disk.
func Read(name string, source io.Reader) (File, error) {
	entries, err := read(name, source, maxBytes)
	return File{name, entries}, err
}

// Fault gives an error an entry's file, line and key, unless it has a place already.
func (f File) Fault(e Entry, err error) error {
	if err == nil || errors.As(err, new(placed)) {
		return err
	}
	return placed{f.Path, e.Line, e.Key, err}
}

type placed struct {
	path  string
	line  int
	key   string
	cause error
}

func (p placed) Error() string { return fmt.Sprintf("%s:%d: %q: %v", p.path, p.line, p.key, p.cause) }

func (p placed) Unwrap() error { return p.cause }

// Unplaced takes the file and line off an error, for text that came from no file.
func Unplaced(err error) error {
	switch p, ok := errors.AsType[placed](err); {
	case !ok:
		return err
	case p.key == "":
		return p.cause
	default:
		return fmt.Errorf("%q: %w", p.key, p.cause)
	}
}

// Beside resolves the path of an input that the file names.
func (f File) Beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}

// Required finds a key, or blames the entry that is nearer to it than to any other of the keys.
func (f File) Required(key, example string, keys []string) (Entry, error) {
	if at := slices.IndexFunc(f.Entries, func(e Entry) bool { return e.Key == key }); at >= 0 {
		return f.Entries[at], f.Fault(f.Entries[at], f.Entries[at].Err)
	}
	for _, e := range f.Entries {
		if Nearest(e.Key, keys) == key {
			return e, f.Fault(e, UnknownKey(e.Key, keys))
		}
	}
	return Entry{}, fmt.Errorf("%s:1: the key %q is missing: add a line such as `%s`", f.Path, key, example)
}

// CheckVersion requires a version. The keys are all that the file may hold.
func (f File) CheckVersion(version int, keys []string) error {
	e, err := f.Required(VersionKey, fmt.Sprintf("%s: %d", VersionKey, version), keys)
	if got, _ := strconv.ParseFloat(e.Value, 64); err == nil && got != float64(version) {
		return f.Fault(e, fmt.Errorf("this throng reads version %d, not %q", version, e.Value))
	}
	return err
}

// UnknownKey suggests a known key that is near, or else lists them.
func UnknownKey(key string, known []string) error {
	if near := Nearest(key, known); near != "" {
		return fmt.Errorf("unknown key; did you mean %q?", near)
	}
	return fmt.Errorf("unknown key; the keys here are %s", strings.Join(known, ", "))
}

// Nearest is empty unless some key is a slip of the word: off in at most a third of its letters, or
// two letters swapped, or with more to it, as in num_actors.
func Nearest(word string, among []string) (best string) {
	word = strings.ToLower(word)
	least := 2*max(len(word)/3, 1) + 2 // in half edits
	for _, key := range among {
		score := 2 * levenshtein.ComputeDistance(word, key)
		swapped := score == 4 && slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(key))))
		if swapped || min(len(word), len(key)) > 3 && (strings.Contains(key, word) || strings.Contains(word, key)) {
			score = min(score, 3)
		}
		if score < least {
			best, least = key, score
		}
	}
	return best
}

// Repeated refuses a key that an earlier entry has too. In keys, - and _ are alike.
func Repeated(e Entry, before []Entry) error {
	for _, earlier := range before {
		if strings.ReplaceAll(earlier.Key, "_", "-") == strings.ReplaceAll(e.Key, "_", "-") {
			return fmt.Errorf("the key is set on line %d too", earlier.Line)
		}
	}
	return nil
}
