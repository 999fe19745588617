package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/scenarios/internal/keyfile"
	"github.com/throng/throng/scenarios/internal/rts"
)

const (
	versionKey  = "version"
	scenarioKey = "scenario"
	fileVersion = 1
)

// Load returns the configuration of a built-in scenario, or else reads a scenario file.
func Load(nameOrPath string) (Config, error) {
	if findBuiltin(nameOrPath) != nil {
		return loadBuiltin(nameOrPath)
	}
	file, err := os.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("%q is neither a file nor a built-in scenario (%s)", nameOrPath, strings.Join(Builtins(), ", "))
	} else if err != nil {
		return Config{}, err
	}
	entries, err := keyfile.Read(nameOrPath, file)
	if err = errors.Join(err, file.Close()); err != nil {
		return Config{}, err
	}
	return scenarioFile{nameOrPath, entries}.config()
}

type scenarioFile struct {
	path    string
	entries []keyfile.Entry
}

func (f scenarioFile) fault(e keyfile.Entry, err error) error {
	if errors.As(err, new(placed)) { // it came from an item of a list
		return err
	}
	return placed{fmt.Errorf("%s:%d: %q: %w", f.path, e.Line, e.Key, err)}
}

// A placed error has its file and line already.
type placed struct{ error }

func (p placed) Unwrap() error { return p.error }

func (f scenarioFile) config() (Config, error) {
	version, err := f.required(versionKey, "version: 1")
	if err != nil {
		return Config{}, err
	}
	if _, err := parseWhole(version.Value, fileVersion, fileVersion); err != nil {
		return Config{}, f.fault(version, fmt.Errorf("this throng reads version %d, not %q", fileVersion, version.Value))
	}
	scenario, err := f.required(scenarioKey, "scenario: "+builtins[0].name)
	if err != nil {
		return Config{}, err
	}
	c, err := loadBuiltin(strings.ToLower(scenario.Value))
	if err != nil {
		return Config{}, f.fault(scenario, err)
	}

	var errs []error
	for i, e := range f.entries {
		errs = append(errs, f.apply(&c, e, f.entries[:i]))
	}
	for _, path := range []*string{&c.own.file, &c.own.mapFile} {
		if *path != "" {
			*path = f.beside(*path)
		}
	}
	c.inputs = append(c.inputs, f.path)
	return c, errors.Join(errs...)
}

// beside resolves the path of an input that the file names.
func (f scenarioFile) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.path), path)
}

// required finds a key, or blames the one that was meant to be it.
func (f scenarioFile) required(key, example string) (keyfile.Entry, error) {
	if at := slices.IndexFunc(f.entries, func(e keyfile.Entry) bool { return e.Key == key }); at >= 0 {
		if e := f.entries[at]; e.Err != nil {
			return e, f.fault(e, e.Err)
		}
		return f.entries[at], nil
	}
	for _, e := range f.entries {
		if nearest(e.Key, keysOf(settings)) == key {
			return e, f.fault(e, unknownKey(key))
		}
	}
	return keyfile.Entry{}, fmt.Errorf("%s:1: the key %q is missing: add a line such as `%s`", f.path, key, example)
}

func (f scenarioFile) apply(c *Config, e keyfile.Entry, before []keyfile.Entry) (err error) {
	switch err = repeated(e, before); {
	case err != nil, e.Key == versionKey, e.Key == scenarioKey:
	case e.Key == buffersKey:
		c.Buffers, err = readList(f, e, bufferParts)
	case e.Key == passesKey:
		c.Passes, err = readList(f, e, func(p *compute.Pass) []part { return f.passParts(c, p) })
	case c.own.battle != nil && e.Key == unitTypesKey:
		c.own.battle.Types, err = f.readUnitTypes(e)
	case c.own.battle != nil && e.Key == factionsKey:
		c.own.battle.Factions, err = readList(f, e, f.factionParts)
	default:
		var s setting
		if s, err = c.find(e.Key); err == nil {
			err = text(s.bind(c))(e)
		}
	}
	if err != nil {
		return f.fault(e, err)
	}
	return nil
}

func repeated(e keyfile.Entry, before []keyfile.Entry) error {
	for _, earlier := range before {
		if flagName(earlier.Key) == flagName(e.Key) {
			return fmt.Errorf("the key is set on line %d too", earlier.Line)
		}
	}
	return nil
}

// Template returns a commented scenario file with a built-in scenario's defaults.
func Template(scenario string) (string, error) {
	c, err := loadBuiltin(scenario)
	if err != nil {
		return "", err
	}
	var file strings.Builder
	fmt.Fprintf(&file, "# %s\n# Run this file with `throng run FILE`. Flags override it.\n", findBuiltin(scenario).about)
	fmt.Fprintf(&file, "%s: %d\n%s: %s\n", versionKey, fileVersion, scenarioKey, scenario)
	for _, s := range c.settings() {
		fmt.Fprintf(&file, "\n# %s%s\n", strings.ToUpper(s.help[:1]), s.help[1:])
		if v := s.bind(&c).get(); v != "" {
			fmt.Fprintf(&file, "%s: %s\n", s.key(), v)
		} else {
			fmt.Fprintf(&file, "# %s: %s\n", s.key(), s.argument)
		}
	}
	if c.own.battle != nil {
		file.WriteString(rts.Template)
	}
	return file.String() + passesTemplate, nil
}
