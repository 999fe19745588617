package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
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
	c.inputs = append(c.inputs, f.Path)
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
