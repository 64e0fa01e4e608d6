// Package folder reads a project from its folder or from a template, tells which files are a
// project's, and writes other files without harming those. It is all that a player needs of a project.
package folder

import (
	"cmp"
	"fmt"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// Load reads the project in a folder, between two saves, and changes nothing there. No link can lead it outside.
func Load(dir string) (project *content.Project, err error) {
	viewErr := disk.View(dir, func(f *disk.Folder) { project, err = content.Load(f.FS()) })
	if err = cmp.Or(viewErr, err); err != nil {
		return nil, fmt.Errorf("can't open %s: %w", dir, err)
	}
	return project, nil
}
