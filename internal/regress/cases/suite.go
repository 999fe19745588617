package cases

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/regress/metric"
)

//go:embed *.yaml
var builtins embed.FS

const extension = ".yaml"

// Builtins names the built-in suites.
func Builtins() (names []string) {
	files, _ := fs.Glob(builtins, "*") // the pattern is good
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, extension))
	}
	return names
}

// Source is a built-in suite's file.
func Source(name string) (string, bool) {
	text, err := builtins.ReadFile(name + extension)
	return string(text), err == nil
}

// A Selection says which cases to run.
type Selection struct {
	Suite   string   // a built-in's name, or a file
	Flags   []Flag   // these override the suite's, in each case whose scenario takes them
	Metrics []string // as do these
	Limits  []string // as in "frame_ms:p99<16.6"; they join the suite's, and replace those on the same figure
	Shard   string   // I/N; empty for the whole suite

	// Takes reports whether a scenario has a flag. If it is nil, all do.
	Takes func(scenario, flag string) bool
	// Check, if set, finds a bad scenario or flag before anything has run.
	Check func(scenario string, flag Flag) error
	// Reads, if set, lists all that a scenario reads when these flags name its files.
	Reads func(scenario string, flags []Flag) []string
	// Writes, if set, returns the flags that would send a case's outputs to a folder, all but its CSV and JSON.
	Writes func(scenario string, flags []Flag, folder string) []Flag
	// Outputs, if set, lists the files that Writes would move.
	Outputs func(scenario string, flags []Flag) []string
	// Seeds, if set, returns those that a case fights as a batch of battles, or nil if it is a single run.
	Seeds func(scenario string, flags []Flag) *Seeds
	// InputFlags are those that name files, which lie beside the suite. If it is nil, they are the built-in scenarios'.
	InputFlags []string
}

// A Suite is a list of cases.
type Suite struct {
	Name   string
	Cases  []Case // of every shard
	Shard  Shard
	Repeat int      // runs of each case in a sweep
	Inputs []string // the files that it is made of, and those that they lead to

	file       keyfile.File
	inputFlags []string
	writes     func(scenario string, flags []Flag, folder string) []Flag
	outputs    func(scenario string, flags []Flag) []string
}

// Load reads a suite.
func Load(selection Selection) (*Suite, error) {
	shard, err := ParseShard(selection.Shard)
	if err != nil {
		return nil, err
	}
	s := &Suite{Name: selection.Suite, Shard: shard, inputFlags: selection.InputFlags, writes: selection.Writes, outputs: selection.Outputs}
	if s.inputFlags == nil {
		s.inputFlags = []string{"file", "map", "world"}
	}
	if text, ok := Source(s.Name); ok {
		s.file, err = keyfile.Read(s.Name, strings.NewReader(text))
	} else if s.file, err = keyfile.Open(s.Name); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q is neither a file nor a built-in suite (%s)", s.Name, strings.Join(Builtins(), ", "))
	} else {
		s.Inputs = []string{s.Name}
	}
	if err != nil {
		return nil, err
	}
	if err := s.expand(selection); err != nil {
		return nil, err
	}
	if selection.Seeds != nil {
		if err := s.planBatches(selection.Seeds); err != nil {
			return nil, err
		}
	}
	s.Repeat = cmp.Or(s.Repeat, defaultRepeat)
	if selection.Reads != nil {
		s.followInputs(selection.Reads)
	}
	return s, nil
}

func (s *Suite) followInputs(reads func(string, []Flag) []string) {
	var asked [][]Flag
	for _, c := range s.Cases {
		var flags []Flag
		for i, f := range c.Flags {
			if i == 0 || s.namesInput(f) {
				flags = append(flags, Flag{Name: f.Name, Value: s.resolve(f)})
			}
		}
		if slices.ContainsFunc(asked, func(other []Flag) bool { return slices.Equal(other, flags) }) {
			continue
		}
		asked = append(asked, flags)
		for _, path := range reads(flags[0].Value, flags[1:]) {
			if !slices.Contains(s.Inputs, path) {
				s.Inputs = append(s.Inputs, path)
			}
		}
	}
}

func (s *Suite) namesInput(f Flag) bool {
	return slices.Contains(s.inputFlags, f.Name) || f.Name == ScenarioKey && strings.ContainsAny(f.Value, "./")
}

func (s *Suite) resolve(f Flag) string {
	if s.namesInput(f) {
		return s.file.Beside(f.Value)
	}
	return f.Value
}

// Arguments are those that run a case.
func (s *Suite) Arguments(c Case) []string {
	arguments := []string{"run", s.resolve(c.Flags[0])}
	for _, f := range c.RunFlags()[1:] {
		if isPath(f.Name) {
			f.Name = "set=" + f.Name
		}
		arguments = append(arguments, "--"+f.Name+"="+s.resolve(f))
	}
	return arguments
}

// ArgumentsInto are those that run a case with its outputs in a folder, so that no run overwrites another's.
func (s *Suite) ArgumentsInto(c Case, folder string) []string {
	if s.writes == nil {
		return s.Arguments(c)
	}
	moved := s.writes(s.resolve(c.Flags[0]), c.Flags[1:], folder)
	c.Flags = slices.DeleteFunc(slices.Clone(c.Flags), func(f Flag) bool {
		return slices.ContainsFunc(moved, func(other Flag) bool { return other.Name == f.Name })
	})
	c.Flags = append(c.Flags, moved...)
	return s.Arguments(c)
}

// CheckOutputsDiffer is for runs that have no folder of their own. It refuses two cases of the shard that write one file.
func (s *Suite) CheckOutputsDiffer() error {
	if s.outputs == nil {
		return nil
	}
	writers := map[string]string{}
	for _, c := range s.Shard.Of(s.Cases) {
		for _, path := range s.outputs(s.resolve(c.Flags[0]), c.Flags[1:]) {
			path = filepath.Clean(path)
			if earlier, isTaken := writers[path]; isTaken && earlier != c.Name {
				return fmt.Errorf("the cases %s and %s would both write %s", earlier, c.Name, path)
			}
			writers[path] = c.Name
		}
	}
	return nil
}

// Plan hashes the cases, the files that they name, and whatever else must stay the same for results
// to belong together. The device is left out, since each shard may choose its own, and so are the
// metrics and limits, which change no run.
func (s *Suite) Plan(more ...string) (string, error) {
	hash := sha256.New()
	for _, c := range s.Cases {
		c.Choice, c.Limits = metric.Choice{}, nil
		c.Flags = slices.DeleteFunc(slices.Clone(c.Flags), func(f Flag) bool { return f.Name == DeviceFlag && !f.Axis })
		if err := json.NewEncoder(hash).Encode(c); err != nil {
			return "", err
		}
	}
	for _, path := range s.Inputs {
		if path != s.Name {
			if err := HashFile(hash, path); err != nil {
				return "", err
			}
		}
	}
	fmt.Fprintf(hash, "%q", more)
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}

// Judged spells each case's metrics and limits.
func (s *Suite) Judged() string {
	var text []byte
	for _, c := range s.Cases {
		text = fmt.Append(text, c.Named(), c.Limits)
	}
	return string(text)
}

// HashFile adds a file's contents to a hash.
func HashFile(hash io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(hash, file)
	return errors.Join(err, file.Close())
}
