package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func setCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set DIR REC POINTER VALUE",
		Short: "Change one value, and no other byte of the file",
		Long:  "Set changes the value at a JSON Pointer to a JSON value, or to a formula. It refuses a change that adds an error.",
		Example: `  towersmith set my-game towers/arrow /components/weapon/damage 12
  towersmith set my-game towers/arrow /name '"Archer"'
  towersmith set my-game towers/arrow /components/weapon/damage '=10 + game.wave'`,
		Args: exactly(4),
		RunE: changeProject(func(cmd *cobra.Command, args []string, w *workspace.Workspace) error {
			r, err := findRecord(w.Project(), args[1])
			if err != nil {
				return err
			}
			pointer, err := jsondoc.ParsePointer(args[2])
			if err != nil {
				return err
			}
			value := args[3]
			if formula.Is(value) { // no JSON begins so, and its quotes are then only the shell's
				value = jsondoc.Quote(value)
			}
			before := w.Problems()
			if !r.Written().Exists() {
				printProblems(cmd.ErrOrStderr(), w.Project().Blockers(r))
				return errReported
			}
			if err := w.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Set(r.File(), pointer, value) }}); err != nil {
				return err
			}
			if added := edit.AddedErrors(before, w.Problems()); len(added) > 0 {
				printProblems(cmd.ErrOrStderr(), added)
				return contentError{fmt.Errorf("nothing was changed, since that would add %s", prose.Count(len(added), "error"))}
			}
			return w.Save()
		}),
	}
	cmd.Flags().SetInterspersed(false) // so that VALUE may be -2
	return cmd
}
