package cli

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename DIR REC NEW-ID",
		Short: "Rename a record, a path, a tag or a file of art, and every reference to it",
		Long: `Rename changes a name wherever it is written, and no other byte: all or nothing.
REC is a record, or any of the other things that the examples show.`,
		Example: `  towersmith rename my-game towers/arrow archer
  towersmith rename my-game stages/meadow/paths/main north
  towersmith rename my-game tags/boss elite
  towersmith rename my-game art/hero.png units/knight.png
  towersmith rename my-game sounds/twang.wav bow.wav
  towersmith rename my-game sprites/hero/animations/walk run
  towersmith rename my-game towers/arrow/levels/2 longbow
  towersmith rename my-game components/thorns spikes
  towersmith rename my-game components/thorns/properties/share returned
  towersmith rename my-game values/difficulty toughness
  towersmith rename my-game counters/mana energy
  towersmith rename my-game damage-types/fire heat`,
		Args: exactly(3),
		RunE: changeProject(func(cmd *cobra.Command, args []string, w *workspace.Workspace) error {
			index := usage.NewIndex(w.Project())
			thing, err := findThing(index, args[1])
			if err != nil {
				return err
			}
			ref := thing.Ref(w.Project())
			// The new name may be written as the old one was.
			name, err := index.NewName(thing, strings.TrimPrefix(args[2], strings.TrimSuffix(ref, thing.Name)))
			if err == nil {
				err = w.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Rename(thing, name) }})
			}
			if err != nil {
				return fmt.Errorf("can't rename %s: %w", ref, err)
			}
			if name == thing.Name {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s has that name already.\n", ref)
				return nil
			}
			if err := w.Save(); err != nil {
				return err
			}
			for _, caution := range index.Cautions(thing, name) {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning:", caution)
			}
			written := xslices.Count(index.Users(thing), func(u usage.Use) bool { return !u.Implied })
			fmt.Fprintf(cmd.OutOrStdout(), "Renamed %s to %s, with %s.\n", ref, thing.Called(name).Ref(w.Project()), prose.Count(written, "reference"))
			return nil
		}),
	}
	cmd.Flags().SetInterspersed(false) // an id may begin with a hyphen
	return cmd
}

// findThing looks up a REC argument that may also be a path, a tag or art.
func findThing(index *usage.Index, ref string) (usage.Thing, error) {
	project := index.Project()
	r, err := findRecord(project, ref)
	switch {
	case project.Newer():
		return usage.Thing{}, err
	case r != nil && r.Kind() == content.Settings:
		return usage.Thing{}, errors.New(content.ProjectFile + " can't be renamed. To change the game's title, set its /name")
	case r != nil:
		return usage.Of(r), nil
	}
	ref = strings.ReplaceAll(ref, `\`, "/")
	if thing, found := index.Find(ref); found {
		return thing, nil
	}
	var refs []string
	for _, thing := range index.Things() {
		refs = append(refs, thing.Ref(project))
		if path.Base(ref) == thing.Name {
			refs = refs[len(refs)-1:]
			break
		}
	}
	return usage.Thing{}, fmt.Errorf("there is nothing called %q.%s", ref, nearest.Hint(ref, refs))
}
