package workspace

import (
	"fmt"
	"io/fs"
	"maps"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// LocalHistory returns a function that lists the earlier versions of each file, the
// latest first. It reads the disk, and may be called on any goroutine.
func (g *safeguard) LocalHistory() func() map[string][]recovery.Version {
	writer, history := g.writer, g.store.History(g.at.dir)
	return func() map[string][]recovery.Version {
		if writer == nil {
			return nil
		}
		_ = writer.Flush() // it reports its own failure
		versions := history.Versions()
		maps.DeleteFunc(versions, func(file string, _ []recovery.Version) bool {
			return !fs.ValidPath(file) || !folder.IsProjectFile(file)
		})
		return versions
	}
}

// DescribeRestore describes what Restore would change, a line for each value.
func DescribeRestore(project *content.Project, file string, text []byte) []string {
	restored := project.With(map[string][]byte{file: text})
	if r := restored.Record(file); r != nil && project.Text(file) == nil && r.Written().Exists() {
		return append([]string{r.Name() + " comes back."}, describe.Record(restored, r)...)
	}
	return form.Differences(project, restored, file)
}

// Restore gives a file an earlier text, as one step and unsaved. It brings a deleted file back.
func (w *Workspace) Restore(file string, text []byte) error {
	restored := w.project.With(map[string][]byte{file: text})
	if id := w.project.GameID(); file == content.ProjectFile && id != "" { // it is the same game still
		text = identity{id, w.project.FormerName()}.givenTo(restored).Text(file)
	}
	r := restored.Record(file)
	if r != nil && w.project.Record(file) == nil {
		if err := w.project.CheckID(r.Kind(), r.ID()); err != nil {
			return fmt.Errorf("%s can't come back, since %w. Rename that first", r.Name(), err)
		}
	}
	return w.putAll("Restore "+NameOf(restored, file), file, map[string][]byte{file: text})
}
