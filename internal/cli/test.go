package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/project/folder"
)

func testCommand() *cobra.Command {
	var (
		options playtest.Options
		junit   string
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "test DIR",
		Short: "Run the project's playtests",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkOutput(junit); err != nil {
				return err
			}
			project, err := folder.Load(args[0])
			if err != nil {
				return err
			}
			// With no playtest to blame them on, these would pass unseen.
			var unblamed error
			problems := errorsAmong(project.Problems())
			if len(problems) > 0 && len(playtest.All(project)) == 0 {
				printProblems(cmd.ErrOrStderr(), problems)
				unblamed = errReported
			}
			var wipe func()
			options.Progress, wipe = showProgress(cmd, "game")
			results, err := playtest.Run(cmd.Context(), project, playtest.All(project), options)
			wipe()
			if err != nil {
				return err
			}
			if junit != "" {
				err = folder.ExportWith(junit, func(w io.Writer) error { return playtest.WriteJUnit(w, project.Name(), results) })
			}
			return cmp.Or(err, reportPlaytests(cmd, results, asJSON), unblamed)
		},
	}
	cmd.Flags().IntVar(&options.Jobs, "jobs", 0, "play `N` games at once (default one on each core)")
	cmd.Flags().StringVar(&junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the results as JSON")
	return cmd
}

// reportPlaytests prints the results, and fails unless all have passed.
func reportPlaytests(cmd *cobra.Command, results []playtest.Result, asJSON bool) (err error) {
	passed := xslices.Count(results, func(r playtest.Result) bool { return r.Status == playtest.Passed })
	if asJSON {
		err = printJSON(cmd.OutOrStdout(), struct {
			Passed    int               `json:"passed"`
			Failed    int               `json:"failed"`
			Playtests []playtest.Result `json:"playtests"`
		}{passed, len(results) - passed, results})
	} else {
		printPlaytests(cmd.OutOrStdout(), results)
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %d passed, %d failed.\n", prose.Count(len(results), "playtest"), passed, len(results)-passed)
	}
	if err == nil && passed < len(results) {
		return errReported
	}
	return err
}

func printPlaytests(w io.Writer, results []playtest.Result) {
	for _, r := range results {
		switch {
		case len(r.LeftOut) > 0:
			fmt.Fprintf(w, "%s  %s: blocked, since its game would leave out %s\n", r.Status, r.ID, strings.Join(r.LeftOut, ", "))
		case len(r.Runs) == 0:
			fmt.Fprintf(w, "%s  %s\n", r.Status, r.ID)
		case len(r.Runs) == 1 && r.Runs[0].NoLives:
			fmt.Fprintf(w, "%s  %s: %s\n", r.Status, r.ID, r.Runs[0].Outcome)
		case len(r.Runs) == 1:
			fmt.Fprintf(w, "%s  %s: %s, with %d lives\n", r.Status, r.ID, r.Runs[0].Outcome, r.Runs[0].Lives)
		default:
			fmt.Fprintf(w, "%s  %s: won %s\n", r.Status, r.ID, r.WinRate)
		}
		if r.Status == playtest.Passed && r.Skipped != "" { // a failure tells of them itself
			fmt.Fprintf(w, "  %s\n", r.Skipped)
		}
		printProblems(w, r.Problems)
	}
}
