package folder_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/folder"
)

func TestATemplateHasOneName(t *testing.T) {
	for _, name := range folder.Templates() {
		title := folder.TemplateTitle(name)
		project, _, err := folder.LoadTemplate(title)
		if err != nil {
			t.Fatal(err)
		}
		if project.Name() != title {
			t.Errorf("the template %s shows as %q in the window", name, project.Name())
		}
	}
}
