package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// openToChange opens a DIR argument for a command that saves. The caller must Unlock it.
func openToChange(cmd *cobra.Command, dir string) (*workspace.Workspace, error) {
	w, err := workspace.OpenLocked(dir)
	if err == nil {
		printNotes(cmd.ErrOrStderr(), w.Recovered())
	}
	return w, err
}

// changeProject makes the RunE of a command that has its first argument's project locked while it runs.
func changeProject(run func(cmd *cobra.Command, args []string, w *workspace.Workspace) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		w, err := openToChange(cmd, args[0])
		if err != nil {
			return err
		}
		defer w.Unlock()
		return run(cmd, args, w)
	}
}

// newerFormat is the error for a project in a newer format, which has that as its only problem.
func newerFormat(project *content.Project) error {
	return contentError{errors.New(project.Problems()[0].String())}
}

// loadRecord reads a DIR argument for a command that changes nothing, and looks up its REC.
func loadRecord(dir, name string) (*content.Project, *content.Record, error) {
	project, err := folder.Load(dir)
	if err != nil {
		return nil, nil, err
	}
	r, err := findRecord(project, name)
	return project, r, err
}

// findRecord looks up a REC argument.
func findRecord(project *content.Project, name string) (*content.Record, error) {
	if project.Newer() {
		return nil, newerFormat(project)
	}
	if r := project.Record(strings.ReplaceAll(name, `\`, "/")); r != nil {
		return r, nil
	}
	var refs []string
	for _, r := range project.Records() {
		refs = append(refs, r.Ref())
		if strings.HasSuffix("/"+name, "/"+r.ID()) {
			refs = []string{r.Ref()}
			break
		}
	}
	return nil, fmt.Errorf("there is no record %q.%s", name, nearest.Hint(name, refs))
}
