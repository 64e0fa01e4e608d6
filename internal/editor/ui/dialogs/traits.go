package dialogs

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// SaveTrait asks which of an entity's components to save as a trait. Some are ticked already.
func SaveTrait(d *document.Document, r *content.Record, ticked ...string) {
	components, list := form.Root(d.Project(), r).Child("components"), kit.Column(0)
	var keys []string
	for _, key := range components.Keys() {
		c := components.Child(key)
		if c.Field == nil || !c.Value.Exists() {
			continue
		}
		keys = append(keys, key)
		box := kit.NewPicture(20)
		box.SetChecked(slices.Contains(ticked, key))
		line := kit.Row(8, 2, box, kit.NewPicture(20).SetBitmap(d.Thumbs.Sprite(c.Field.Icon, 40)), kit.Pair(8, kit.NewText(c.Title), kit.NewNote(c.Summary(), 1)))
		button := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(4, 0, line)), func() {
			if i := slices.Index(ticked, key); i >= 0 {
				ticked = slices.Delete(ticked, i, i+1)
			} else {
				ticked = append(ticked, key)
			}
			box.SetChecked(slices.Contains(ticked, key))
		})
		button.ID = "Tick " + c.Title
		list.Add(button)
	}
	scroll := container.NewVScroll(list)
	scroll.SetMinSize(fyne.NewSize(0, min(list.MinSize().Height, 10*kit.RowHeight)))
	note := kit.NewNote("The ticked components move into the trait, and "+r.Name()+" is based on it. Add component then offers it for any tower, enemy or object.", 3)
	kit.AskName(d.Canvas(), "Save components as a trait", "New trait", "Save trait", kit.Column(8, scroll, note), func(name string) {
		chosen := slices.DeleteFunc(keys, func(key string) bool { return !slices.Contains(ticked, key) })
		d.TellIfFailed("That trait can't be made", d.Workspace.Do(edit.SaveTrait(d.Project(), r, chosen, name)))
	})
}
