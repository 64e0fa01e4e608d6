package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func newCommand() *cobra.Command {
	var template string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a project from a sample",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := workspace.OpenTemplate(template)
			if err != nil {
				return err
			}
			if err := w.SaveIn(args[0]); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Started %s from the %s template.\n", args[0], template)
			return nil
		},
	}
	cmd.Flags().StringVar(&template, "template", folder.DefaultTemplate, "the sample to start from: "+strings.Join(folder.Templates(), ", "))
	return cmd
}
