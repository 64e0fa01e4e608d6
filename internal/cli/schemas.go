package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func schemasCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schemas DIR",
		Short: "Write the schemas by which VS Code completes and checks a project's files",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := openToChange(cmd, args[0])
			if err != nil {
				return err
			}
			defer w.Unlock()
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
		},
	}
}
