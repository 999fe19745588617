package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/vk"
)

func doctorCommand() *cobra.Command {
	var options vk.Options
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Explain why a GPU is missing, and how to get it",
		Long:  "Look at the loader, the drivers and the container, and open the device that a run would use.\nThe exit code is 4 if there is none.",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var text strings.Builder
			for _, finding := range vk.Diagnose() {
				fmt.Fprintf(&text, "Problem: %s\n    Fix: %s\n\n", finding.Problem, finding.Fix)
			}
			device, err := vk.Open(options)
			if err == nil {
				fmt.Fprintf(&text, "Throng will run on %s (%s).\n", device.Info().Name, device.Info().Type)
				err = device.Close()
			}
			_, failed := fmt.Fprint(cmd.OutOrStdout(), text.String())
			return errors.Join(err, failed)
		},
	}
	cmd.Flags().BoolVar(&options.RequireGPU, "require-gpu", false, "refuse a software device")
	return cmd
}
