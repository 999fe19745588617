package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/value"
)

// A bound configuration is a copy with a planner of its own, and settings that point into the two.
type bound struct {
	config   Config
	planner  define.Planner // nil if there is no scenario
	run      *define.Run
	settings []setting
	err      error // from an assignment that once worked
}

type setting struct {
	define.Setting
	value *value.Value
	own   bool // the scenario's
}

func (s setting) key() string { return strings.ReplaceAll(s.Name, "-", "_") }

// leading are in this order in the workload hash, wherever a scenario lists the first of them.
var leading = []string{"actors", "primitives", "frames", "warmup", "seed", "tick-hz"}

func (c Config) bind() *bound {
	b := &bound{config: c, run: standardRun()}
	if c.scenario != nil {
		b.planner = c.scenario.New()
		b.add(b.planner.Settings(b.run), true)
	}
	isLeading := func(s setting) bool { return slices.Contains(leading, s.Name) }
	at := max(slices.IndexFunc(b.settings, isLeading), 0)
	b.add(slices.DeleteFunc(b.commonSettings(), func(s define.Setting) bool {
		_, taken := b.lookUp(s.Name)
		return taken && yields(s.Name)
	}), false)
	var first []setting
	for _, name := range leading {
		if s, has := b.lookUp(name); has {
			first = append(first, s)
		}
	}
	b.settings = slices.Insert(slices.DeleteFunc(b.settings, isLeading), at, first...)

	for _, a := range c.assignments {
		if s, has := b.lookUp(a.name); has {
			b.err = errors.Join(b.err, a.to(s.value))
		}
	}
	c.giveTo(b.run)
	return b
}

func (b *bound) add(settings []define.Setting, own bool) {
	for _, s := range settings {
		v := value.Of(s.Value)
		s.Argument = cmp.Or(s.Argument, v.Argument)
		b.settings = append(b.settings, setting{s, v, own})
	}
}

func (b *bound) lookUp(name string) (setting, bool) {
	name = strings.ReplaceAll(name, "_", "-")
	if at := slices.IndexFunc(b.settings, func(s setting) bool { return s.Name == name }); at >= 0 {
		return b.settings[at], true
	}
	return setting{}, false
}

// find says why there is no such setting.
func (b *bound) find(name string) (setting, error) {
	s, has := b.lookUp(name)
	if has {
		return s, nil
	}
	switch key, owners := strings.ReplaceAll(name, "-", "_"), ownersOf(name); {
	case len(owners) > 0:
		return s, fmt.Errorf("this is a setting of %s, not of %s", strings.Join(owners, ", "), b.config.Name())
	case key == buffersKey || key == passesKey:
		return s, errors.New("this is a list and no flag, so only a scenario file can set it")
	case key == versionKey || key == scenarioKey:
		return s, errors.New("this is a key of a scenario file, and no setting: the scenario is chosen when it is loaded")
	default:
		return s, keyfile.UnknownKey(key, b.keys())
	}
}

// keys lists what the scenario's file may hold.
func (b *bound) keys() []string {
	keys := []string{versionKey, scenarioKey}
	for _, s := range b.settings {
		keys = append(keys, s.key())
	}
	return append(keys, buffersKey, passesKey)
}

// check holds fields that a program set to the same bounds as flags.
func (b *bound) check() error {
	if b.planner == nil {
		return errNoScenario
	}
	for _, s := range b.settings {
		if text := s.value.Get(); text != "" && s.value.Kind != value.List {
			if err := s.value.Set(text); err != nil {
				return fmt.Errorf("%s: %w", s.key(), err)
			}
		}
	}
	return b.err
}
