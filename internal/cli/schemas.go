package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/project/workspace"
)

func schemasCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schemas DIR",
		Short: "Write the schemas by which VS Code completes and checks a project's files",
		Args:  exactly(1),
		RunE: changeProject(func(cmd *cobra.Command, _ []string, w *workspace.Workspace) error {
			written, err := w.WriteSchemas()
			if err != nil {
				return err
			}
			if len(written) == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "The schemas are up to date.")
			}
			for _, path := range written {
				fmt.Fprintln(cmd.OutOrStdout(), "Wrote", path)
			}
			return nil
		}),
	}
}
