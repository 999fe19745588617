// Package command is the command line: flags, printing and exit codes.
package command

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/terminal"
)

// Root has every command, for the scenarios that are registered by now.
func Root(name, version string) *cobra.Command {
	root := &cobra.Command{
		Use:   name,
		Short: "Run large, moving scenes on a GPU, and record what every frame cost",
		Long: `Throng keeps a large, moving scene on the GPU and says exactly what that costs.

Exit codes: 0 fine, 1 a regression or a failed check, 2 bad usage or input,
3 inconclusive, 4 no usable device, too little memory or a failure of the device,
125 inconclusive under --inconclusive skip, 130 interrupted.`,
		Example: `  throng run --csv frames.csv
  throng run move --actors 1000000 --moved 1% --upload scatter
  throng replay tracks.csv --verify
  throng sweep uploads --actors 50000 --out uploads
  throng gate ci --baseline before/throng --candidate bin/throng
  throng devices`,
		Version:       buildVersion(version),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(&terminal.Writer{File: os.Stdout})
	root.SetErr(&terminal.Writer{File: os.Stderr})
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(runCommand(), replayCommand(), balanceCommand(), initCommand(), devicesCommand(), doctorCommand(), inspectCommand(), glslCommand(), pathsCommand(),
		sweepCommand(), mergeCommand(), gateCommand(), compareCommand(), checkCommand(), reportCommand(), historyCommand(), shadersCommand(), syncCommand(), worldCommand())
	rename(root, name)
	return root
}

var commandInHelp = regexp.MustCompile(`(^|[ /])throng( |$)`)

// rename has the examples in the help use the program's own name.
func rename(cmd *cobra.Command, name string) {
	cmd.Example = commandInHelp.ReplaceAllString(cmd.Example, "${1}"+strings.ReplaceAll(name, "$", "$$")+"$2")
	cmd.Long = strings.ReplaceAll(cmd.Long, "'throng ", "'"+name+" ")
	for _, sub := range cmd.Commands() {
		rename(sub, name)
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

const anyNumber = math.MaxInt

// arguments checks their count, and shows the usage line if it is wrong.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usageError(cmd, fmt.Errorf("got %d argument(s), but the usage is `%s`", len(args), cmd.UseLine()))
		}
		return nil
	}
}

func buildVersion(version string) string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
