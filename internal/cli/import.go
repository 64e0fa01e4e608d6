package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/describe"
	"github.com/towersmith/towersmith/internal/exchange"
)

func importCommand() *cobra.Command {
	var id, level string
	var choices []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "import DIR MAP",
		Short: "Make a stage from a Tiled or LDtk map",
		Long:  "Import makes a stage from a .tmx, .tmj or .ldtk file, and lists what it skips. Importing again keeps the waves.",
		Example: `  towersmith import my-game maps/forest.tmx
  towersmith import my-game world.ldtk --level Cave --id cave --as Torch=scenery --as Guard=knight`,
		Args: exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			options := exchange.Options{ID: id, Classes: map[string]exchange.Role{}}
			for _, choice := range choices {
				at := strings.LastIndex(choice, "=")
				if at < 0 {
					return usageError(cmd, fmt.Sprintf("--as takes CLASS=ROLE, such as %s=spot", choice))
				}
				options.Classes[choice[:at]] = exchange.Role(choice[at+1:])
			}
			plan, err := importMap(cmd, args[0], args[1], level, options)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), plan)
			}
			printImport(cmd.OutOrStdout(), plan)
			return nil
		},
	}
	cmd.Flags().StringVar(&id, "id", "", "the stage to make or update (default: named after the map)")
	cmd.Flags().StringVar(&level, "level", "", "the level of an LDtk project (default: the first)")
	cmd.Flags().StringArrayVar(&choices, "as", nil, "what a class of objects becomes: `CLASS=ROLE`, where ROLE is spot, path, scenery, skip or an entity's id")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}

func importMap(cmd *cobra.Command, dir, file, level string, options exchange.Options) (*exchange.Plan, error) {
	w, err := openToChange(cmd, dir)
	if err != nil {
		return nil, err
	}
	defer w.Unlock()
	if w.Project().Newer() {
		return nil, contentError{fmt.Errorf("%s", w.Problems()[0])}
	}
	if level == "" {
		level = exchange.LevelOf(w.Project().Lookup(content.Stages, options.ID), filepath.Base(file))
	}
	m, err := exchange.Read(file, level)
	if err != nil {
		return nil, err
	}
	plan, err := exchange.NewPlan(w.Project(), m, options)
	if err != nil {
		return nil, err
	}
	if err := plan.Apply(w); err != nil {
		return nil, err
	}
	return plan, w.Save()
}

func printImport(w io.Writer, plan *exchange.Plan) {
	verb := "Made"
	if plan.Updates {
		verb = "Updated"
	}
	fmt.Fprintf(w, "%s %s: %s.\n", verb, plan.File, plan.Summary())
	guessed := false
	for _, class := range plan.Classes {
		how := "chosen"
		if !class.Chosen {
			how, guessed = "a guess", true
		}
		fmt.Fprintf(w, "  %s: %s as %s (%s)\n", class.Name, describe.Count(class.Count, "object"), class.Role, how)
	}
	if guessed {
		fmt.Fprintln(w, "To change a guess, import again with --as CLASS=spot|path|scenery|skip|ENTITY-ID.")
	}
	for _, note := range plan.Notes {
		fmt.Fprintln(w, "note:", note)
	}
}
