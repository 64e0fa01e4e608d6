package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/describe"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/workspace"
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
			project, err := workspace.Load(args[0])
			if err != nil {
				return err
			}
			// With no playtest to blame them on, these would pass unseen.
			if problems := project.Blockers(nil); len(problems) > 0 && len(playtest.All(project)) == 0 {
				printProblems(cmd.ErrOrStderr(), problems)
				return errReported
			}
			var wipe func()
			options.Progress, wipe = showProgress(cmd, "game")
			results, err := playtest.Run(cmd.Context(), project, playtest.All(project), options)
			if wipe(); err != nil {
				return err
			}
			if junit != "" {
				err = writeJUnit(junit, project, results)
			}
			return cmp.Or(err, reportPlaytests(cmd, results, asJSON))
		},
	}
	cmd.Flags().IntVar(&options.Jobs, "jobs", 0, "play `N` games at once (default one on each core)")
	cmd.Flags().StringVar(&junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the results as JSON")
	return cmd
}

// reportPlaytests fails if any has.
func reportPlaytests(cmd *cobra.Command, results []playtest.Result, asJSON bool) (err error) {
	passed := 0
	for _, r := range results {
		if r.Status == playtest.Passed {
			passed++
		}
	}
	if asJSON {
		err = printJSON(cmd.OutOrStdout(), struct {
			Passed    int               `json:"passed"`
			Failed    int               `json:"failed"`
			Playtests []playtest.Result `json:"playtests"`
		}{passed, len(results) - passed, results})
	} else {
		printPlaytests(cmd.OutOrStdout(), results)
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %d passed, %d failed.\n", describe.Count(len(results), "playtest"), passed, len(results)-passed)
	}
	if err == nil && passed < len(results) {
		return errReported
	}
	return err
}

func printPlaytests(w io.Writer, results []playtest.Result) {
	for _, r := range results {
		switch len(r.Runs) {
		case 0:
			fmt.Fprintf(w, "%s  %s\n", r.Status, r.ID)
		case 1:
			fmt.Fprintf(w, "%s  %s: %s, with %d lives\n", r.Status, r.ID, r.Runs[0].Outcome, r.Runs[0].Lives)
		default:
			fmt.Fprintf(w, "%s  %s: won %s\n", r.Status, r.ID, r.WinRate)
		}
		printProblems(w, r.Problems)
	}
}

func writeJUnit(path string, project *content.Project, results []playtest.Result) error {
	var file bytes.Buffer
	if err := playtest.WriteJUnit(&file, project.Name(), results); err != nil {
		return err
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		return fmt.Errorf("can't write the JUnit file: %w", err)
	}
	return nil
}
