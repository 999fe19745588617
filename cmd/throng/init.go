package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/scenarios"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "init [SCENARIO]",
		Short:     "Print a commented scenario file to start from",
		Long:      "Print a commented scenario file for one of: " + strings.Join(scenarios.Builtins(), ", ") + ".",
		Example:   "  throng init march > march.yaml",
		Args:      arguments(0, 1),
		ValidArgs: scenarios.Builtins(),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := scenarios.Template(scenarioIn(args))
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}
