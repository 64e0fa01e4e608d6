package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "show DIR REC",
		Short:   "Print a record with extends resolved, as JSON",
		Example: "  towersmith show my-game towers/cannon",
		Args:    exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, r, err := loadRecord(args[0], args[1])
			if err != nil {
				return err
			}
			if r.Value().Exists() {
				text, _ := r.Value().MarshalJSON() // it never fails
				fmt.Fprintf(cmd.OutOrStdout(), "%s\n", text)
			}
			if blockers := project.Blockers(r); len(blockers) > 0 {
				printProblems(cmd.ErrOrStderr(), blockers)
				return errReported
			}
			return nil
		},
	}
}
