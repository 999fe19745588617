// Throng runs large, moving scenes on a GPU and records what every frame cost.
// Run `throng help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/throng/throng/profiling/gate"
	"github.com/throng/throng/profiling/suite"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/vk"
)

const (
	exitFailedCheck  = 1
	exitBadInput     = 2
	exitInconclusive = 3
	exitNoDevice     = 4
	exitSkipped      = 125 // as `git bisect run` reads it
	exitInterrupted  = 130
)

// version is set by the Makefile.
var version string

func main() {
	ctx := untilSignal()
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	if err == nil {
		return
	}
	if ctx.Err() != nil || errors.Is(err, context.Canceled) {
		exitOnSignal()
	}
	fmt.Fprintln(os.Stderr, "throng:", err)
	if errors.Is(err, vk.ErrNoDevice) && !slices.Contains(os.Args, "doctor") {
		fmt.Fprintln(os.Stderr, "`throng doctor` looks for the cause.")
	}
	os.Exit(exitCode(err))
}

func exitCode(err error) int {
	switch {
	case suite.ExitCode(err) == exitNoDevice:
		return exitNoDevice
	case errors.As(err, new(failedCheck)):
		return exitFailedCheck
	}
	for _, kind := range []struct {
		code   int
		causes []error
	}{
		{exitInterrupted, []error{context.Canceled}},
		{exitNoDevice, []error{vk.ErrNoDevice, vk.ErrDeviceLost, vk.ErrOutOfMemory, vk.ErrTimeout, vk.ErrDriver}},
		{exitFailedCheck, []error{scenarios.ErrMismatch, vk.ErrValidation, errDifferent, gate.ErrFailed}},
		{exitSkipped, []error{gate.ErrSkipped}},
		{exitInconclusive, []error{gate.ErrInconclusive}},
	} {
		for _, cause := range kind.causes {
			if errors.Is(err, cause) {
				return kind.code
			}
		}
	}
	return exitBadInput
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return root.ExecuteContext(ctx)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "throng",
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
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(runCommand(), replayCommand(), initCommand(), devicesCommand(), doctorCommand(), inspectCommand(), glslCommand(), pathsCommand(),
		sweepCommand(), mergeCommand(), gateCommand(), compareCommand(), reportCommand(), worldCommand())
	return root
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

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
