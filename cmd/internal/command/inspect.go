package command

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/inspect"
	"github.com/throng/throng/primitives"
)

var errDifferent = errors.New("the captures differ")

// Each of these has a flag of its name.
var inspectable = []primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect CAPTURE [CAPTURE]",
		Short: "Show what a capture holds, or how two differ",
		Long: `Show the buffers in a file from --capture, or all that it holds on one slot.

With two captures, show what differs, bit for bit, and exit with 1 if anything
does. This command needs no Vulkan.`,
		Example: `  throng run move --primitives 2 --capture a.cap
  throng inspect a.cap --actor 7
  throng inspect a.cap b.cap`,
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			text, err := inspectionOf(cmd, paths)
			if _, failed := fmt.Fprint(cmd.OutOrStdout(), text); failed != nil {
				return failed
			}
			return err
		},
	}
	var flags []string
	for _, table := range inspectable {
		flags = append(flags, string(table))
		cmd.Flags().Int(string(table), 0, fmt.Sprintf("only the %s in this `SLOT`", table))
	}
	cmd.MarkFlagsMutuallyExclusive(flags...)
	return cmd
}

func inspectionOf(cmd *cobra.Command, paths []string) (string, error) {
	captures, slots := make([]*capture.Capture, len(paths)), make([]string, len(paths))
	for i, path := range paths {
		var err error
		if captures[i], err = inspect.ReadFile(path); err == nil {
			slots[i], err = describeSlot(cmd, captures[i])
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
	}
	var diff string
	switch {
	case len(paths) == 1 && slots[0] == "":
		return inspect.Summary(captures[0]), nil
	case len(paths) == 1:
		return slots[0], nil
	case slots[0] == "":
		diff = inspect.Diff(captures[0], captures[1])
	case slots[0] != slots[1]:
		diff = fmt.Sprintf("%s: %s%s: %s", paths[0], slots[0], paths[1], slots[1])
	}
	if diff == "" {
		return "No differences.\n", nil
	}
	return diff, errDifferent
}

// describeSlot returns nothing if no flag asks for one.
func describeSlot(cmd *cobra.Command, c *capture.Capture) (string, error) {
	for _, table := range inspectable {
		if slot, err := cmd.Flags().GetInt(string(table)); err == nil && cmd.Flags().Changed(string(table)) {
			return inspect.Describe(c, table, slot)
		}
	}
	return "", nil
}
