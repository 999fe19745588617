package command

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/internal/regress/check"
	"github.com/throng/throng/internal/regress/child"
	"github.com/throng/throng/internal/regress/suite"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios"
)

const battleScenario, replayScenario, setFlag = "rts", "replay", "set"

func runCommand() *cobra.Command {
	var repeats suite.Options
	cmd := &cobra.Command{
		Use:   "run [SCENARIO]",
		Short: "Run a scenario, by its name or from a file",
		Long: `Run a scenario offscreen and summarise its frames.

SCENARIO is a YAML file, which flags override, or one of these. The first is the default.
` + scenarioList() + `
'throng run SCENARIO --help' shows only that scenario's flags, with its defaults.`,
		Example: `  throng run --csv frames.csv --json frames.json
  throng run rts --actors 50000 --map arena.map --gif battle.gif
  throng run battle.yaml --battles 10000 --outcomes outcomes.csv
  throng run march --motion device --verify
  throng run move --actors 1000000 --moved 10000 --upload scatter --in-flight 1
  throng run model --gltf windmill.gltf --actors 1000 --transforms transforms.csv
  throng init march > march.yaml && throng run march.yaml --seed 7`,
		Args:              arguments(0, 1),
		ValidArgsFunction: namesOrFiles(scenarioNames()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := scenarios.Load(scenarioIn(args))
			if err != nil {
				return err
			}
			return play(cmd, config, repeats, scenarioIn(args))
		},
	}
	addSettings(cmd, scenarioNames()...)
	addRepeat(cmd, &repeats)
	if cmd.Flags().Lookup(setFlag) == nil { // a program's scenario may have a setting of either name
		cmd.Flags().StringArray(setFlag, nil, "change a key within the scenario's lists by `PATH=VALUE`, as in unit_types.tank.damage=50")
	}
	if cmd.Flags().Lookup(controlFlag) == nil {
		cmd.Flags().String(controlFlag, "", "steer a battle by lines of JSON from this `FILE`; - is standard input")
	}
	groupHelp(cmd, scenarioNames()...)
	return cmd
}

func scenarioIn(args []string) string {
	if len(args) == 0 {
		return scenarioNames()[0]
	}
	return args[0]
}

func replayCommand() *cobra.Command {
	var repeats suite.Options
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Drive the scene from a recorded table of time, id and position",
		Long: `Drive the scene from a recorded table, one frame for each distinct time.

An entity spawns at its first row, holds still through gaps and despawns after
its last row. Columns are found by their usual names, such as frame, id, x, y
and z. The file may use commas, semicolons, tabs or spaces, and may be gzipped.`,
		Example: `  throng replay tracks.csv --csv frames.csv
  throng replay export.csv --columns id=trajectory_id
  throng replay no-header.txt --columns frame,id,x,_,y
  throng replay tracks.csv --until 120 --positions -`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := scenarios.Load(replayScenario)
			if err == nil {
				err = config.Set("file", args[0])
			}
			if err != nil {
				return err
			}
			return play(cmd, config, repeats, replayScenario, "--file="+args[0])
		},
	}
	addSettings(cmd, replayScenario)
	addRepeat(cmd, &repeats)
	if file := cmd.Flags().Lookup("file"); file != nil { // a program may have a replay of its own
		file.Hidden = true
	}
	groupHelp(cmd, replayScenario)
	return cmd
}

