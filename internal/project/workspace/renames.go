package workspace

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// renames maps each unsaved new file that came of renaming to the file on disk that
// it was. A step that removes one file and makes one other is a rename, whether it
// has been done or undone since the last save.
func (h *history) renames(files *openFiles) map[string]string {
	aliases := map[string][]string{}
	for _, s := range slices.Concat(h.done, h.undone) {
		var removed, made []string
		for path, text := range s.after {
			if existed := s.before[path] != nil; existed && text == nil {
				removed = append(removed, path)
			} else if !existed && text != nil {
				made = append(made, path)
			}
		}
		if len(removed) == 1 && len(made) == 1 {
			from, to := removed[0], made[0]
			aliases[from], aliases[to] = append(aliases[from], to), append(aliases[to], from)
		}
	}
	origins := map[string]string{}
	for path := range aliases {
		if files.IsUnsaved(path) && files.saved[path] == nil {
			origins[path] = files.deletedAlias(path, aliases)
		}
	}
	return origins
}

// deletedAlias follows a chain of renames to a file that the next save deletes, or returns "".
func (f *openFiles) deletedAlias(path string, aliases map[string][]string) string {
	names := xslices.Reachable([]string{path}, func(name string) []string { return aliases[name] })
	return xslices.Find(names, func(name string) bool { return f.IsUnsaved(name) && f.project.Text(name) == nil })
}
