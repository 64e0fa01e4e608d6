package dialogs

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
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
	picker := kit.Picker{Current: lastTheme(d).ID(), Options: themeOptions(d), OnPick: func(id string) {
		from := project.Theme(id)
		note := "It starts as a copy of " + from.Name() + "."
		if project.Lookup(content.Themes, id) == nil {
			note += " If you call it " + from.Name() + " too, it takes the built-in one's place on every stage."
		}
		askName(d, "New theme", note, "New theme", func(name string) edit.Command { return edit.CopyTheme(d.Project(), from, name) })
	}}
	if sheets := tileSheets(d); len(sheets) > 0 {
		own := kit.Option{Label: "From your tiles…", Picture: d.Thumbs.Option(sheets[0]).Picture, Help: "Click its ground, road, build spot and decor on a sheet.", Do: func() {
			tiles := newTileThemeForm(d)
			kit.AskName(d.Canvas(), "New theme", "New theme", "Create", tiles.object, func(name string) { d.Create(tiles.command(name), "That can't be made") })
		}}
		picker.Options = slices.Insert(picker.Options, 0, own)
	}
	picker.OpenDialog(d.Canvas(), "New theme", "Pick the theme to start from. None is bare, for art that is all your own.")
}

func themeOptions(d *document.Document) []kit.Option {
	project := d.Project()
	return xslices.Map(project.Candidates(project.Settings(), schema.RefTheme), func(id string) kit.Option { return d.Thumbs.Option(project.Theme(id)) })
}
