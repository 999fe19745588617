package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
)

// An instance is a copy of a Config with a new planner. Its settings point into the two.
type instance struct {
	Config
	planner        define.Planner // nil if there is no scenario
	ownSettings    []define.Setting
	commonSettings []define.Setting
}

// instantiate leaves the planner at its defaults, which is enough to check a value.
func (c *Config) instantiate() *instance {
	i := &instance{Config: *c}
	if c.scenario != nil {
		i.planner = c.scenario.New()
		i.Run = standardRun() // for the planner to put its defaults in
		i.ownSettings = filledIn(i.planner.Settings(&i.Run), c.Name())
		i.Run = c.Run
	}
	i.commonSettings = slices.DeleteFunc(filledIn(commonSettings(&i.Config), ""), i.hasOwn)
	return i
}

func (i *instance) hasOwn(namesake define.Setting) bool {
	_, has := settings.Find(i.ownSettings, namesake.Name)
	return has
}

// filledIn returns a copy with what a setting may leave out.
func filledIn(list []define.Setting, group string) []define.Setting {
	list = slices.Clone(list)
	for at, s := range list {
		v := value.Of(s.Value)
		list[at].Value = v
		list[at].Argument = cmp.Or(s.Argument, v.Argument)
		list[at].Group = cmp.Or(s.Group, group)
	}
	return list
}

// configured returns an instance whose planner has the configuration's values. It is whole even beside an error.
func (c *Config) configured() (*instance, error) {
	i := c.instantiate()
	if i.planner == nil {
		return i, errNoScenario
	}
	var errs []error
	for _, s := range i.ownSettings {
		errs = append(errs, i.restore(s))
	}
	i.Run = c.Run // a program may have set a field since
	return i, errors.Join(errs...)
}

// restore gives one of the planner's settings what the configuration holds for it.
func (i *instance) restore(s define.Setting) error {
	for _, entry := range i.own {
		if entry.Key != s.Name {
			continue
		}
		if err := value.Of(s.Value).Take(keyfile.File{}, entry); err != nil {
			return fmt.Errorf("%s: %w", settings.Key(s.Name), keyfile.Unplaced(err))
		}
	}
	return nil
}

// isNamed is for the planner's own settings.
func (i *instance) isNamed(setting string) bool {
	return slices.ContainsFunc(i.own, func(entry keyfile.Entry) bool { return entry.Key == setting })
}

// checkFields holds the fields, which a program may have set to anything, to the bounds of their settings.
// Those settings are the ones whose text the fields change.
func (i *instance) checkFields() error {
	list, run := i.settings(), i.Run
	i.Run = defaults(i.scenario).Run
	var byDefault []string
	for _, s := range list {
		byDefault = append(byDefault, s.Value.String())
	}
	i.Run = run
	for at, s := range list {
		if s.Value.String() == byDefault[at] {
			continue // which is within bounds, or no field at all
		}
		if err := checkBounds(s); err != nil {
			return err
		}
	}
	return nil
}

func checkBounds(s define.Setting) error {
	text := s.Value.String()
	if text == "" || settings.KindOf(s) == value.List {
		return nil
	}
	if err := s.Value.Set(text); err != nil {
		return fmt.Errorf("%s: %w", settings.Key(s.Name), err)
	}
	return nil
}

// set parses an entry. A common setting's value lands in the Config. The planner is thrown away, so for one of its own the Config keeps the entry.
func (i *instance) set(s define.Setting, file keyfile.File, entry keyfile.Entry) error {
	if err := value.Of(s.Value).Take(file, entry); err != nil {
		return err
	}
	if i.hasOwn(s) {
		entry.Key = s.Name
		i.own = append(slices.Clip(i.own), entry)
	}
	return nil
}

// patched returns a setting's whole value, with the key at a path changed.
func (i *instance) patched(s define.Setting, path, text string) (keyfile.Entry, error) {
	key, v := settings.Key(s.Name), value.Of(s.Value)
	if v.Read == nil {
		return keyfile.Entry{}, fmt.Errorf("%s has no keys within it", key)
	}
	if err := i.restore(s); err != nil {
		return keyfile.Entry{}, err
	}
	whole, err := keyfile.Read(key, strings.NewReader(key+": "+cmp.Or(v.YAML(), "{}")))
	if err != nil {
		return keyfile.Entry{}, err
	}
	return whole.Entries[0].Patched(path, text)
}

// find says why there is no such setting.
func (i *instance) find(name string) (define.Setting, error) {
	s, has := settings.Find(i.settings(), name)
	if has {
		return s, nil
	}
	switch key, owners := settings.Key(name), ownersOf(name); {
	case len(owners) > 0:
		return s, fmt.Errorf("this is a setting of %s, not of %s", strings.Join(owners, ", "), i.Name())
	case key == buffersKey || key == passesKey:
		return s, value.ErrList
	case key == keyfile.VersionKey || key == settings.ScenarioKey:
		return s, errors.New("this is a key of a scenario file, and no setting: the scenario is chosen when it is loaded")
	default:
		return s, keyfile.UnknownKey(key, fileKeys(i.settings()))
	}
}
