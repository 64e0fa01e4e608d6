// Package folder reads a project from its folder or from a template, tells which files are a
// project's, and writes other files without harming those. It is all that a player needs of a project.
package folder

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// Load reads the project in a folder, between two saves, and changes nothing there. No link can lead it outside.
func Load(dir string) (project *content.Project, err error) {
	viewErr := disk.View(dir, func(f *disk.Folder) { project, err = content.Load(f.FS()) })
	if err := cmp.Or(viewErr, err); err != nil {
		return nil, fmt.Errorf("can't open %s: %w", dir, err)
	}
	return project, nil
}

// DefaultTemplate is the sample that is used where none is named.
const DefaultTemplate = "starter"

// Templates lists the built-in samples, the default first.
func Templates() []string {
	entries, _ := fs.ReadDir(data.FS(), "templates") // it is embedded
	names := []string{DefaultTemplate}
	for _, entry := range entries {
		if entry.Name() != DefaultTemplate {
			names = append(names, entry.Name())
		}
	}
	return names
}

// TemplateTitle returns a built-in sample's name as a label, which is its game's title too.
func TemplateTitle(name string) string { return prose.Capitalize(name) }

// LoadTemplate reads a built-in sample, by its name in any letter case, and returns its files too.
func LoadTemplate(name string) (*content.Project, fs.FS, error) {
	name = strings.ToLower(name)
	if !slices.Contains(Templates(), name) {
		return nil, nil, fmt.Errorf("there is no template %q.%s", name, nearest.Hint(name, Templates()))
	}
	files, err := fs.Sub(data.FS(), "templates/"+name)
	if err != nil {
		return nil, nil, err
	}
	project, err := content.Load(files)
	return project, files, err
}
