package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

var problemFormats = []string{"text", "json", "github"}

func validateCommand() *cobra.Command {
	var asJSON, strict bool
	var format string
	cmd := &cobra.Command{
		Use:   "validate DIR",
		Short: "Print every problem of a project",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if asJSON && cmd.Flags().Changed("format") && format != "json" {
				return usageError(cmd, "--json and --format "+format+" ask for different things")
			}
			if !slices.Contains(problemFormats, format) {
				return usageError(cmd, fmt.Sprintf("there is no format %q.%s", format, nearest.Hint(format, problemFormats)))
			}
			w, err := workspace.Open(args[0])
			if err != nil {
				return err
			}
			problems := append([]content.Problem{}, w.Problems()...)
			if disk.Interruption(args[0]) != "" { // Run says the rest
				problems = append(problems, content.Problem{
					Severity: content.Warning, Place: content.Place{File: content.ProjectFile, Line: 1, Column: 1},
					Message: "A save was not finished, so the files on disk may hold only part of it.",
				})
			}
			failures := len(errorsAmong(problems))
			if asJSON || format == "json" {
				err = printJSON(cmd.OutOrStdout(), struct {
					Problems []content.Problem `json:"problems"`
				}{problems})
			} else {
				if format == "github" {
					printAnnotations(cmd.OutOrStdout(), args[0], problems)
				} else {
					printProblems(cmd.OutOrStdout(), problems)
				}
				fmt.Fprintf(cmd.ErrOrStderr(), "%s checked: %s, %s.\n",
					prose.Count(len(w.Project().Records()), "record"), prose.Count(failures, "error"), prose.Count(len(problems)-failures, "warning"))
			}
			if err == nil && (failures > 0 || strict && len(problems) > 0) {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as --format json does")
	cmd.Flags().StringVar(&format, "format", "text", "how to print problems: text, json, or github to annotate a pull request")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return cmd
}

func errorsAmong(problems []content.Problem) []content.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p content.Problem) bool { return p.Severity != content.Error })
}
