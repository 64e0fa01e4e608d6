package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// importArguments takes one map, or any number of media.
func importArguments(cmd *cobra.Command, args []string) error {
	if len(args) < 2 || !edit.IsMedia(args[1]) {
		return exactly(2)(cmd, args)
	}
	for _, flag := range []string{"id", "level", "as", "terrain", "encoding"} {
		if cmd.Flags().Changed(flag) {
			return usageError(cmd, "--"+flag+" is for maps, not for art or sounds")
		}
	}
	return nil
}

type importedSheet struct {
	File  string `json:"file"`
	Cells int    `json:"cells"`
	// Sprites are those with names, as a look names them.
	Sprites []string `json:"sprites"`
}

func importMedia(cmd *cobra.Command, w *workspace.Workspace, paths []string, asJSON bool) error {
	var files []string
	if err := w.Do(edit.AddMedia(&files, paths...)); err != nil {
		return err
	}
	result := struct {
		Written []string        `json:"written"`
		Sheets  []importedSheet `json:"sheets"`
	}{append([]string{}, w.Unsaved()...), []importedSheet{}}
	if err := w.Save(); err != nil {
		return err
	}
	project := w.Project()
	for _, file := range files {
		r := project.Record(file)
		sheet := importedSheet{file, project.Grid(r).Cells(), []string{}}
		for _, name := range project.Animations(r) {
			sheet.Sprites = append(sheet.Sprites, r.ID()+":"+name)
		}
		result.Sheets = append(result.Sheets, sheet)
	}
	if asJSON {
		return printJSON(cmd.OutOrStdout(), result)
	}
	if len(result.Written) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), "The project has all of that already.")
	} else {
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s.\n", prose.Few(result.Written, 4))
	}
	for _, sheet := range result.Sheets {
		line := fmt.Sprintf("%s has %s: %s", sheet.File, prose.Count(sheet.Cells, "cell"), prose.Few(sheet.Sprites, 8))
		fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSuffix(line, ": ")+".")
	}
	return nil
}
