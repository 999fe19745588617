package scenarios

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin"
)

var registered struct {
	sync.Mutex
	list []define.Scenario
}

// Register makes a scenario known by its name, as the built-in ones are. It hides a built-in scenario of
// that name, so that a later release cannot take the name away.
func Register(scenario define.Scenario) error {
	if err := checkDefinition(&scenario); err != nil {
		return fmt.Errorf("scenario %q: %w", scenario.Name, err)
	}
	registered.Lock()
	defer registered.Unlock()
	if slices.ContainsFunc(registered.list, func(s define.Scenario) bool { return s.Name == scenario.Name }) {
		return fmt.Errorf("scenario %q: it is registered already", scenario.Name)
	}
	registered.list = append(registered.list, scenario)
	return nil
}

// All lists the registered scenarios, and then the built-in ones. The first is the default.
func All() []define.Scenario {
	registered.Lock()
	defer registered.Unlock()
	all := slices.Clone(registered.list)
	for _, b := range builtin.All {
		if !slices.ContainsFunc(all, func(s define.Scenario) bool { return s.Name == b.Name }) {
			all = append(all, b)
		}
	}
	return all
}

func namesOf(list []define.Scenario) (names []string) {
	for _, s := range list {
		names = append(names, s.Name)
	}
	return names
}

func loadByName(name string) (Config, error) {
	all := All()
	at := slices.Index(namesOf(all), name)
	if at < 0 {
		return Config{}, fmt.Errorf("%q is not a built-in scenario: choose one of %s", name, strings.Join(namesOf(all), ", "))
	}
	return defaults(&all[at]), nil
}

// settingsOf lists a scenario's, at their defaults.
func settingsOf(scenario *define.Scenario) []define.Setting {
	c := defaults(scenario)
	return c.instantiate().settings()
}

// ownersOf names the scenarios that have a setting.
func ownersOf(name string) (owners []string) {
	for _, s := range All() {
		if _, has := settings.Find(settingsOf(&s), name); has {
			owners = append(owners, s.Name)
		}
	}
	return owners
}

var wellFormed = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

// reserved are the keys of scenario files and suites, and the flags of run, that are no settings.
var reserved = []string{keyfile.VersionKey, settings.ScenarioKey, passesKey, buffersKey, "cases", "name", "metrics", "repeat", "out", "timeout", "help"}

func checkDefinition(s *define.Scenario) error {
	const form = "must be small letters and digits, with - between words"
	if !wellFormed.MatchString(s.Name) {
		return errors.New("its name " + form)
	}
	if s.New == nil || s.New() == nil {
		return errors.New("its New must return a planner")
	}
	taken := slices.Clone(reserved)
	for _, common := range commonSettings(new(Config)) {
		if !value.Of(common.Value).Yields {
			taken = append(taken, common.Name)
		}
	}
	for _, own := range s.New().Settings(new(define.Run)) {
		switch {
		case !wellFormed.MatchString(own.Name):
			return fmt.Errorf("the name of the setting %q %s", own.Name, form)
		case slices.Contains(taken, own.Name):
			return fmt.Errorf("the name of the setting %q is taken", own.Name)
		case own.Value == nil || own.Help == "":
			return fmt.Errorf("the setting %q needs a Value and Help", own.Name)
		case value.Of(own.Value).Kind == value.Output && value.Of(own.Value).Writer == nil:
			return fmt.Errorf("the output %q has no writer to set", own.Name)
		}
		taken = append(taken, own.Name)
	}
	for _, setting := range settingsOf(s) {
		if err := checkBounds(setting); err != nil {
			return err
		}
	}
	return nil
}
