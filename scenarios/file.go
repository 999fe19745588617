package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/scenarios/internal/value"
)

const (
	versionKey  = keyfile.VersionKey
	scenarioKey = "scenario"
	fileVersion = 1
)

// Load returns the configuration of a scenario by its name, or else reads a scenario file.
func Load(nameOrPath string) (Config, error) {
	if c, err := loadByName(nameOrPath); err == nil {
		return c, nil
	}
	file, err := keyfile.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("%q is neither a file nor a built-in scenario (%s)", nameOrPath, strings.Join(namesOf(All()), ", "))
	} else if err != nil {
		return Config{}, err
	}
	return scenarioFile{file}.config()
}

type scenarioFile struct{ keyfile.File }

func (f scenarioFile) config() (Config, error) {
	var keys []string // of any scenario, so that none is taken for a slip of version or scenario
	all := All()
	for i := range all {
		keys = append(keys, defaults(&all[i]).bind().keys()...)
	}
	if err := f.CheckVersion(fileVersion, keys); err != nil {
		return Config{}, err
	}
	scenario, err := f.Required(scenarioKey, "scenario: "+all[0].Name, keys)
	if err != nil {
		return Config{}, err
	}
	c, err := loadByName(strings.ToLower(scenario.Value))
	if err != nil {
		return Config{}, f.Fault(scenario, err)
	}

	var errs []error
	for i, e := range f.Entries {
		errs = append(errs, f.Fault(e, f.apply(&c, e, f.Entries[:i])))
	}
	c.file, c.inputs = f.File, append(c.inputs, f.Path)
	return c, errors.Join(errs...)
}

func (f scenarioFile) apply(c *Config, e keyfile.Entry, before []keyfile.Entry) (err error) {
	switch err = keyfile.Repeated(e, before); {
	case err != nil, e.Key == versionKey, e.Key == scenarioKey:
	case e.Key == buffersKey:
		c.Buffers, err = keyfile.ReadList(f.File, e, bufferParts)
	case e.Key == passesKey:
		c.Passes, err = keyfile.ReadList(f.File, e, func(p *compute.Pass) []keyfile.Part { return f.passParts(c, p) })
	default:
		err = c.assign(e.Key, func(v *value.Value) error {
			entry := e
			if v.Kind == value.Input && e.Value != "" {
				entry.Value = f.Beside(e.Value)
			}
			return v.Take(f.File, entry)
		})
	}
	return err
}

// setWithin reads a list again, with one value changed.
func (c *Config) setWithin(key, path, text string) error {
	if key != passesKey && key != buffersKey {
		return c.assign(key, func(v *value.Value) error {
			f, err := keyfile.Read(key, strings.NewReader(key+": "+cmp.Or(v.YAML(), "{}")))
			if err != nil || v.Read == nil {
				return cmp.Or(err, fmt.Errorf("%s has no keys within it", key))
			}
			e, err := f.Entries[0].Patched(path, text)
			if err == nil {
				err = keyfile.Unplaced(v.Take(f, e))
			}
			return err
		})
	}
	changed, at := *c, slices.IndexFunc(c.file.Entries, func(e keyfile.Entry) bool { return e.Key == key })
	if at < 0 {
		return fmt.Errorf("no scenario file has given it %s", key)
	}
	e, err := c.file.Entries[at].Patched(path, text)
	if err == nil {
		changed.inputs, changed.file.Entries = slices.Clip(c.inputs), slices.Clone(c.file.Entries)
		changed.file.Entries[at], err = e, keyfile.Unplaced(scenarioFile{c.file}.apply(&changed, e, nil))
	}
	if err == nil {
		*c = changed
	}
	return err
}
