package dialogs

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// Cookbook offers the recipes, first those that bring a record of a kind, which may be "".
func Cookbook(d *document.Document, kind content.Kind) {
	book, _, err := folder.LoadTemplate(edit.Cookbook)
	if d.TellIfFailed("The cookbook can't be opened", err) {
		return
	}
	thumbs := thumb.NewMaker()
	thumbs.Project = book
	var wanted, others []kit.Option
	for _, recipe := range edit.Recipes(book) {
		option := thumbs.Option(recipe.Stage)
		option.Picture = func(pixels int) *image.RGBA { return thumbs.Record(recipe.Featured[0], pixels) }
		option.Do = func() { d.Create(edit.CopyRecipe(d.Project(), recipe), "That can't be copied") }
		if slices.ContainsFunc(recipe.Featured, func(r *content.Record) bool { return r.Kind() == kind }) {
			option.Group = "With a new " + kind.Noun()
			wanted = append(wanted, option)
		} else {
			others = append(others, option)
		}
	}
	for i := 0; i < len(others) && len(wanted) > 0; i++ {
		others[i].Group = "Other recipes"
	}
	picker := kit.Picker{Options: append(wanted, others...)}
	picker.OpenDialog(d.Canvas(), "Copy from the cookbook", "A recipe's records come into your project with all that they need, and are then yours to change.")
}
