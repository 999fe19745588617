package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

// A settingFlag holds text until the scenario is known, which then parses it.
type settingFlag struct {
	name, argument string
	kind           value.Kind
	text           string
}

func newSettingFlag(s define.Setting) *settingFlag {
	return &settingFlag{name: s.Name, argument: s.Argument, kind: settings.KindOf(s)}
}

func (f *settingFlag) String() string { return f.text }

// Set adds to a list of outputs, so that giving the flag twice loses no file.
func (f *settingFlag) Set(text string) error {
	if f.kind == value.NamedOutputs && f.text != "" {
		text = f.text + "," + text
	}
	f.text = text
	return nil
}

func (f *settingFlag) Type() string { return cmp.Or(f.argument, "bool") }

func scenarioNames() (names []string) {
	for _, s := range scenarios.All() {
		names = append(names, s.Name)
	}
	return names
}

func findScenario(name string) (define.Scenario, bool) {
	for _, s := range scenarios.All() {
		if s.Name == name {
			return s, true
		}
	}
	return define.Scenario{}, false
}

// defaultsOf lists a scenario's settings. Any other name, such as a file's, has none.
func defaultsOf(name string) []define.Setting {
	if _, isScenario := findScenario(name); !isScenario {
		return nil
	}
	config, _ := scenarios.Load(name) // which reads no file, so it cannot fail
	return config.Settings()
}

// settingsOf lists those that can be flags.
func settingsOf(names ...string) (all []define.Setting) {
	for _, name := range names {
		all = append(all, defaultsOf(name)...)
	}
	return slices.DeleteFunc(all, func(s define.Setting) bool { return settings.KindOf(s) == value.List })
}

// distinct has each name once, as the first scenario with it has it. One that yields goes after any other.
func distinct(all []define.Setting) (firsts []define.Setting) {
	for _, s := range all {
		switch at := slices.IndexFunc(firsts, func(earlier define.Setting) bool { return earlier.Name == s.Name }); {
		case at < 0:
			firsts = append(firsts, s)
		case value.Of(firsts[at].Value).Yields:
			firsts[at] = s
		}
	}
	return firsts
}

func addSetting(cmd *cobra.Command, s define.Setting) *pflag.Flag {
	cmd.Flags().SortFlags = false
	flag := cmd.Flags().VarPF(newSettingFlag(s), s.Name, "", s.Help)
	flag.DefValue = s.Value.String()
	if s.Argument == "" {
		flag.NoOptDefVal = "true"
	}
	return flag
}

func addSettings(cmd *cobra.Command, names ...string) {
	all := settingsOf(names...)
	for _, s := range distinct(all) {
		addSetting(cmd, s)
		completeChoices(cmd, s.Name, all)
	}
}

// givenSettings are in the order of the help, so that the order of typing changes nothing.
func givenSettings(cmd *cobra.Command) (given []*settingFlag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*settingFlag); ok && flag.Changed {
			given = append(given, f)
		}
	})
	return given
}

func applySettings(cmd *cobra.Command, config *scenarios.Config) (err error) {
	for _, f := range givenSettings(cmd) {
		if failed := config.Set(f.name, f.text); failed != nil {
			err = errors.Join(err, fmt.Errorf("--%s: %w", f.name, failed))
		}
	}
	return err
}

// A percentFlag holds a share.
type percentFlag struct {
	share     *float64
	mayBeZero bool
}

func (f percentFlag) String() string { return fmt.Sprintf("%.6g%%", 100**f.share) }
func (f percentFlag) Type() string   { return "percent" }

func (f percentFlag) Set(text string) (err error) {
	if *f.share, err = judge.ParsePercent(text); err == nil && *f.share == 0 && !f.mayBeZero {
		return errors.New("it must be over 0%")
	}
	return err
}
