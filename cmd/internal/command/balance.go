package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/balance"
	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

// studySettings are those of a battle that a study of balance heeds. The rest of a file is for its own battle.
var studySettings = []string{"unit-types", "map", "seed", "tick-hz", "motion", "field-memory", "device", "require-gpu", "check-memory", "verify", "validate"}

func isForStudy(name string) bool {
	return slices.ContainsFunc(studySettings, func(heeded string) bool { return settings.Key(heeded) == settings.Key(name) })
}

func balanceCommand() *cobra.Command {
	var study balance.Study
	jobs := []output.Job{{Flag: "csv", Write: study.WriteCSV}, {Flag: "html", Write: study.WriteHTML}}
	cmd := &cobra.Command{
		Use:   "balance FILE",
		Short: "Set each unit type against each other at equal cost, and say who wins",
		Long: `Set each unit type against each other at equal cost. Both armies hunt, and they
swap sides in half of the battles. It prints the win rates with their intervals,
and the cost that survives.

FILE is a scenario file of rts, or rts itself. Its unit_types, tick_hz, seed and
map are used. Its factions, frames and outputs are not.`,
		Example: `  throng balance rts
  throng balance units.yaml --cost 2000 --battles 200 --csv balance.csv --html balance.html
  throng balance units.yaml --set unit_types.pike.cost=70 --map arena.map`,
		Args:              arguments(1, 1),
		ValidArgsFunction: namesOrFiles(battleScenario),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("frames") && study.Frames < 1 {
				return fmt.Errorf("--frames %d: it must be at least 1", study.Frames)
			}
			config, err := loadForStudy(cmd, args[0])
			if err != nil {
				return err
			}
			return runStudy(cmd, config, &study, jobs)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Float64Var(&study.Budget, "cost", 2000, "the most `COST` that each army may have")
	flags.IntVar(&study.Battles, "battles", 200, "fight `N` battles for each pair of types")
	flags.IntVar(&study.Frames, "frames", 0, "give up on a battle after `N` frames (default ten minutes of simulated time)")
	flags.StringVar(&jobs[0].Path, "csv", "", "write type,against,battles,wins,losses,win_rate to this `FILE`; - is standard output")
	flags.StringVar(&jobs[1].Path, "html", "", "write a heat map to this `FILE`; - is standard output")
	flags.StringArray(setFlag, nil, "change a key of a type by `PATH=VALUE`, as in unit_types.tank.damage=50")
	addStudySettings(cmd)
	return cmd
}

func addStudySettings(cmd *cobra.Command) {
	all := settingsOf(battleScenario)
	for _, s := range all {
		if !isForStudy(s.Name) {
			continue
		}
		flag := addSetting(cmd, s)
		completeChoices(cmd, s.Name, all)
		switch s.Name {
		case "map":
			flag.Usage = "a Moving AI grid map; without one, the armies meet on open ground"
		case "motion":
			flag.Usage, flag.DefValue = "who fights the battles; by default a GPU if there is one, and otherwise the host", ""
		}
	}
}

func loadForStudy(cmd *cobra.Command, nameOrPath string) (scenarios.Config, error) {
	config, err := scenarios.Load(nameOrPath)
	if err != nil {
		return config, err
	}
	if config.Name() != battleScenario {
		return config, notABattle(config)
	}
	if err := errors.Join(resetUnheeded(&config), applySettings(cmd, &config)); err != nil {
		return config, err
	}
	changes, err := applyChanges(cmd, &config)
	for _, change := range changes {
		path, _, _ := strings.Cut(change, "=")
		if name, _, _ := strings.Cut(path, "."); !isForStudy(name) {
			return config, fmt.Errorf("--set %s: a study of balance does not use the file's %s", path, name)
		}
	}
	return config, err
}

func notABattle(config scenarios.Config) error {
	return fmt.Errorf("only the built-in scenario %s has unit types to balance, and this is another: %q", battleScenario, config.Name())
}

// resetUnheeded keeps a study from writing the outputs that a file names, and from being refused for what only one battle has.
func resetUnheeded(config *scenarios.Config) (err error) {
	given := config.Settings()
	for _, standard := range defaultsOf(config.Name()) {
		s, _ := settings.Find(given, standard.Name)
		kind, text := settings.KindOf(s), standard.Value.String()
		hasNoDefault := text == "" && kind != value.Output && kind != value.NamedOutputs // so it cannot be unset
		if isForStudy(s.Name) || kind == value.List || hasNoDefault {
			continue
		}
		err = errors.Join(err, config.Set(s.Name, text))
	}
	return err
}

// runStudy keeps the finished pairs after an interrupt, and none after a failure.
func runStudy(cmd *cobra.Command, config scenarios.Config, study *balance.Study, jobs []output.Job) (err error) {
	guard := output.Guard{Stdout: cmd.OutOrStdout()}
	defer func() { err = causes.Join(err, guard.Close()) }()
	if err := guard.Protect(config.Inputs()...); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), cmd.Name())
	run, err := scenarios.Open(cmd.Context(), config, scenarios.Options{Progress: bar.show, Planner: func(p define.Planner) error {
		planner, canStudy := p.(balance.Planner)
		if !canStudy { // a program has its own scenario of that name
			return notABattle(config)
		}
		planner.Balance(study)
		return nil
	}})
	if err != nil {
		return err
	}
	defer func() { _, _ = run.Close() }() // for when an output is refused, which is the error to tell

	text := output.TextGoesTo(cmd.OutOrStdout(), cmd.ErrOrStderr(), jobs)
	var result *scenarios.Result
	hasResults := false
	err = guard.Produce(jobs, func() (_ bool, err error) {
		_ = run.Step(1) // Close reports what stopped it
		result, err = run.Close()
		bar.clear()
		hasResults = err == nil || errors.Is(err, context.Canceled) && study.Fought() > 0
		return hasResults, err
	})
	if !hasResults {
		return err
	}
	for _, warning := range study.Warnings() {
		fmt.Fprintln(cmd.ErrOrStderr(), "Warning:", warning)
	}
	if result.Device.Name != "" {
		fmt.Fprintln(text, "Device:", result.Device.Name)
	}
	if result.Complete && config.Verify {
		fmt.Fprintln(text, "Verified: the device's battles match the host's.")
	}
	return causes.Join(err, study.WriteText(text))
}
