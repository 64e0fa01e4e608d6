package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/describe"
	"github.com/towersmith/towersmith/internal/workspace"
)

func validateCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "validate DIR",
		Short: "Print every problem of a project",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := workspace.Open(args[0])
			if err != nil {
				return err
			}
			problems := append([]content.Problem{}, w.Problems()...)
			failures := len(errorsAmong(problems))
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), struct {
					Problems []content.Problem `json:"problems"`
				}{problems})
			} else {
				printProblems(cmd.OutOrStdout(), problems)
				fmt.Fprintf(cmd.ErrOrStderr(), "%s checked: %s, %s.\n",
					describe.Count(len(w.Project().Records()), "record"), describe.Count(failures, "error"), describe.Count(len(problems)-failures, "warning"))
			}
			if err == nil && failures > 0 {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func errorsAmong(problems []content.Problem) []content.Problem {
	var found []content.Problem
	for _, problem := range problems {
		if problem.Severity == content.Error {
			found = append(found, problem)
		}
	}
	return found
}
