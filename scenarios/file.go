package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/scenarios/internal/keyfile"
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
	return fmt.Errorf("%s:%d: %q: %w", f.path, e.Line, e.Key, err)
}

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
		if err := f.apply(&c, e, f.entries[:i]); err != nil {
			errs = append(errs, f.fault(e, err))
		}
	}
	if c.own.file != "" && !filepath.IsAbs(c.own.file) {
		c.own.file = filepath.Join(filepath.Dir(f.path), c.own.file)
	}
	c.source = f.path
	return c, errors.Join(errs...)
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

func (f scenarioFile) apply(c *Config, e keyfile.Entry, before []keyfile.Entry) error {
	for _, earlier := range before {
		if flagName(earlier.Key) == flagName(e.Key) {
			return fmt.Errorf("the key is set on line %d too", earlier.Line)
		}
	}
	if e.Key == versionKey || e.Key == scenarioKey {
		return nil
	}
	s, err := c.find(e.Key)
	if err = cmp.Or(err, e.Err); err != nil {
		return err
	}
	return s.bind(c).set(e.Value)
}

// Template returns a commented scenario file with a built-in scenario's defaults.
func Template(scenario string) (string, error) {
	c, err := loadBuiltin(scenario)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n# Run this file with `throng run FILE`. Flags override it.\n", findBuiltin(scenario).about)
	fmt.Fprintf(&text, "%s: %d\n%s: %s\n", versionKey, fileVersion, scenarioKey, scenario)
	for _, s := range c.settings() {
		fmt.Fprintf(&text, "\n# %s%s\n", strings.ToUpper(s.help[:1]), s.help[1:])
		if v := s.bind(&c).get(); v != "" {
			fmt.Fprintf(&text, "%s: %s\n", s.key(), v)
		} else {
			fmt.Fprintf(&text, "# %s: %s\n", s.key(), s.argument)
		}
	}
	return text.String(), nil
}
