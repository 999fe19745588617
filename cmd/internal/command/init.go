package command

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/settings"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [SCENARIO|SUITE]",
		Short: "Print a commented scenario or suite file to start from",
		Long: "Print a commented scenario file for one of: " + strings.Join(scenarioNames(), ", ") +
			".\nOr print the file of a built-in suite: " + strings.Join(cases.Builtins(), ", ") + ".",
		Example:   "  throng init march > march.yaml",
		Args:      arguments(0, 1),
		ValidArgs: append(scenarioNames(), cases.Builtins()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := templateOf(scenarioIn(args))
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}

func templateOf(name string) (string, error) {
	if scenario, isScenario := findScenario(name); isScenario {
		return settings.Template(scenario, defaultsOf(name)), nil
	}
	if source, isSuite := cases.Source(name); isSuite {
		return source, nil
	}
	return "", fmt.Errorf("%q is not a built-in scenario or suite: choose one of %s", name, strings.Join(append(scenarioNames(), cases.Builtins()...), ", "))
}

func glslCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "glsl [throng.glsl|neighbours.glsl|agents.glsl|battle.glsl]",
		Short:     "Print an include through which shaders see a scene",
		Example:   "  throng glsl > throng.glsl && glslangValidator --target-env vulkan1.1 heat.comp -o heat.spv\n  throng glsl neighbours.glsl > neighbours.glsl",
		Args:      arguments(0, 1),
		ValidArgs: []string{"throng.glsl", "neighbours.glsl", "agents.glsl", "battle.glsl"},
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			text, err := glsl.Includes.ReadFile(cmp.Or(strings.TrimSuffix(name, ".glsl"), "throng") + ".glsl")
			if err != nil {
				return fmt.Errorf("there is no include %q: choose throng.glsl, neighbours.glsl, agents.glsl or battle.glsl", name)
			}
			_, err = cmd.OutOrStdout().Write(text)
			return err
		},
	}
}
