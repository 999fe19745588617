package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/scenarios"
)

// A settingFlag holds text until the scenario is known, which then parses it.
type settingFlag struct {
	scenarios.Setting
	owners []string
	text   string
}

func (f *settingFlag) String() string { return f.text }

func (f *settingFlag) Set(text string) error {
	f.text = text
	return nil
}

func (f *settingFlag) Type() string {
	if f.Argument == "" {
		return "bool"
	}
	return f.Argument
}

// addSettings gives a command a flag for each setting of some scenarios. The help shows the first
// one's defaults.
func addSettings(cmd *cobra.Command, names ...string) {
	var flags []*settingFlag
	for _, name := range names {
		settings, err := scenarios.Settings(name)
		cobra.CheckErr(err)
		for _, s := range settings {
			at := slices.IndexFunc(flags, func(f *settingFlag) bool { return f.Name == s.Name })
			if at < 0 {
				at, flags = len(flags), append(flags, &settingFlag{Setting: s})
			}
			flags[at].owners = append(flags[at].owners, name)
		}
	}
	cmd.Flags().SortFlags = false
	for _, f := range flags {
		help := f.Help
		if len(f.owners) == 1 && len(names) > 1 {
			help = f.owners[0] + ": " + help
		}
		flag := cmd.Flags().VarPF(f, f.Name, "", help)
		flag.DefValue = f.Default
		if f.Argument == "" {
			flag.NoOptDefVal = "true"
		}
	}
}

func applySettings(cmd *cobra.Command, config *scenarios.Config) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*settingFlag); ok {
			if failed := config.Set(f.Name, f.text); failed != nil {
				err = errors.Join(err, fmt.Errorf("--%s: %w", f.Name, failed))
			}
		}
	})
	return err
}
