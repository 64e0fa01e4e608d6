package dialogs

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// RecordMenu lists what can be done with a record as a whole.
func RecordMenu(d *document.Document, r *content.Record) []*fyne.MenuItem {
	variant := fyne.NewMenuItem("Make a variant…", func() { MakeVariant(d, r) })
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() { Rename(d, usage.Of(r)) }),
		fyne.NewMenuItem("Used by…", func() { UsedBy(d, usage.Of(r), nil) }),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Duplicate…", func() { Duplicate(d, r) }),
		variant,
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Delete", func() { Delete(d, usage.Of(r)) }),
	}
	if r.Kind().IsEntity() && r.Value().Get("components").Len() > 0 {
		items = slices.Insert(items, 5, fyne.NewMenuItem("Save components as a trait…", func() { SaveTrait(d, r) }))
	}
	if r.Kind() == content.Components {
		items = slices.Insert(items, 4, fyne.NewMenuItem("Save to a file…", func() { SaveComponent(d, r) }))
	}
	if r.Kind() == content.Sprites {
		items = slices.Insert(items, 5, fyne.NewMenuItem("Make a terrain…", func() { MakeTerrain(d, r) }))
		if image, named := usage.At(form.Root(d.Project(), r).Child("image")); named {
			items = slices.Insert(items, 1, fyne.NewMenuItem("Rename its image…", func() { Rename(d, image) }))
		}
	}
	if r.Kind() == content.Components { // which nothing can be based on
		items = slices.DeleteFunc(items, func(item *fyne.MenuItem) bool { return item == variant })
	}
	for _, item := range items {
		item.Disabled = r.Kind() == content.Settings
	}
	return items
}

// NewRecord asks for a name, and makes a record.
func NewRecord(d *document.Document, kind content.Kind) {
	if kind == content.Sprites && form.UnslicedImage(d.Project()) == "" {
		BrowseForMedia(d)
		return
	}
	if kind == content.Terrains && recentSheet(d) != nil {
		MakeTerrain(d, recentSheet(d))
		return
	}
	if kind == content.Components {
		const hint = "It starts empty. To make one of an entity's rules, press Make a component… on that entity. The ready-made ones are in Add component."
		askName(d, "New component", hint, "New component", func(name string) edit.Command { return edit.NewComponent(d.Project(), name) })
		return
	}
	if kind == content.Themes {
		newTheme(d)
		return
	}
	if kind == content.Stages {
		newStage(d)
		return
	}
	var others []kit.Answer
	if kind != content.Sprites && kind != content.Sounds && kind != content.Playtests && kind != content.Terrains {
		others = append(others, kit.Answer{Label: "Copy from the cookbook…", Do: kit.Then(func() { Cookbook(d, kind) })})
	}
	var further []string
	box := kit.NewPicture(20)
	box.SetChecked(false)
	forSale := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Row(8, 1, box, kit.NewText("For sale: the player can build it, like a trap"))), func() {
		if further == nil {
			further = []string{"buildable"}
		} else {
			further = nil
		}
		box.SetChecked(further != nil)
	})
	forSale.ID = "For sale"
	kit.SetShown(forSale, kind == content.Objects)
	kit.AskName(d.Canvas(), "New "+kind.Noun(), "New "+kind.Noun(), "Create", forSale, func(name string) {
		d.Create(edit.Create(d.Project(), kind, name, further...), "That can't be made")
	}, others...)
}

// Duplicate asks for a name, and copies a record.
func Duplicate(d *document.Document, r *content.Record) {
	name := prose.Unused(r.Name()+" copy", " ", func(name string) bool {
		return slices.ContainsFunc(d.Project().Records(r.Kind()), func(other *content.Record) bool { return other.Name() == name })
	})
	askName(d, "Duplicate "+r.Name(), "The copy goes its own way: later changes to "+r.Name()+" don't reach it.", name,
		func(name string) edit.Command { return edit.Duplicate(d.Project(), r, name) })
}

// MakeVariant asks for a name, and makes a record that extends another.
func MakeVariant(d *document.Document, r *content.Record) {
	if r.Kind() == content.Components {
		kit.Tell(d.Canvas(), "A component has no variants", "Duplicate it, or make a new component that gives this one with other values.")
		return
	}
	askName(d, "Make a variant of "+r.Name(), "It follows "+r.Name()+" in all that you don't change.", r.Name()+" variant",
		func(name string) edit.Command { return edit.MakeVariant(d.Project(), r, name) })
}

func askName(d *document.Document, title, explanation, suggestion string, create func(name string) edit.Command) {
	note := kit.NewNote(explanation, 2)
	kit.SetShown(note, explanation != "")
	kit.AskName(d.Canvas(), title, suggestion, "Create", note, func(name string) { d.Create(create(name), "That can't be made") })
}
