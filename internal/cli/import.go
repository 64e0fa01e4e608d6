package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/mapimport"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

type mapImport struct {
	mapimport.Options
	level, encoding   string
	classes, terrains []string
	asJSON            bool
}

func importCommand() *cobra.Command {
	var in mapImport
	cmd := &cobra.Command{
		Use:   "import DIR FILE...",
		Short: "Make a stage from a Tiled or LDtk map, or add tilesets, art and sounds",
		Long: "Import makes a stage from a .tmx, .tmj or .ldtk file, and lists what it skips. Importing again keeps the waves.\nA Tiled tileset (.tsx, .tsj) brings its sprite sheet, terrains and animated tiles, with a map or by itself.\n" +
			"Images, atlases, Aseprite files, animated GIFs and numbered frames or their folder become sprite sheets, and sounds are added.",
		Example: `  towersmith import my-game maps/forest.tmx
  towersmith import my-game world.ldtk --level Cave --id cave --as Torch=scenery --as Guard=knight
  towersmith import my-game world.ldtk --terrain Ground:grass=build --terrain Ground:rock=wall
  towersmith import my-game ships.xml knight.aseprite frames/walk`,
		Args:    importArguments,
		PreRunE: in.readOptions,
		RunE:    changeProject(in.run),
	}
	cmd.Flags().StringVar(&in.ID, "id", "", "the stage to make or update (default: named after the map)")
	cmd.Flags().StringVar(&in.level, "level", "", "the level of an LDtk project (default: the first)")
	cmd.Flags().StringArrayVar(&in.classes, "as", nil, "what a class of objects becomes: `CLASS=ROLE`, where ROLE is spot, path, scenery, skip or an entity's id")
	cmd.Flags().StringArrayVar(&in.terrains, "terrain", nil, "what the tiles with a property or an IntGrid value become: `MARK=ROLE`, where ROLE is build, no-build, wall, ground or skip")
	cmd.Flags().StringVar(&in.encoding, "encoding", "", "the `NAME` of the encoding of a map that is not UTF-8, such as windows-1252")
	cmd.Flags().BoolVar(&in.asJSON, "json", false, "print the result as JSON")
	return cmd
}

func (in *mapImport) readOptions(cmd *cobra.Command, _ []string) error {
	var badClass, badTerrain error
	in.Classes, badClass = readRoles(cmd, in.classes, "--as takes CLASS=ROLE, such as %s=spot")
	in.Terrains, badTerrain = readRoles(cmd, in.terrains, "--terrain takes MARK=ROLE, such as %s=no-build")
	return cmp.Or(badClass, badTerrain)
}

// readRoles reads the values of a flag. usage takes one that lacks its role.
func readRoles(cmd *cobra.Command, choices []string, usage string) (map[string]mapimport.Role, error) {
	roles := map[string]mapimport.Role{}
	for _, choice := range choices {
		at := strings.LastIndex(choice, "=")
		if at < 0 {
			return nil, usageError(cmd, fmt.Sprintf(usage, choice))
		}
		roles[choice[:at]] = mapimport.Role(choice[at+1:])
	}
	return roles, nil
}

func (in *mapImport) run(cmd *cobra.Command, args []string, w *workspace.Workspace) error {
	project, file := w.Project(), args[1]
	if project.Newer() {
		return newerFormat(project)
	}
	if edit.IsMedia(file) {
		return importMedia(cmd, w, args[1:], in.asJSON)
	}
	level := cmp.Or(in.level, mapimport.LevelOf(project.Lookup(content.Stages, in.ID), filepath.Base(file)))
	m, err := mapimport.Read(file, level, in.encoding)
	if fault, ok := errors.AsType[*textfile.Error](err); ok && fault.Unmarked {
		return fmt.Errorf("%w, or name its encoding, as in --encoding windows-1252", err)
	} else if err != nil {
		return err
	}
	plan, err := mapimport.NewPlan(project, m, in.Options)
	if err != nil {
		return err
	}
	if err := plan.Apply(w); err != nil {
		return err
	}
	if err := w.Save(); err != nil {
		return err
	}
	if in.asJSON {
		return printJSON(cmd.OutOrStdout(), plan)
	}
	printImport(cmd.OutOrStdout(), plan)
	return nil
}

func printImport(w io.Writer, plan *mapimport.Plan) {
	verb := "Made"
	if plan.Updates {
		verb = "Updated"
	}
	fmt.Fprintf(w, "%s %s: %s.\n", verb, plan.File, plan.Summary())
	for _, arrival := range plan.Arrivals {
		fmt.Fprintf(w, "  %s: %s\n", arrival.File, arrival)
	}
	printRoles(w, plan.Classes, "object", "--as CLASS=spot|path|scenery|skip|ENTITY-ID")
	printRoles(w, plan.Terrains, "tile", "--terrain MARK=build|no-build|wall|ground|skip")
	printNotes(w, plan.Notes...)
}

func printRoles(w io.Writer, classes []mapimport.Class, noun, flag string) {
	guessed := false
	for _, class := range classes {
		how := "chosen"
		if !class.Chosen {
			how, guessed = "a guess", true
		}
		fmt.Fprintf(w, "  %s: %s as %s (%s)\n", class.Name, prose.Count(class.Count, noun), class.Role, how)
	}
	if guessed {
		fmt.Fprintf(w, "To change a guess, import again with %s.\n", flag)
	}
}
