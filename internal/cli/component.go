package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/parcel"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

func componentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:                "component export|import",
		Short:              "Save a designer's component to a file, or bring one in",
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, "component must be followed by export or import")
		},
	}
	cmd.AddCommand(componentExportCommand(), componentImportCommand())
	return cmd
}

func componentExportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "export DIR REC -o FILE",
		Short:   "Save a component with all that it needs",
		Example: "  towersmith component export my-game components/thorns -o thorns" + parcel.Extension,
		Args:    exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usageError(cmd, "-o is needed")
			}
			project, r, err := loadRecord(args[0], args[1])
			if err != nil {
				return err
			}
			if r.Kind() != content.Components {
				return fmt.Errorf("%s is not one of the project's own components", r.Ref())
			}
			if blockers := project.Blockers(r); len(blockers) > 0 {
				printProblems(cmd.ErrOrStderr(), blockers)
				return errReported
			}
			files, err := parcel.Save(project, r, out)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, with %s.\n", out, prose.Count(len(files), "file"))
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `FILE` to write, whose name ends in "+parcel.Extension)
	return cmd
}

func componentImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "import DIR FILE",
		Short:   "Bring in a saved component with all that it needs",
		Long:    "Import uses what the project has already, and numbers the names that would clash. It prints each file that it writes.",
		Example: "  towersmith component import my-game thorns" + parcel.Extension,
		Args:    exactly(2),
		RunE: changeProject(func(cmd *cobra.Command, args []string, w *workspace.Workspace) error {
			if w.Project().Newer() {
				return newerFormat(w.Project())
			}
			p, err := parcel.Read(args[1])
			if err != nil {
				return err
			}
			command := p.Import(w.Project())
			if err := w.Do(command); err != nil {
				return err
			}
			written := w.Unsaved()
			if err := w.Save(); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s is %s.\n", p.Component.Name(), w.Project().Record(command.File).Ref())
			for _, file := range written {
				fmt.Fprintln(cmd.OutOrStdout(), "Wrote", file)
			}
			return nil
		}),
	}
}
