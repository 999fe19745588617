// Package cli is the throng command, for a program that adds scenarios of its own:
//
//	func main() { cli.Main(cli.Program{Scenarios: []define.Scenario{epidemic}}) }
//
// That program has run, init, sweep, gate and all the other commands, with help and completion for its scenarios.
package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/throng/throng/cmd/internal/command"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

// A Program is a command line. Every field may be left out.
type Program struct {
	Name      string            // in the help; by default, that of the executable
	Version   string            // by default, that of the main module
	Scenarios []define.Scenario // besides the built-in ones; the first is the default
}

// Main runs the command in os.Args, handles signals, and exits with throng's codes if it fails.
func Main(program Program) {
	var err error
	for _, scenario := range program.Scenarios {
		err = errors.Join(err, scenarios.Register(scenario))
	}
	ctx := command.UntilSignal()
	if err == nil {
		err = command.Root(cmp.Or(program.Name, filepath.Base(os.Args[0])), program.Version).ExecuteContext(ctx)
	}
	if err != nil {
		command.Exit(ctx, err)
	}
}
