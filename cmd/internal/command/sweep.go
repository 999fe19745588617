package command

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/gate"
	"github.com/throng/throng/internal/regress/suite"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

func sweepCommand() *cobra.Command {
	var options suite.Options
	var chosen cases.Selection
	cmd := &cobra.Command{
		Use:   "sweep SUITE --out DIR",
		Short: "Run a matrix of scenarios and flags",
		Long: `Run each case of a suite several times, in fresh processes, and write
DIR/summary.csv. Run it again to resume. Any flag of 'throng run' overrides the suite.

SUITE is a YAML file, such as 'throng init uploads' prints, or one of:
  uploads  each upload strategy, by how much changes and where
  scaling  the frame as the scene grows
  ci       a short run through each part of the pipeline`,
		Example: `  throng sweep uploads --actors 50000 --primitives 3 --out uploads
  throng sweep scaling --shard 0/4 --require-gpu --out shard-0`,
		Args:              arguments(1, 1),
		ValidArgsFunction: namesOrFiles(cases.Builtins()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withChildren(cmd, args[0], options, func(options suite.Options) error {
				return suite.Sweep(cmd.Context(), selection(cmd, args[0], chosen), options)
			})
		},
	}
	cmd.Flags().StringVar(&options.Out, "out", "", "the `DIR` for the runs and summary.csv")
	cmd.Flags().IntVar(&options.Repeat, "repeat", 0, "`N` runs of each case (default as the suite says)")
	addMetrics(cmd, &chosen.Metrics)
	addLimits(cmd, &chosen.Limits)
	addTimeout(cmd, &options.Timeout)
	addExports(cmd, &options.Benchfmt, &options.ActionJSON)
	addOverrides(cmd, &chosen)
	return cmd
}

// withChildren has this very program make the runs.
func withChildren(cmd *cobra.Command, title string, options suite.Options, work func(suite.Options) error) (err error) {
	if options.Program, err = os.Executable(); err != nil {
		return err
	}
	bar := newRunsProgress(cmd.ErrOrStderr(), title)
	defer bar.clear()
	options.Progress, options.Stdout, options.Stderr = bar.show, bar.before(cmd.OutOrStdout()), bar.before(cmd.ErrOrStderr())
	if err = work(options); suite.ExitCode(err) == exitFailedCheck {
		return failedCheck{err}
	}
	return err
}

// A failedCheck is a child's --verify or --validate.
type failedCheck struct{ error }

func mergeCommand() *cobra.Command {
	var out string
	var outputs gate.Outputs
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the shards of a sweep or a gate",
		Long: `Join the --out folders of a sweep's or a gate's shards. A shard that repeats is
dropped, and a missing or mismatched one is an error. For a gate, the verdict and
the exit code are those of the whole suite. This command needs no Vulkan.`,
		Example: `  throng merge shard-* --out uploads
  throng merge gate-0 gate-1 --markdown verdict.md`,
		Args: arguments(1, anyNumber),
		RunE: func(cmd *cobra.Command, folders []string) error {
			outputs.Stdout, outputs.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			if slices.ContainsFunc(folders, gate.Holds) {
				return gate.Merge(folders, out, outputs)
			}
			if outputs.Markdown+outputs.JUnit+outputs.JSON+outputs.Inconclusive != "" {
				return errors.New("--markdown, --junit, --json and --inconclusive are for a gate's verdict, and no folder here is a gate's")
			}
			return suite.Merge(folders, out, suite.Outputs{Stdout: outputs.Stdout, Stderr: outputs.Stderr, Benchfmt: outputs.Benchfmt, ActionJSON: outputs.ActionJSON})
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "a new `DIR` for all the runs; a gate needs none")
	addVerdictOutputs(cmd, &outputs)
	return cmd
}

func addMetrics(cmd *cobra.Command, metrics *[]string) {
	cmd.Flags().StringSliceVar(metrics, "metric", nil, "`COLUMN[:p99][:higher]`, perhaps several, or default for the default checks (default the suite's, or those)")
}

func addTimeout(cmd *cobra.Command, timeout *time.Duration) {
	cmd.Flags().DurationVar(timeout, "timeout", 10*time.Minute, "take a run for hung after this `TIME`")
}

func addExports(cmd *cobra.Command, benchfmt, action *string) {
	cmd.Flags().StringVar(benchfmt, "benchfmt", "", "write the runs for benchstat to this `FILE`")
	cmd.Flags().StringVar(action, "action-json", "", "write them for github-action-benchmark to this `FILE`")
}

