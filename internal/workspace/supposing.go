package workspace

import "github.com/towersmith/towersmith/content"

// Supposing returns a project as it would be after an edit, which no workspace or file hears of.
func Supposing(project *content.Project, edit func(*Edit) error) (*content.Project, error) {
	e := &Edit{project: project, texts: map[string][]byte{}}
	if err := edit(e); err != nil {
		return nil, err
	}
	return e.Project(), nil
}