// play takes the arguments with which run would load the same configuration.
func play(cmd *cobra.Command, config scenarios.Config, repeats suite.Options, arguments ...string) error {
	if err := applySettings(cmd, &config); err != nil {
		return err
	}
	arguments = append([]string{"run"}, arguments...)
	for _, f := range givenSettings(cmd) {
		if !f.kind.IsOutput() {
			arguments = append(arguments, "--"+f.name+"="+f.text)
		}
	}
	changes, err := applyChanges(cmd, &config)
	if err != nil {
		return err
	}
	for _, change := range changes {
		arguments = append(arguments, "--set="+change)
	}
	options := scenarios.Options{Stdout: cmd.OutOrStdout(), Command: append([]string{cmd.Root().Name()}, arguments...)}
	if isRepeated := cmd.Flags().Changed("repeat") || repeats.Out != ""; isRepeated && controlPath(cmd) == "" {
		return repeat(cmd, config, repeats, arguments)
	}
	if len(repeats.Limits) == 0 {
		return playOnce(cmd, config, options)
	}
	recording := check.Recording{Name: config.Name(), Limits: repeats.Limits, Stdout: summaryGoesTo(cmd, config)}
	return recording.Judge(cmd.Context(), func(csv io.Writer) error {
		options.CSV = csv
		return playOnce(cmd, config, options)
	})
}

// applyChanges returns those that --set gave, each as PATH=VALUE.
func applyChanges(cmd *cobra.Command, config *scenarios.Config) ([]string, error) {
	changes, _ := cmd.Flags().GetStringArray(setFlag) // none where that is no flag, or a scenario's
	for _, change := range changes {
		path, text, _ := strings.Cut(change, "=")
		if err := config.Set(path, text); err != nil {
			return nil, fmt.Errorf("--set %s: %w", path, err)
		}
	}
	return changes, nil
}

func playOnce(cmd *cobra.Command, config scenarios.Config, options scenarios.Options) error {
	if path := controlPath(cmd); path != "" {
		result, err := steer(cmd, config, options, path)
		return describeRun(cmd, summaryGoesTo(cmd, config), config, result, err)
	}
	bar := newProgress(cmd.ErrOrStderr(), config.Name())
	options.Progress = bar.show
	result, err := scenarios.Run(cmd.Context(), config, options)
	bar.clear()
	return describeRun(cmd, summaryGoesTo(cmd, config), config, result, err)
}

func summaryGoesTo(cmd *cobra.Command, config scenarios.Config) io.Writer {
	if settings.UseStdout(config.Settings()) || controlPath(cmd) != "" {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

func describeRun(cmd *cobra.Command, out io.Writer, config scenarios.Config, result *scenarios.Result, err error) error {
	if result == nil {
		return err
	}
	err = causes.Join(err, result.WriteText(out))
	for _, warning := range result.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "Warning:", warning)
	}
	if err == nil && config.Validate {
		fmt.Fprintln(out, "Validated: the Khronos layer found nothing.")
	}
	return err
}

func addRepeat(cmd *cobra.Command, options *suite.Options) {
	cmd.Flags().IntVar(&options.Repeat, "repeat", 1, "make `N` runs in fresh processes, as throng compare needs them")
	cmd.Flags().StringVar(&options.Out, "out", "", "the `DIR` for their CSV and JSON files, and each one's other outputs")
	addTimeout(cmd, &options.Timeout)
	if cmd.Flags().Lookup(limitFlag) == nil { // a program's scenario may have a setting of that name
		addLimits(cmd, &options.Limits)
	}
}

func repeat(cmd *cobra.Command, config scenarios.Config, options suite.Options, arguments []string) error {
	for _, f := range givenSettings(cmd) {
		switch {
		case f.name == "benchfmt":
			options.Benchfmt = f.text
			if err := config.Set(f.name, ""); err != nil {
				return err
			}
			arguments = append(arguments, "--benchfmt=") // in place of one in the scenario file
		case isForOneRun(f.name):
			return fmt.Errorf("--%s is for one run, but --out gets a CSV and a JSON for each of several: leave one of them out", f.name)
		case f.kind == value.OutputOption:
			arguments = append(arguments, "--"+f.name+"="+f.text)
		}
	}
	for name, text := range settings.OutputsIn(child.Folder, config.Settings()) {
		arguments = append(arguments, "--"+name+"="+text)
	}
	options.Inputs = config.Inputs()
	return withChildren(cmd, config.Name(), options, func(options suite.Options) error {
		return suite.Repeat(cmd.Context(), arguments, options)
	})
}
