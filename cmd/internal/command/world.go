package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/scenarios/world"
)

func worldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "world check|deps|pack WORLD",
		Short: "Check a world, list its levels, or pack it",
		Long: `Work on a world file and the levels beside it. These commands need no Vulkan.
'throng run streaming --world WORLD' flies over one.`,
		Example: `  throng world check world.yaml
  throng world deps world.yaml
  throng world pack world.yaml -o world.pack`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return usageError(cmd, fmt.Errorf("expected check, deps or pack, not %q", strings.Join(args, " ")))
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "check WORLD",
		Short: "Report illegal and dangling references, duplicate names, redirect loops and damaged cells",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			levels, err := world.Check(args[0])
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is sound: %d level(s) checked.\n", args[0], len(levels))
			}
			return err
		},
	}, &cobra.Command{
		Use:   "deps WORLD",
		Short: "Print the roots, and the levels that they reach by hard and soft references",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			levels, err := world.Check(args[0])
			if err == nil && len(levels) > 0 {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(levels, "\n"))
			}
			return err
		},
	}, packCommand())
	return cmd
}

func packCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "pack WORLD -o FILE",
		Short: "Write those levels to one file, whose cells load singly",
		Args:  arguments(1, 1),
		RunE:  func(_ *cobra.Command, args []string) error { return world.Pack(args[0], path) },
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}
