package dialogs

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/schema"
)

// lastTheme returns the theme of the stage, or the theme, that was last looked at.
func lastTheme(d *document.Document) *content.Record {
	return edit.LastTheme(d.Project(), append(append([]string{}, d.Recent()...), d.Stage()))
}

// newTheme asks which theme to start from, and for a name.
func newTheme(d *document.Document) {
	project := d.Project()
	picker := kit.Picker{Current: lastTheme(d).ID(), OnPick: func(id string) {
		from := project.Theme(id)
		note := "It starts as a copy of " + from.Name() + "."
		if project.Lookup(content.Themes, id) == nil {
			note += " If you call it " + from.Name() + " too, it takes the built-in one's place on every stage."
		}
		askName(d, "New theme", note, "New theme", func(name string) edit.Command { return edit.CopyTheme(d.Project(), from, name) })
	}}
	for _, id := range project.Candidates(project.Settings(), schema.RefTheme) {
		picker.Options = append(picker.Options, d.Thumbs.Option(project.Theme(id)))
	}
	picker.OpenDialog(d.Canvas(), "New theme", "Pick the theme to start from. None is bare, for art that is all your own.")
}