// addOverrides takes the flags of run, and leaves it to run's help to list them. It comes last, as the
// command's own flag goes before a setting of the same name, which only the suite can then set.
func addOverrides(cmd *cobra.Command, selection *cases.Selection) {
	cmd.Flags().StringVar(&selection.Shard, "shard", "", "run only part `I/N` of the suite, counting from 0")
	all := settingsOf(scenarioNames()...)
	for _, s := range distinct(all) {
		if settings.KindOf(s) == value.Input {
			selection.InputFlags = append(selection.InputFlags, s.Name)
		}
		if !isForOneRun(s.Name) && cmd.Flags().Lookup(s.Name) == nil {
			addSetting(cmd, s).Hidden = true
			completeChoices(cmd, s.Name, all)
		}
	}
}

func selection(cmd *cobra.Command, name string, s cases.Selection) cases.Selection {
	s.Suite = name
	for _, f := range givenSettings(cmd) {
		s.Flags = append(s.Flags, cases.Flag{Name: f.name, Value: f.text})
	}
	loaded := map[string]scenarios.Config{} // a scenario file may have shaders to compile
	load := func(scenario string) (config scenarios.Config, err error) {
		config, known := loaded[scenario]
		if !known {
			if config, err = scenarios.Load(scenario); err == nil {
				loaded[scenario] = config
			}
		}
		return config, err
	}
	// What this throng has never heard of is left for a check, or for the run, to refuse.
	s.Takes = func(scenario, flag string) bool {
		config, err := load(scenario)
		flag, _, _ = strings.Cut(flag, ".")
		flag = strings.ReplaceAll(flag, "_", "-")
		return err != nil || hasSetting(flag, config.Name()) || !hasSetting(flag, scenarioNames()...)
	}
	s.Check = func(scenario string, flag cases.Flag) error {
		config, err := load(scenario)
		if err != nil || flag.Name == "scenario" {
			return err
		}
		return config.Set(flag.Name, flag.Value)
	}
	s.Reads = func(scenario string, flags []cases.Flag) []string {
		config, _ := load(scenario)
		for _, flag := range flags {
			_ = config.Set(flag.Name, flag.Value)
		}
		return config.Inputs()
	}
	s.Writes = func(scenario string, flags []cases.Flag, folder string) (moved []cases.Flag) {
		config, _ := load(scenario)
		for name, text := range settings.OutputsIn(folder, withOutputs(config, flags)) {
			moved = append(moved, cases.Flag{Name: name, Value: text})
		}
		return moved
	}
	s.Outputs = func(scenario string, flags []cases.Flag) []string {
		config, _ := load(scenario)
		return settings.Files(withOutputs(config, flags))
	}
	s.Seeds = func(scenario string, flags []cases.Flag) *cases.Seeds {
		config, _ := load(scenario)
		return seedsOf(config, flags)
	}
	return s
}

// seedsOf is nil unless a run's file or its flags make it a batch of battles.
func seedsOf(config scenarios.Config, flags []cases.Flag) *cases.Seeds {
	if config.Name() != battleScenario {
		return nil
	}
	for _, flag := range flags {
		if flag.Name == cases.SeedFlag || flag.Name == cases.BattlesFlag {
			_ = config.Set(flag.Name, flag.Value) // it has been checked
		}
	}
	setting, has := settings.Find(config.Settings(), cases.BattlesFlag)
	if !has { // a program's own scenario has taken the name
		return nil
	}
	battles, _ := strconv.Atoi(setting.Value.String()) // which is empty for a single run
	if battles <= 0 {
		return nil
	}
	return &cases.Seeds{First: config.Seed, Count: battles}
}

// withOutputs returns a run's settings with its outputs, whether its file or its flags name them.
func withOutputs(config scenarios.Config, flags []cases.Flag) []define.Setting {
	list := config.Settings()
	for _, flag := range flags {
		if s, has := settings.Find(list, flag.Name); has && settings.KindOf(s).IsOutput() {
			_ = config.Set(flag.Name, flag.Value) // the run refuses a bad one
		}
	}
	return config.Settings()
}

// isForOneRun is true of the outputs that cannot be had for each of many: the runner has the first two for itself.
func isForOneRun(flag string) bool {
	return slices.Contains([]string{"csv", "json", "renderdoc"}, flag)
}

func hasSetting(flag string, names ...string) bool {
	return slices.ContainsFunc(settingsOf(names...), func(s define.Setting) bool { return s.Name == flag })
}
